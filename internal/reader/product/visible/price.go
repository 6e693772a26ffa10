package visible

import (
	"cmp"
	"math"
	"slices"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/pricetext"
	"shelfmap/internal/reader/shopwords"
)

// Price is an amount that the page shows.
type Price struct {
	pricetext.Label
	// Confidence is the chance that it is the product's price. Those of a page add up to less than 1.
	Confidence float64
	// Superseded means that it is shown only as an old price, or before tax, beside the likeliest price.
	Superseded bool
	// Plausible means that it is shown as a price of this product would be, even if another is likelier.
	Plausible bool
	// Called means that a label or a class calls it a price.
	Called, BeforeTax bool
}

// leastPlausible is the score below which an amount is no more than a number on the page.
const leastPlausible = -1.5

// pricesOf lists each amount once, the likeliest first. It sorts the amounts by their score.
func pricesOf(amounts []*amount) []Price {
	slices.SortStableFunc(amounts, func(a, b *amount) int { return cmp.Compare(b.score, a.score) })
	var prices []Price
	total := 1.0 // The odds that none is the price.
	seen := map[string]bool{}
	for _, a := range amounts {
		if key := a.Amount.String(); !seen[key] {
			seen[key] = true
			price := priceOf(a, amounts)
			prices, total = append(prices, price), total+price.Confidence
		}
	}
	for i := range prices {
		prices[i].Confidence /= total
	}
	slices.SortStableFunc(prices, func(a, b Price) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return prices
}

// priceOf takes the best showing of an amount. Its confidence is still odds.
func priceOf(best *amount, amounts []*amount) Price {
	price := Price{Label: pricetext.Label{Price: decimal.NewNullDecimal(best.Amount), Sign: best.Sign}, Plausible: best.score > leastPlausible, BeforeTax: best.isNet()}
	price.Called = best.own.has(namedPrice) || best.before.Has(shopwords.PriceLabel|shopwords.CurrentPrice)
	repeated, likeliest := -1, amounts[0]
	for _, a := range amounts {
		if !a.Amount.Equal(best.Amount) {
			continue
		}
		if a.score > best.score-3 && (a == best || !a.marks.has(hidden|forScreenReaders)) {
			repeated++
		}
		if (a.old || a.isNet()) && neighbour(amounts, a, func(b *amount) bool { return b.Amount.Equal(likeliest.Amount) }) != nil {
			price.Superseded = best != likeliest
		}
	}
	price.Confidence = math.Exp(best.score + wRepeated*doublings(min(repeated, 3)))
	if old := neighbour(amounts, best, func(b *amount) bool {
		return isReduced(best, b) && b.old
	}); old != nil {
		price.Old = decimal.NewNullDecimal(old.Amount)
	}
	if high := neighbour(amounts, best, func(b *amount) bool {
		return b.EndsRange && b.first.index >= best.first.index && b.Amount.GreaterThan(best.Amount)
	}); high != nil {
		price.High = decimal.NewNullDecimal(high.Amount)
		if price.Sign == nil {
			price.Sign = high.Sign
		}
	}
	return price
}

// saysFree looks for the word where a price would stand, and not as the cost of delivery.
func (p *layout) saysFree(lists repeats) bool {
	return slices.ContainsFunc(p.lines, func(l *line) bool {
		if remoteness(l.fromTitle) > reach/3 || l.has(hidden|furniture|otherProducts|linkAway|namedOtherAmount) || !l.says(shopwords.Free) {
			return false
		}
		label := p.labelBefore(l, -1)
		return !label.Has(shopwords.Shipping) && !lists.companyOf(l).inCard && (nearMarks(l, l).has(namedPrice) || l.fromTitle == 1 || label.Has(shopwords.PriceLabel))
	})
}
