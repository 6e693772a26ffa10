// Package pricetext reads prices as shops write them, in any currency and script.
package pricetext

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/shopwords"
)

// Label is what a text that should hold a price says. Of a range, Price is the low end.
type Label struct {
	Price, Old, High decimal.NullDecimal
	Sign             Sign
}

// Former reads a label that is known to hold the old price.
func (l Label) Former() decimal.NullDecimal {
	if l.Old.Valid {
		return l.Old
	}
	return l.Price
}

// Read finds what a shopper would pay in text such as "1.299,00 €". The page's currency is a hint for three-decimal amounts.
func Read(text, currency string) Label {
	figures := Figures(htmldoc.Clean(text), currency)
	if len(figures) == 0 && shopwords.Of(text).Has(shopwords.Free) {
		return Label{Price: decimal.NewNullDecimal(decimal.Zero)}
	}
	var l Label
	var best int
	for _, f := range figures {
		before := shopwords.In(f.Before).AtEnd
		switch {
		case f.IsDiscount(), !f.EndsRange && before.Has(shopwords.Saving|shopwords.Shipping) && !before.Has(shopwords.FreeShipping):
		case f.EndsRange && l.Price.Valid && f.Amount.GreaterThan(l.Price.Decimal) && !l.High.Valid:
			l.High, best = decimal.NewNullDecimal(f.Amount), max(best, f.rank())
			if l.Sign == nil {
				l.Sign = f.Sign
			}
		case before.Has(shopwords.OldPrice):
			l.Old = decimal.NewNullDecimal(f.Amount)
		case f.rank() == best && before.Has(shopwords.CurrentPrice) && f.Amount.LessThan(l.Price.Decimal):
			l.Price, l.Old, l.High, l.Sign = decimal.NewNullDecimal(f.Amount), l.Price, noPrice, f.Sign
		case f.rank() > best:
			l.Price, l.High, l.Sign, best = decimal.NewNullDecimal(f.Amount), noPrice, f.Sign, f.rank()
		}
	}
	if !l.Price.Valid && l.Old.Valid && len(figures) == 1 && shopwords.Of(figures[0].Before).Has(shopwords.UsualPrice) {
		return Label{Price: l.Old, Sign: figures[0].Sign}
	}
	return l
}

// Figure is an amount in a text, with its sign and the words on either side.
type Figure struct {
	Amount        decimal.Decimal
	Sign          Sign
	Before, After string
	// Rest is After with the numbers that follow, as in "/ 100 ml".
	Rest string
	// EndsRange marks the second of two amounts with a dash or "to" between them.
	EndsRange bool
	HasCents  bool
	// Spelled means that the sign is all letters, which can be part of a name by chance.
	Spelled bool

	// grouped means that its thousands are set apart.
	grouped bool
}

var rangeWords = htmldoc.SetOf("- – — ~ 〜 to bis à a tot till do до")

// IsRangeWord reports a dash, or a word such as "to".
func IsRangeWord(text string) bool { return rangeWords[strings.ToLower(strings.TrimSpace(text))] }

// IsDiscount reports a percentage, or an amount that is taken off or added on.
func (f Figure) IsDiscount() bool {
	after := strings.TrimSpace(f.After)
	if strings.HasPrefix(after, "%") || strings.HasPrefix(after, "٪") || shopwords.In(after).AtStart.Has(shopwords.TakenOff) {
		return true
	}
	return !f.EndsRange && (strings.HasSuffix(f.Before, "-") || strings.HasSuffix(f.Before, "−") || strings.HasSuffix(f.Before, "+"))
}

// rank says how much f looks like the price; 0 is not at all.
func (f Figure) rank() int {
	after := strings.ToLower(strings.TrimLeft(f.After, " *"))
	perUnit := strings.HasPrefix(after, "/") || strings.HasPrefix(after, "per ") || strings.HasPrefix(after, "pro ") || strings.HasPrefix(after, "par ")
	wordy := strings.ContainsFunc(f.Before+f.After, unicode.IsLetter)
	follows := shopwords.In(after).AtStart
	coded := len(after) == len("usd") && f.Before == "" && Currency(after) != ""
	named := perUnit || coded || follows.Has(shopwords.PriceLabel|shopwords.WithTax|shopwords.WithoutTax) ||
		shopwords.Of(f.Before).Has(shopwords.PriceLabel|shopwords.CurrentPrice|shopwords.From)
	// An instalment gives way to any other amount with a sign.
	partial := perUnit || shopwords.In(f.Before).AtEnd.Has(shopwords.Recurring)
	switch {
	case f.Sign != nil && !partial:
		return 4
	case f.Sign != nil:
		return 3
	case f.HasCents, f.grouped && len(strings.TrimSpace(f.Before+f.After)) == 1: // "N5,000"
		return 2
	case wordy && !named && !IsRangeWord(f.After):
		return 0
	}
	return 1
}

const maxFigures = 12

// Figures lists the first amounts in a text.
func Figures(text, currency string) []Figure {
	var figures []Figure
	text = joinCents(normalise(text))
	taken := 0 // How much of text is the sign of the figure before.
	for range maxFigures {
		before, rest := htmldoc.CutBefore(text, "0123456789")
		if rest == "" {
			break
		}
		number := rest[:numberLength(rest)]
		text = rest[len(number):]
		f := Figure{Before: before[taken:], HasCents: len(number) > 3 && strings.ContainsRune(".,", rune(number[len(number)-3]))}
		f.grouped = !f.HasCents && digitRun(number) < len(number) && groupedDigits.MatchString(number)
		zeros, length := scaleAfter(text)
		if length == 1 {
			if sign, _ := signBefore(f.Before); sign == nil {
				zeros, length = 0, 0 // "4K" and "5m" are not money.
			}
		}
		text = text[length:]
		f.After, _ = htmldoc.CutBefore(text, "0123456789")
		taken = f.takeSigns(len(f.After) < len(text))
		f.Rest = text[taken:]
		f.EndsRange = len(figures) > 0 && IsRangeWord(f.Before)
		if amount := displayAmount(number, cmp.Or(f.Sign.Code(), currency)); amount.Valid && amount.Decimal.Shift(zeros).LessThan(priceCeiling) {
			f.Amount = amount.Decimal.Shift(zeros)
			figures = append(figures, f)
		}
	}
	return figures
}

// takeSigns returns the length of the sign after the number, if that is its own.
func (f *Figure) takeSigns(followed bool) int {
	leading, lead := signBefore(f.Before)
	trailing, trail := signAfter(f.After)
	// In "$5 $6" and "2 €6", the sign between the numbers belongs to the second.
	if followed && trail > 0 && (trail == len(f.After) && (lead > 0 || f.After[0] == ' ') ||
		lead > 0 && strings.Trim(f.After[trail:], " .") == "" && strings.TrimSpace(f.Before[len(f.Before)-lead:]) == strings.TrimSpace(f.After)) {
		trailing, trail = nil, 0
	}
	f.Spelled = lead+trail > 0 && !strings.ContainsFunc(f.Before[len(f.Before)-lead:]+f.After[:trail], func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	f.Before, f.After = f.Before[:len(f.Before)-lead], f.After[trail:]
	if f.Sign = leading; leading == nil || trailing.Code() != "" && (leading.Code() == "" || leading.Code() == "GBP") {
		f.Sign = trailing // "$5 CAD", and the pounds of other countries
	}
	if f.Sign.Code() == "" && lead > 0 { // "CAD $5", "US $5"
		country := strings.TrimRight(f.Before, " ")
		country = country[strings.LastIndexByte(country, ' ')+1:]
		if f.narrow(SignOf(country), SignOf(country+"$")); f.Sign.Code() != "" {
			f.Before = strings.TrimSuffix(strings.TrimRight(f.Before, " "), country)
		}
	}
	if f.Sign.Code() == "" && trail > 0 { // "5 $ CAD"
		code, _ := signAfter(f.After)
		f.narrow(code)
	}
	return trail
}

func (f *Figure) narrow(signs ...Sign) {
	for _, sign := range signs {
		if sign.Code() != "" && f.Sign.Allows(sign.Code()) {
			f.Sign = sign
		}
	}
}
