// Package visible reads a product from what a page shows, by evidence that holds across shops and languages.
// It knows no style sheet, so it goes by the order of the text, the tags and the names of classes.
package visible

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"
	"shelfmap/internal/reader/shopwords"
)

// Hints are what other sources say of the product.
type Hints struct {
	Name, Currency string
	Prices         []decimal.Decimal
}

// Reading is what a page shows of its own product, if it has one.
type Reading struct {
	Name, Availability string
	Codes
	// Prices has the likeliest first.
	Prices []Price
	Free   bool
	// HasButton means that the product has a buy button of its own, working or not.
	HasButton bool
	// StockUnderTitle means that a badge follows the title closely.
	StockUnderTitle bool
	// PlainPrice means that one price stands out, and is not one of a table of plans.
	PlainPrice bool
	// Lists means that the title heads other products, as a category's does.
	Lists bool

	page *layout
}

// The confidence at which a price alone makes a page a product's. One beside an old price needs less.
const (
	plainConfidence   = 0.93
	reducedConfidence = 0.8
)

// Read is the zero Reading for a page with neither a title nor a buy button.
func Read(doc *htmldoc.Document, hints Hints) Reading {
	p := layoutOf(doc)
	titles, name := p.findTitles(namesOf(doc, hints.Name))
	if titles == nil {
		titles = p.firstButton()
	}
	if titles == nil {
		return Reading{}
	}
	p.anchor(titles)
	amounts := p.findAmounts(hints.Currency)
	lists := findRepeats(amounts)
	buttons := p.findButtons(lists)
	// Search results are told the price too.
	for _, f := range pricetext.Figures(doc.Title+" | "+htmldoc.Clean(doc.Meta["description"]), hints.Currency) {
		if f.Sign != nil {
			hints.Prices = append(hints.Prices, f.Amount)
		}
	}
	p.scoreAmounts(evidence{amounts: amounts, buttons: buttons, lists: lists, agrees: func(a *amount) bool {
		return slices.ContainsFunc(hints.Prices, a.Amount.Equal)
	}})
	r := Reading{Name: name, Availability: p.stock(buttons, lists), Codes: p.codes(lists), Free: p.saysFree(lists), page: p}
	// A button that stands in for the title hides the list that it may be in.
	r.HasButton = (name != "" || len(buttons) == 1 && len(amounts) <= 4) && slices.ContainsFunc(buttons, func(l *line) bool { return !l.has(furniture) && !lists.companyOf(l).inRow })
	r.StockUnderTitle = slices.ContainsFunc(p.lines, func(l *line) bool { return isUnderTitle(l) && p.badge(l, buttons, lists) != "" })
	r.Lists = p.headsList(amounts, lists, r.HasButton) || p.linksToModels(hints.Name)
	r.Prices = pricesOf(amounts)
	r.PlainPrice = name != "" && len(amounts) > 0 && (p.standsOut(r.Prices[0]) || p.callsItselfProduct()) && !lists.companyOf(amounts[0].first).inRow
	return r
}

// standsOut is false on a page about delivery, whose one price is a rate.
func (p *layout) standsOut(price Price) bool {
	return (price.Confidence > plainConfidence || price.Old.Valid && price.Confidence > reducedConfidence) && !p.titles[0].says(shopwords.Shipping)
}

func isUnderTitle(l *line) bool {
	return l.fromTitle > 0 && l.fromTitle <= 8 && strings.Count(l.text, " ") <= 2 && l.words().AtEnd.Has(shopwords.OutOfStock|shopwords.InStock)
}

// Shows reports whether a shopper can see this text.
func (r Reading) Shows(text string) bool {
	return r.page != nil && slices.ContainsFunc(r.page.lines, func(l *line) bool { return strings.Contains(l.text, text) && !l.has(hidden) })
}
