package visible

import (
	"math"
	"strings"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/shopwords"
)

// Weights are log odds that an amount is the price. They were set on the pages that docs/accuracy.md names.
const (
	wStart = 1.0

	// For each doubling of a distance or a count.
	wFromTitle   = -0.45
	wTitleBox    = -0.15
	wFromButton  = -0.35
	wRepeated    = 0.3
	wAmountsOver = -0.7

	wNearButton = 2.5
	wNoSign     = -1.5
	wBare       = 1.2
	wSentence   = -1.5

	wNamedPrice   = 1.8
	wNamedCurrent = 1.0
	wNamedRegular = -0.3
	wNamedOther   = -2.5
	wInOther      = -1.2
	wCalledPrice  = 1.2
	wAgreed       = 2.0
	wBesideOld    = 1.5

	wOld           = -5.0
	wNamedOld      = -1.0
	wShare         = -2.0
	wSpelledInText = -3.0
	wAboveOther    = -2.0
	wNotPaid       = -5.0
	wOtherWords    = -3.5
	wNet           = -2.5
	wGross         = 0.5

	wHidden        = -3.0
	wFurniture     = -1.5
	wAside         = -0.5
	wProse         = -1.5
	wChoice        = -2.0
	wLinkAway      = -2.5
	wOtherProducts = -5.0
	wCard          = -6.0
	wRow           = -2.0
	wSuggestion    = -4.0
	wPageHead      = -2.5
)

// evidence is what an amount is judged by, besides itself.
type evidence struct {
	amounts []*amount
	buttons []*line
	lists   repeats
	// agrees reports whether another source has this amount.
	agrees func(*amount) bool
}

func doublings(n int) float64 { return math.Log2(float64(1 + n)) }

func when(holds bool, weight float64) float64 {
	if holds {
		return weight
	}
	return 0
}

func (p *layout) scoreAmounts(e evidence) {
	hasGross := false
	for _, a := range e.amounts {
		hasGross = hasGross || !a.isNet() && a.Sign != nil && neighbour(e.amounts, a, func(b *amount) bool { return b.isNet() && IsTaxed(a.Amount, b.Amount) }) != nil
	}
	passed := map[string]bool{} // The likely amounts between the title and here.
	for _, a := range e.amounts {
		own := a.ownScore() + when(a.isNet() && hasGross, wNet) + surroundingsScore(a, e.lists.companyOf(a.first))
		a.score = wStart + own + p.distanceScore(a, e.buttons) + neighbourScore(a, e.amounts) + when(e.agrees(a), wAgreed)
		if key := a.Amount.String(); a.first.fromTitle >= 0 && !passed[key] {
			a.score += wAmountsOver * doublings(len(passed))
			if own > 0 {
				passed[key] = true
			}
		}
	}
}

func (a *amount) isNet() bool {
	words := a.before | a.after
	return !words.Has(shopwords.WithTax) && (words.Has(shopwords.WithoutTax) || a.own.has(namedNet))
}

func (a *amount) isNotPaid() bool {
	return a.IsDiscount() || a.EndsRange || a.before.Has(shopwords.Saving|shopwords.Recurring) && !a.before.Has(shopwords.PriceLabel|shopwords.CurrentPrice) ||
		a.after.Has(shopwords.TakenOff|shopwords.Recurring)
}

func (a *amount) hasOtherWords() bool {
	return strings.HasSuffix(strings.TrimSpace(a.Before), "(") && !a.after.Has(shopwords.WithTax) || a.before.Has(shopwords.Shipping|shopwords.OtherAmount|shopwords.PerUnit|shopwords.Recurring) || a.after.Has(shopwords.PerUnit|shopwords.OtherAmount) ||
		a.after.Has(shopwords.Shipping) && !a.bare && !a.after.Has(shopwords.WithTax)
}

// ownScore weighs how an amount is written and what it is called.
func (a *amount) ownScore() float64 {
	score := when(a.Sign == nil, wNoSign) + when(a.bare, wBare) + when(len(a.Before)+len(a.After) > 30, wSentence) +
		when(a.own.has(namedPrice), wNamedPrice) + when(a.own.has(namedPrice) && a.own.has(namedCurrent), wNamedCurrent) +
		when(a.own.has(namedRegular) || a.before.Has(shopwords.UsualPrice), wNamedRegular) + when(a.own.has(namedOld), wNamedOld) +
		when(a.Spelled && (!a.bare || hasDigit(a.Rest)) && !a.HasCents && a.before == 0, wSpelledInText) +
		when(a.own.has(namedOtherAmount), wNamedOther) + when(a.marks.has(namedOtherAmount), wInOther) +
		when((a.before|a.after).Has(shopwords.WithTax), wGross)
	switch {
	case a.old:
		return score + wOld
	case a.isNotPaid():
		return score + wNotPaid
	case a.hasOtherWords():
		return score + wOtherWords
	}
	return score + when(a.before.Has(shopwords.PriceLabel|shopwords.CurrentPrice) || a.before.Has(shopwords.From) && len(a.Before) < 14, wCalledPrice)
}

func surroundingsScore(a *amount, c company) float64 {
	return when(a.marks.has(hidden), wHidden) + when(a.marks.has(furniture), wFurniture) + when(a.marks.has(furniture) && a.first.fromTitle < 0, wPageHead) +
		when(a.marks.has(aside), wAside) + when(a.marks.has(prose), wProse) +
		when(a.marks.has(choice), wChoice) + when(a.marks.has(linkAway), wLinkAway) + when(a.marks.has(otherProducts), wOtherProducts) +
		when(c.inCard, wCard) + when(c.inRow, wRow) + when(c.besideLinkedPicture, wSuggestion)
}

func (p *layout) distanceScore(a *amount, buttons []*line) float64 {
	shared := a.first.box
	for !shared.holdsTitle {
		shared = shared.parent
	}
	score := wFromTitle*doublings(remoteness(a.first.fromTitle)) + wTitleBox*doublings(shared.size())
	return score + max(0, wNearButton+wFromButton*doublings(linesTo(a.first, buttons)))
}

// neighbourScore knows that of two plain amounts side by side, the higher is the old one, which only a style sheet strikes.
// One that is far below the amount before it is a share of that: an instalment, a bonus or the price of a unit.
func neighbourScore(a *amount, amounts []*amount) float64 {
	has := func(fits func(*amount) bool) bool { return neighbour(amounts, a, fits) != nil }
	if a.old {
		return when(has(func(b *amount) bool { return isReduced(b, a) }), wOld)
	}
	return when(has(func(b *amount) bool { return b.old && isReduced(a, b) && ratio(a, b) > leastCut }), wBesideOld) +
		when(has(func(b *amount) bool {
			return isReduced(b, a) && ratio(b, a) > leastShare && b.bare && b.before&^shopwords.From == 0 && around(a.first, b.first).size() <= 8
		}), wAboveOther) +
		when(has(func(b *amount) bool {
			return !b.old && b.first.index <= a.first.index && ratio(a, b) < leastShare && b.ownScore() > 0
		}), wShare)
}

// leastShare is the smallest share of an unmarked amount that is taken for a reduced price.
const leastShare = 0.3

// IsTaxed reports whether one amount can be the other with VAT.
func IsTaxed(gross, net decimal.Decimal) bool {
	ratio := gross.InexactFloat64() / net.InexactFloat64()
	return ratio > 1.02 && ratio < 1.28
}
