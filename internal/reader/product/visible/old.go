package visible

import (
	"math"
	"regexp"
	"strconv"

	"shelfmap/internal/reader/shopwords"
)

// markOld finds the old prices. A class or a bare pair of amounts counts only beside a price that the old one could have been cut to.
func (p *layout) markOld(amounts []*amount) {
	for _, a := range amounts {
		a.old = a.marks.has(struck) || a.before.Has(shopwords.OldPrice) && !a.before.Has(shopwords.UsualPrice|shopwords.CurrentPrice)
	}
	for _, a := range amounts {
		named := a.own.has(namedOld) || a.before.Has(shopwords.UsualPrice)
		a.old = a.old || neighbour(amounts, a, func(b *amount) bool {
			return isReduced(b, a) && (named && ratio(b, a) > leastCut || a.own.has(namedRegular) && b.own.has(namedCurrent) || p.showsCut(b, a))
		}) != nil
	}
}

// leastCut is the smallest share of an old price that a price is believed to be.
const leastCut = 0.1

func ratio(a, to *amount) float64 { return a.Amount.InexactFloat64() / to.Amount.InexactFloat64() }

// isReduced reports whether a could be the price that old was cut to.
func isReduced(a, old *amount) bool {
	plain := !a.old && !a.isNotPaid() && !a.hasOtherWords() && !a.isNet() && !(a.own | a.marks&^old.marks).has(namedOtherAmount) && !a.marks.has(hidden|choice) && (a.Sign == nil) == (old.Sign == nil)
	return plain && !old.EndsRange && !old.marks.has(hidden) && a.Amount.LessThan(old.Amount) && (old.Sign.Code() == "" || a.Sign.Allows(old.Sign.Code()))
}

var percentage = regexp.MustCompile(`(\d{1,2})(?:[.,]\d+)?\s?%`)

// showsCut looks for a badge such as "-20%" that leads from the old price to a.
func (p *layout) showsCut(a, old *amount) bool {
	for _, l := range p.lines[max(0, min(a.first.index, old.first.index)-2):min(len(p.lines), max(a.last.index, old.last.index)+3)] {
		if match := percentage.FindStringSubmatch(l.text); match != nil && !l.says(shopwords.WithTax|shopwords.WithoutTax) {
			if percent, _ := strconv.ParseFloat(match[1], 64); math.Abs(100*(1-ratio(a, old))-percent) < 1 {
				return true
			}
		}
	}
	return false
}

// neighbour is the first fitting amount within a few lines of a, in a box that holds little else.
func neighbour(amounts []*amount, a *amount, fits func(*amount) bool) *amount {
	for _, b := range amounts {
		if gap := max(b.first.index-a.last.index, a.first.index-b.last.index); b != a && gap <= 4 && around(a.first, b.first).size() <= 16 && fits(b) {
			return b
		}
	}
	return nil
}
