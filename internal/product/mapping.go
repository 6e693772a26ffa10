package product

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"shelfmap/internal/htmldoc"

	"golang.org/x/net/html"
)

var builtInFields = htmldoc.SetOf("name price oldprice highprice currency availability brand sku gtin image url next")

// Mapping is a set of compiled CSS selectors. A nil Mapping means automatic only.
type Mapping struct {
	builtIn map[string]*selector // By lower-case name.
	extra   map[string]*selector
}

// Compile checks a selector for each field; its error is a *SelectorError. No
// fields give a nil Mapping.
func Compile(fields map[string]string) (*Mapping, error) {
	if len(fields) == 0 {
		return nil, nil
	}
	m := &Mapping{builtIn: map[string]*selector{}, extra: map[string]*selector{}}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		s, err := compileSelector(field, fields[field])
		if err != nil {
			return nil, err
		}
		switch name := strings.ToLower(strings.TrimSpace(field)); {
		case m.builtIn[name] != nil:
			return nil, &SelectorError{field, "Another field has this name. Keep one of them."}
		case builtInFields[name]:
			m.builtIn[name] = s
		default:
			m.extra[field] = s
		}
	}
	return m, nil
}

func (m *Mapping) selector(name string) *selector {
	if m == nil {
		return nil
	}
	return m.builtIn[name]
}

// apply overrides p with what the selectors find, and reports whether p is now a product.
func (m *Mapping) apply(d *document, p *Product, found, crowded bool) bool {
	mapped := m.applyText(d, p)
	priced := m.applyPrices(d, p)
	for name, s := range m.extra {
		if value := s.first(d, func(n *html.Node) string { return s.value(d, n) }); value != "" {
			if p.Extra == nil {
				p.Extra = map[string]string{}
			}
			p.Extra[name], mapped = value, true
			p.credit(name, SourceCSS)
		}
	}
	switch {
	case found:
		return true
	case crowded && !d.claimsProduct() && m.matchesSeveralPrices(d):
		return false
	case m.selector("price") != nil:
		// Every page has a heading, so a name alone does not make a product.
		found = priced || p.Availability+p.SKU+p.GTIN != ""
	default:
		found = mapped || priced
	}
	if found {
		social := d.openGraph()
		p.fill(Product{Name: social.Name, Image: social.Image, Currency: social.Currency}, SourceOpenGraph)
	}
	return found
}

func (m *Mapping) matchesSeveralPrices(d *document) bool {
	s := m.selector("price")
	return s == nil || len(s.candidates(d.Tree())) > 1
}

func (s *selector) first(d *document, read func(*html.Node) string) string {
	for _, n := range s.candidates(d.Tree()) {
		if value := read(n); value != "" {
			return value
		}
	}
	return ""
}

func (m *Mapping) applyText(d *document, p *Product) (mapped bool) {
	for _, field := range p.textFields() {
		s := m.selector(field.name)
		if s == nil {
			continue
		}
		if value := s.first(d, func(n *html.Node) string { return s.fieldValue(d, n, field.name) }); value != "" {
			*field.value, mapped = value, true
			p.credit(field.name, SourceCSS)
		}
	}
	return mapped
}

func (s *selector) fieldValue(d *document, n *html.Node, field string) string {
	value := s.value(d, n)
	switch field {
	case "currency":
		return cmp.Or(CurrencyCode(value), readDisplay(value, "").currency)
	case "availability":
		if s.readsAttribute(n) {
			return availabilityOf(value)
		}
		return stockPhrase(value)
	case "gtin":
		_, digits := htmldoc.CutBefore(value[strings.LastIndexByte(value, ':')+1:], "0123456789")
		return gtinOf(digits)
	case "image":
		if !s.readsAttribute(n) {
			value = cmp.Or(firstPicture(n), htmldoc.Attr(n, "href"))
		}
		return d.Absolute(value)
	}
	return htmldoc.Tidy(value, htmldoc.MaxText)
}

func (m *Mapping) applyPrices(d *document, p *Product) (priced bool) {
	if shown := m.selector("price").display(d, p.Currency, paidPrice); shown.price.Valid {
		priced = true
		// The automatic old price and range were those of another amount.
		changed := !p.Price.Valid || !p.Price.Decimal.Equal(shown.price.Decimal)
		p.setPrice("price", &p.Price, shown.price, SourceCSS)
		if !above(shown.old, shown.price) {
			shown.old = noPrice
		}
		if changed || shown.old.Valid {
			p.setPrice("oldPrice", &p.OldPrice, shown.old, SourceCSS)
		}
		if changed || shown.high.Valid {
			p.setPrice("highPrice", &p.HighPrice, shown.high, SourceCSS)
		}
		if p.Sources["currency"] != SourceCSS {
			p.setCurrency(shown.currency, SourceCSS)
		}
	}
	if old := m.selector("oldprice").display(d, p.Currency, anyPrice).former(); above(old, p.Price) || old.Valid && !p.Price.Valid {
		p.setPrice("oldPrice", &p.OldPrice, old, SourceCSS)
	}
	if shown := m.selector("highprice").display(d, p.Currency, paidPrice); shown.high.Valid {
		p.setPrice("highPrice", &p.HighPrice, shown.high, SourceCSS)
	} else if shown.price.Valid {
		p.setPrice("highPrice", &p.HighPrice, shown.price, SourceCSS)
	}
	return priced
}

// display reads the first match that holds an amount.
func (s *selector) display(d *document, currency string, read func(*html.Node, string) display) display {
	if s == nil {
		return display{}
	}
	for _, n := range s.candidates(d.Tree()) {
		var shown display
		if s.readsAttribute(n) {
			value := s.value(d, n)
			shown = readDisplay(value, currency)
			shown.price = machinePrice(value, currency)
		} else {
			shown = read(n, currency)
		}
		if shown.former().Valid {
			return shown
		}
	}
	return display{}
}

// paidPrice finds nothing in an element that is itself struck through.
func paidPrice(n *html.Node, currency string) display {
	for i, up := 0, n; i < 4 && up != nil; i, up = i+1, up.Parent {
		if isStruck(up) {
			return display{}
		}
	}
	shown := readDisplay(priceText(n), currency)
	if !shown.price.Valid {
		return display{}
	}
	if !shown.old.Valid {
		shown.old = struckAmount(n, cmp.Or(shown.currency, currency))
	}
	return shown
}

func anyPrice(n *html.Node, currency string) display {
	shown := readDisplay(wholePriceText(n), currency)
	if struck := struckAmount(n, currency); struck.Valid {
		shown.old = struck
	}
	return shown
}
