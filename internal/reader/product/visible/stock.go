package visible

import (
	"cmp"
	"slices"

	"shelfmap/internal/reader/shopwords"
	"shelfmap/models"
)

// Lines from the title, and from a buy button, within which a badge is about this product.
const (
	badgeFromTitle  = 45
	badgeFromButton = 12
)

// stock reads the product's badges. It is "" if they disagree with each other or with a working buy button.
func (p *layout) stock(buttons []*line, lists repeats) string {
	var inStock, outOfStock, other string
	for _, l := range p.lines {
		word := p.badge(l, buttons, lists)
		switch available, known := models.Stock(word); {
		case available:
			inStock = cmp.Or(inStock, word)
		case known:
			outOfStock = cmp.Or(outOfStock, word)
		default:
			other = cmp.Or(other, word)
		}
	}
	switch {
	case outOfStock != "" && inStock == "" && !canBuy(buttons):
		return outOfStock
	case outOfStock != "" && (inStock == "" || !canBuy(buttons)):
		return ""
	}
	return cmp.Or(inStock, other)
}

// badge is the availability that a line tells, if it is about this product as a whole.
func (p *layout) badge(l *line, buttons []*line, lists repeats) string {
	if len(l.text) > shortLine || remoteness(l.fromTitle) > 3*badgeFromTitle || l.fromTitle == 0 || l.has(hidden|forScreenReaders|choice|otherProducts|prose|furniture|linkAway) {
		return ""
	}
	named := nearMarks(l, l).has(namedStock)
	if remoteness(l.fromTitle) > badgeFromTitle && linesTo(l, buttons) > badgeFromButton && !named {
		return ""
	}
	word := shopwords.Availability(l.words())
	if named && word == "" && l.says(shopwords.Denial) && len(buttons) > 0 && !canBuy(buttons) {
		word = "OutOfStock" // Whatever its words, the stock notice denies something, and the button is switched off.
	}
	if word == "InStock" && !named && !(l.words().AtStart | l.words().AtEnd).Has(shopwords.InStock) {
		return ""
	}
	// Delivery, instalments and single sizes are called unavailable too.
	if word == "" || l.says(shopwords.Recurring|shopwords.Shipping|shopwords.PartOnly) && !l.words().AtStart.Has(shopwords.InStock|shopwords.OutOfStock) || !named && len(l.text) > shortLine/2 {
		return ""
	}
	if c := lists.companyOf(l); c.inCard || c.besideLinkedPicture || p.isOneOfOptions(l) {
		return ""
	}
	return word
}

// isOneOfOptions reports a line in a list of sizes or colours, or of stores.
func (p *layout) isOneOfOptions(l *line) bool {
	for b := l.box; b != nil && b.size() <= 4; b = b.parent {
		if (b.node.Data == "li" || b.own.has(control)) && b.size() > 1 && b.parent.size() >= 3*b.size() {
			return true
		}
	}
	return false
}

// canBuy looks at the button nearest to the title, and those beside it. Later ones buy other things.
func canBuy(buttons []*line) bool {
	if len(buttons) == 0 {
		return false
	}
	nearest := slices.MinFunc(buttons, func(a, b *line) int { return cmp.Compare(remoteness(a.fromTitle), remoteness(b.fromTitle)) })
	return slices.ContainsFunc(buttons, func(l *line) bool {
		return l.says(shopwords.Buy) && !buttonMarks(l).has(disabled) && remoteness(l.place-nearest.place) <= 2*badgeFromButton
	})
}
