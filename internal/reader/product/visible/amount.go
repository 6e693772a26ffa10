package visible

import (
	"regexp"
	"strings"
	"unicode"

	"shelfmap/internal/reader/pricetext"
	"shelfmap/internal/reader/shopwords"
)

const (
	// reach is how remote from the title, in lines, the product's own price and button can be.
	reach      = 450
	maxAmounts = 300
)

// amount is a sum of money on the page, which may be the price.
type amount struct {
	pricetext.Figure
	first, last *line
	// marks are those of its first line, and own those of the small boxes that hold little else.
	marks, own mark
	// before and after are the meanings of the words that belong to it.
	before, after shopwords.Meaning
	bare          bool
	// old means struck, or known to be the old price in another way.
	old   bool
	score float64
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// findAmounts lists, in reading order, the numbers within reach that have a currency's sign or are called a price.
func (p *layout) findAmounts(currency string) (amounts []*amount) {
	taken := -1 // The last line that an amount has used.
	for _, l := range p.lines {
		if l.index <= taken || len(l.text) > 2*shortLine || remoteness(l.fromTitle) > reach || !l.hasDigit() || len(amounts) >= maxAmounts {
			continue
		}
		text, first, last := p.joinPieces(l, taken)
		own := nearMarks(first, last)
		called := own.has(namedPrice) || hasDashForCents(text) || p.labelBefore(first, taken).Has(shopwords.PriceLabel)
		if !called && !pricetext.MayHaveSign(text) {
			continue
		}
		figures := moneyAmong(pricetext.Figures(text, currency), called)
		for i, f := range figures {
			a := &amount{Figure: f, first: first, last: last, marks: l.box.marks, own: own, bare: !strings.ContainsFunc(f.Before+f.After, unicode.IsLetter)}
			p.readWords(a, taken, i == 0, i == len(figures)-1)
			amounts = append(amounts, a)
		}
		if len(figures) > 0 {
			taken = last.index
		}
	}
	p.markOld(amounts)
	return amounts
}

// hasDashForCents reports "299,-" and "299:-", which are money without a sign.
func hasDashForCents(text string) bool {
	return strings.HasSuffix(text, ",-") || strings.HasSuffix(text, ":-") || strings.HasSuffix(text, ",–") || strings.HasSuffix(text, ".–")
}

// moneyAmong keeps the figures with a sign, and a lone one that is called a price.
func moneyAmong(figures []pricetext.Figure, called bool) (money []pricetext.Figure) {
	for i, f := range figures {
		startsRange := i+1 < len(figures) && figures[i+1].EndsRange && figures[i+1].Sign != nil
		alone := called && len(figures) == 1 && (f.HasCents || !strings.ContainsFunc(f.Before+f.After, unicode.IsLetter))
		if f.Amount.IsPositive() && !strings.HasPrefix(strings.TrimSpace(f.After), "%") && (f.Sign != nil || startsRange || alone) {
			money = append(money, f)
		}
	}
	return money
}

var (
	wholeNumber = regexp.MustCompile(`(?:^|[^\d.,])\d+(?:[ .,\x{a0}]\d{3})*[.,]?$`)
	centsPiece  = regexp.MustCompile(`^[.,]? ?\d\d(?:$|[^\d%.,])`)
)

// joinPieces gathers an amount whose sign, digits and cents stand in elements of their own.
func (p *layout) joinPieces(l *line, taken int) (text string, first, last *line) {
	text, first, last = l.text, l, l
	isPiece := func(other *line) bool {
		return other != nil && other.index > taken && len(other.text) < 16 && around(l, other).size() <= 9 && (other.box.marks^l.box.marks)&(hidden|struck) == 0
	}
	signed := pricetext.MayHaveSign(text) && hasSign(text)
	if before := p.at(l.index - 1); !signed && isPiece(before) && isSign(before.text) {
		text, first, signed = before.text+" "+text, before, true
	}
	whole := len(l.text) < 24 && isPiece(p.at(l.index+1)) && wholeNumber.MatchString(strings.TrimRight(l.text, "€ "))
	for next := p.at(l.index + 1); isPiece(next); next = p.at(next.index + 1) {
		switch {
		case whole && (next.text == "." || next.text == ","):
			text += next.text
		case whole && isThreeDigits(next.text) && strings.ContainsAny(text[len(text)-1:], ".,"):
			text += next.text
		case whole && isThreeDigits(next.text) && around(l, next).size() <= 5 && nearMarks(l, next).has(namedPrice):
			text += " " + next.text
		case whole && centsPiece.MatchString(next.text) && p.areCents(text, first, next):
			text, whole = text+pricetext.CentsMark+next.text, false
			signed = signed || hasSign(next.text)
		case !signed && isSign(next.text):
			text, signed = text+" "+next.text, true
		case !signed && !next.hasDigit() && hasSign("1 "+next.text):
			return text + " " + next.text, first, next
		default:
			return text, first, last
		}
		last = next
	}
	return text, first, last
}

func isThreeDigits(text string) bool { return len(text) == 3 && strings.Trim(text, "0123456789") == "" }

// areCents tells two digits after a whole amount from a count of reviews or a discount beside it.
func (p *layout) areCents(text string, first, digits *line) bool {
	after := p.at(digits.index + 1)
	if after != nil && strings.HasPrefix(after.text, "%") {
		return false
	}
	if strings.ContainsAny(text[len(text)-1:]+digits.text[:1], ".,") || digits.has(namedCents) {
		return true
	}
	outer := around(first, digits)
	alone := outer.end == digits.index+1 || outer.end == digits.index+2 && !after.hasDigit()
	return alone && outer.first >= first.index-1 && (len(digits.text) == 2 || !hasSign(text))
}

func isSign(text string) bool { return pricetext.SignOf(strings.TrimRight(text, ".*")) != nil }

func hasSign(text string) bool {
	figures := pricetext.Figures(text, "")
	return len(figures) > 0 && figures[len(figures)-1].Sign != nil
}

// nearMarks are those of the boxes that hold these lines and few others.
func nearMarks(first, last *line) (m mark) {
	for b, depth := around(first, last), 0; b != nil && b.size() <= last.index-first.index+6 && depth < 5; b, depth = b.parent, depth+1 {
		if b.size() <= last.index-first.index+2 {
			m |= b.own
		}
		m |= b.own & namedPrice
	}
	return m | first.box.own&^namedCents
}

// labelBefore is what the line before an amount says, if it is that amount's label.
func (p *layout) labelBefore(first *line, taken int) shopwords.Meaning {
	label := p.at(first.index - 1)
	if label != nil && len(label.text) == 1 { // A colon.
		label = p.at(first.index - 2)
	}
	if label == nil || label.index <= taken || label.box.holdsTitle && label.has(heading) || label.fromTitle == 0 || len(label.text) > shortLine/2 ||
		strings.Contains(label.text, "%") && !label.says(shopwords.WithTax|shopwords.WithoutTax) || label.has(hidden) != first.has(hidden) || around(first, label).size() > 8 {
		return 0
	}
	if label.words().AtEnd.Has(shopwords.FreeShipping) {
		return 0
	}
	return label.words().Anywhere
}

// readWords gives an amount the words in its own text, and failing those, a line on either side that is closer to it than to any other number.
func (p *layout) readWords(a *amount, taken int, isFirst, isLast bool) {
	a.before, a.after = shopwords.Of(a.Before), shopwords.Of(a.After)
	if !isFirst {
		a.before = shopwords.In(a.Before).AtEnd
	}
	if !isLast {
		a.after = shopwords.In(a.After).AtStart
	}
	if shopwords.In(a.After).AtStart.Has(shopwords.FreeShipping | shopwords.PlusShipping) {
		// The words are a note on delivery, and say nothing against the amount.
		a.after &= shopwords.WithTax | shopwords.WithoutTax
		a.bare = isFirst && !strings.ContainsFunc(a.Before, unicode.IsLetter)
	}
	if strings.TrimSpace(a.After) != "" {
		a.after |= shopwords.In(a.Rest).AtStart & shopwords.PerUnit
	}
	if previous := p.at(a.first.index - 1); isFirst && previous != nil && !strings.ContainsFunc(a.Before, unicode.IsLetter) {
		if len(previous.text) <= len("−") && !previous.hasDigit() && around(a.first, previous).size() <= 6 {
			if a.EndsRange = previous.index-1 == taken && pricetext.IsRangeWord(previous.text); a.EndsRange {
				return
			}
			if around(a.first, previous).first == previous.index { // Otherwise a dash only sets two things apart.
				a.Before = previous.text + a.Before
			}
		}
		if row := around(a.first, previous); row.node.Data == "tr" && row.first == previous.index && bulkQuantity.MatchString(previous.text) {
			a.before |= shopwords.OtherAmount
		}
		if earlier := p.at(previous.index - 1); earlier == nil || earlier.index != taken || around(a.first, previous).size() <= around(previous, earlier).size() {
			a.before |= p.labelBefore(a.first, taken)
		}
	}
	next := p.at(a.last.index + 1)
	if !isLast || next == nil || len(next.text) > shortLine/2 || strings.ContainsFunc(a.After, unicode.IsLetter) || next.has(hidden) != a.last.has(hidden) {
		return
	}
	closeness := around(a.last, next).size()
	if later := p.at(next.index + 1); closeness <= 6 && !strings.HasSuffix(next.text, ":") && !hasCents(next.text) &&
		(later == nil || !later.hasDigit() && !isSign(later.text) || closeness < around(next, later).size()) {
		a.after |= next.words().AtStart
		if !next.hasDigit() && closeness <= a.last.index-a.first.index+2 {
			a.after |= next.words().Anywhere & (shopwords.Recurring | shopwords.WithoutTax | shopwords.WithTax)
		}
	}
}

// bulkQuantity heads a row with the price for several, as "10+" and "10-49" do.
var bulkQuantity = regexp.MustCompile(`^(?:[2-9]|\d{2,}) ?(?:\+|[-–] ?\d+)$`)

var centsInText = regexp.MustCompile(`\d[.,]\d\d\b|\p{Sc}`)

func hasCents(text string) bool { return centsInText.MatchString(text) }
