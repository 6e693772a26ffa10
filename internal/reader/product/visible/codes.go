package visible

import (
	"regexp"
	"strings"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/shopwords"
)

// Codes are the values that the page shows beside a label, as it writes them.
type Codes struct {
	SKU, GTIN, MPN, Brand string
	// SureSKU means that its label can mean nothing else, as "Code" or "Ref" can.
	SureSKU bool
}

const codeLabels = shopwords.SKULabel | shopwords.WeakSKULabel | shopwords.GTINLabel | shopwords.MPNLabel | shopwords.BrandLabel

// A page with more SKUs than this has one of its own only if that is near the title.
const (
	mostSKUs  = 4
	nearTitle = 12
)

// nearest keeps the best of the values offered for one field.
type nearest struct {
	value string
	cost  int
}

func (n *nearest) offer(value string, cost int) {
	if value != "" && (n.value == "" || cost < n.cost) {
		*n = nearest{value, cost}
	}
}

// What a value's doubts cost, in lines of distance from the title.
const (
	costHidden    = 300
	costClassOnly = 1000
	costWeakLabel = 2000
)

func (p *layout) codes(lists repeats) Codes {
	var sku, gtin, mpn, brand nearest
	skus := map[string]bool{}
	for _, l := range p.lines {
		if len(l.text) > shortLine || l.has(otherProducts|choice) || l.has(furniture) && remoteness(l.fromTitle) > 30 || l.fromTitle < -60 {
			continue
		}
		meaning, value := p.labelled(l)
		if _, told, _ := strings.Cut(l.text, ":"); meaning == 0 && p.isInAddress(strings.TrimSpace(told)) {
			meaning, value = shopwords.WeakSKULabel, told // Whatever its label says.
		}
		named := l.box.own & (namedSKU | namedBrand)
		if meaning == 0 && named == 0 || lists.companyOf(l).inCard {
			continue
		}
		cost := min(remoteness(l.fromTitle), costHidden) + int(when(l.has(hidden), costHidden))
		if meaning.Has(shopwords.SKULabel) && p.isInAddress(codeIn(value)) {
			cost -= costHidden
		}
		switch {
		case meaning.Has(shopwords.MPNLabel):
			mpn.offer(codeIn(value), cost)
		case meaning.Has(shopwords.GTINLabel):
			gtin.offer(codeIn(value), cost)
		case meaning.Has(shopwords.SKULabel):
			sku.offer(codeIn(value), cost)
			skus[codeIn(value)] = true
		case meaning.Has(shopwords.WeakSKULabel) && !l.has(hidden):
			sku.offer(codeIn(value), cost+costWeakLabel)
		case meaning.Has(shopwords.BrandLabel) && !l.has(linkAway|hidden):
			brand.offer(brandIn(value), cost)
		case named.has(namedSKU) && remoteness(l.fromTitle) < 100 && !l.has(hidden) && !strings.Contains(l.text, " "):
			sku.offer(codeIn(l.text), cost+costClassOnly)
		case named.has(namedBrand) && remoteness(l.fromTitle) < 10 && !l.has(hidden):
			brand.offer(brandIn(l.text), cost+costClassOnly)
		}
	}
	if len(skus) > mostSKUs && sku.cost > nearTitle {
		return Codes{} // They are those of a list of products.
	}
	return Codes{SKU: sku.value, GTIN: gtin.value, MPN: mpn.value, Brand: brand.value, SureSKU: sku.value != "" && sku.cost < costWeakLabel}
}

func (p *layout) isInAddress(code string) bool {
	return len(code) >= 5 && hasDigit(code) && strings.Contains(p.path, code)
}

// labelled reads a line as a label with its value, which may be in the next line.
func (p *layout) labelled(l *line) (shopwords.Meaning, string) {
	meaning, value := splitLabel(l.text)
	if meaning == 0 || value != "" {
		return meaning, value
	}
	for next := p.at(l.index + 1); next != nil && next.index <= l.index+2; next = p.at(next.index + 1) {
		if value = strings.TrimLeft(next.text, labelEnds); value != "" {
			// In a menu or a filter, the label heads a list.
			if next.box.parent.size() > 4 && next.has(linkAway) && around(l, next).size() > 6 && !strings.HasSuffix(l.text, ":") {
				return 0, ""
			}
			return meaning, value
		}
	}
	return 0, ""
}

const labelEnds = ":：#.°º№-–| \u00a0\u200e\u200f"

// splitLabel takes "Product code: 123" and "Ref 123" apart. The meaning is 0 if the text does not start with a code's label.
func splitLabel(text string) (meaning shopwords.Meaning, value string) {
	label, value := text, ""
	if at := strings.IndexAny(text, ":："); at >= 0 {
		label, value = text[:at], text[at:]
	} else if digit := strings.IndexAny(text, "0123456789"); digit > 0 && !strings.HasSuffix(text, "-13") {
		at := strings.LastIndexAny(text[:digit], " #.\u00a0") + 1
		label, value = text[:at], text[at:]
	}
	if len(label) > shortLine/2 || strings.Count(strings.TrimSpace(label), " ") > 3 {
		return 0, ""
	}
	found := shopwords.In(label)
	return (found.AtStart | found.AtEnd) & codeLabels, strings.TrimLeft(value, labelEnds)
}

var code = regexp.MustCompile(`^[\pL\d][\pL\d._/+-]{1,39}(?: [A-Z\d][A-Z\d._/+-]*\b){0,4}`)

// codeIn is the code that a value starts with, or "". A code has a digit or is in capitals.
func codeIn(value string) string {
	found := strings.TrimRight(code.FindString(htmldoc.Tidy(value, shortLine)), "./-")
	first, _, _ := strings.Cut(found, " ")
	if len(found) < 3 || !hasDigit(first) && first != strings.ToUpper(first) || strings.EqualFold(found, "N/A") || !hasDigit(found) && strings.ToLower(found) == found {
		return ""
	}
	return found
}

func brandIn(value string) string {
	if value = htmldoc.Tidy(value, shortLine); strings.Count(value, " ") > 3 || strings.HasSuffix(value, ":") || strings.Trim(value, "0123456789 ") == "" {
		return ""
	}
	return value
}
