package visible

import (
	"bytes"
	"slices"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"
	"shelfmap/internal/reader/shopwords"
)

// glanceLines is how many pieces of text after the heading a glance takes in.
const glanceLines = 120

// Confirms reports, without a tree, whether the text after the page's heading plainly bears its markup out:
// the first amount is the price, with no other that it could be the old or net price of, and nothing speaks of another code or of being sold out.
func Confirms(doc *htmldoc.Document, price decimal.Decimal, currency, sku string, inStock bool) bool {
	seen, shownAt := 0, -1
	for text := range doc.TextAfterHeading() {
		if seen++; seen > glanceLines {
			break
		}
		if len(text) > shortLine {
			continue
		}
		if meaning, _ := splitLabel(text); meaning.Has(shopwords.SKULabel) && !bytes.Contains(doc.Text, []byte(sku+"<")) ||
			inStock && seen <= badgeFromTitle && shopwords.Of(text).Has(shopwords.OutOfStock|shopwords.Discontinued) {
			return false
		}
		if !hasDigit(text) || shownAt >= 0 && seen > shownAt+5 {
			continue
		}
		figures := pricetext.Figures(text, currency)
		if slices.ContainsFunc(figures, func(f pricetext.Figure) bool {
			return (f.Sign != nil || f.HasCents && shownAt >= 0) && !f.Amount.Equal(price)
		}) {
			return false
		}
		if shownAt < 0 && slices.ContainsFunc(figures, func(f pricetext.Figure) bool { return f.Amount.Equal(price) }) {
			shownAt = seen
		}
	}
	return shownAt >= 0
}
