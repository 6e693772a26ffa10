package product

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/product/visible"
)

const (
	// leastConfidence is what a price needs, and leastLead how far ahead of any other it must be.
	leastConfidence = 0.55
	leastLead       = 0.15
	// secondShare is what a source adds to one that agrees with it. It is small, since both are often printed from one value.
	secondShare = 0.3
	// shownBonus is for a price that the page shows, even if another amount looks likelier.
	shownBonus = 0.2
)

// Why a product has no price.
const (
	reasonNone   = "The page shows no price."
	reasonZero   = "The page gives 0 as the price, but does not say that the product is free."
	reasonUnsure = "The page shows amounts, but none is clearly this product's price."
	reasonUnits  = "The page's data gives a number that may be in cents or in whole money, and the page shows no price."
)

// vote is an amount with the weight of the sources behind it. Its claim is that of the first.
type vote struct {
	claim
	weight float64
}

// settlePrice gives a product with only its prices and currency, or the reason why it has none.
func settlePrice(claims []claim, shown visible.Reading) (p Product) {
	votes := countVotes(claims, shown)
	zero := slices.ContainsFunc(claims, func(c claim) bool { return c.Price.Valid && c.Price.Decimal.IsZero() })
	switch {
	case shown.Free && (len(votes) == 0 || zero && votes[0].source == SourceVisible):
		p.setPrice("price", &p.Price, decimal.NewNullDecimal(decimal.Zero), SourceVisible)
	case len(votes) > 1 && votes[0].weight >= leastConfidence && votes[0].weight-votes[1].weight < leastLead:
		p.NoPriceReason = fmt.Sprintf("The page gives two prices, %s and %s, and nothing settles which is right.", votes[0].describe(), votes[1].describe())
	case len(votes) > 0 && votes[0].weight >= leastConfidence:
		p.fillPrices(votes[0].Product, votes[0].source)
		if len(votes[0].otherPrices) > 1 { // It knows all the variants, where another source may speak of one.
			p.fillText(Product{Availability: votes[0].Availability}, votes[0].source)
		}
		for _, c := range append(slices.Clone(claims), shownClaims(shown)...) {
			if c.Price.Valid && c.Price.Decimal.Equal(p.Price.Decimal) {
				p.fillPrices(c.Product, c.source)
			}
		}
	case zero:
		p.NoPriceReason = reasonZero
	case len(shown.Prices) > 0 && shown.Prices[0].Plausible:
		p.NoPriceReason = reasonUnsure
	default:
		p.NoPriceReason = reasonNone
		for _, c := range claims {
			p.NoPriceReason = cmp.Or(c.NoPriceReason, p.NoPriceReason)
		}
	}
	return p
}

func (v vote) describe() string {
	return fmt.Sprintf("%s (%s)", strings.TrimSpace(v.Price.Decimal.String()+" "+v.Currency), v.source)
}

func shownClaims(shown visible.Reading) (claims []claim) {
	for _, price := range shown.Prices {
		if price.Plausible {
			p := Product{Price: price.Price, OldPrice: price.Old, HighPrice: price.High, Currency: price.Sign.Code(), sign: price.Sign}
			claims = append(claims, claim{Product: p, source: SourceVisible, confidence: price.Confidence})
		}
	}
	return claims
}

// countVotes has the heaviest first.
func countVotes(claims []claim, shown visible.Reading) (votes []vote) {
	for _, c := range claims {
		switch i := slices.IndexFunc(votes, func(v vote) bool { return v.allows(c) }); {
		case !c.Price.Decimal.IsPositive() || isOverruled(c, shown):
		case i >= 0:
			votes[i].weight = max(votes[i].weight, c.confidence) + secondShare*min(votes[i].weight, c.confidence)
		default:
			votes = append(votes, vote{c, c.confidence})
		}
	}
	// What a shopper sees is a witness of its own, so it counts in full.
	for place, seen := range shownClaims(shown) {
		i := slices.IndexFunc(votes, func(v vote) bool { return v.Price.Decimal.Equal(seen.Price.Decimal) })
		if i < 0 && place == 0 {
			i = slices.IndexFunc(votes, func(v vote) bool { return v.allows(seen) || shown.Prices[0].BeforeTax && isTaxOn(seen, v.claim) })
		}
		if i >= 0 && votes[i].source != SourceVisible {
			votes[i].weight += shownBonus + seen.confidence
		} else if place == 0 && (len(votes) == 0 || shown.HasButton || shown.Prices[0].Called) {
			// An amount that nothing calls a price or offers for sale is no match for markup.
			votes = append(votes, vote{seen, seen.confidence})
		}
	}
	slices.SortStableFunc(votes, func(a, b vote) int { return cmp.Compare(b.weight, a.weight) })
	return votes
}

// allows reports whether another source's price is no contradiction: it is the same, another variant's, or in another currency.
func (c claim) allows(other claim) bool {
	price := other.Price.Decimal
	inRange := c.HighPrice.Valid && price.GreaterThan(c.Price.Decimal) && price.LessThanOrEqual(c.HighPrice.Decimal)
	rounded := other.source == SourceVisible && price.IsInteger() && price.Sub(c.Price.Decimal).Abs().LessThan(decimal.NewFromInt(1))
	return price.Round(2).Equal(c.Price.Decimal.Round(2)) || rounded || inRange || slices.ContainsFunc(c.otherPrices, price.Equal) ||
		differ(c.Currency, other.Currency) || c.Currency != "" && !other.sign.Allows(c.Currency)
}

// isOverruled reports a claim that the page itself explains away: as the old or the net price, or as the shown one with its decimal mark misplaced.
func isOverruled(c claim, shown visible.Reading) bool {
	if len(shown.Prices) == 0 || shown.Prices[0].Confidence < leastConfidence || shown.Prices[0].Price.Decimal.Equal(c.Price.Decimal) {
		return false
	}
	if likeliest := shown.Prices[0].Price.Decimal; likeliest.Equal(c.Price.Decimal.Shift(3)) || likeliest.Equal(c.Price.Decimal.Shift(-2)) {
		return true
	}
	return slices.ContainsFunc(shown.Prices, func(price visible.Price) bool { return price.Superseded && price.Price.Decimal.Equal(c.Price.Decimal) })
}

func isTaxOn(net, gross claim) bool { return visible.IsTaxed(gross.Price.Decimal, net.Price.Decimal) }

func isDisputed(claims []claim, shown visible.Reading) bool {
	votes := countVotes(claims, shown)
	return len(votes) > 1 && votes[1].weight >= leastConfidence
}
