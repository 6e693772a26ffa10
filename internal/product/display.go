package product

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"shelfmap/internal/htmldoc"

	"github.com/shopspring/decimal"
	"golang.org/x/text/width"
)

// centsMark stands before digits that were raised or set apart as cents.
const centsMark = "\uE000"

// ParseDisplayPrice reads the amount that a shopper would pay from text such as
// "1.299,00 €". Of a range it gives the low end. The currency is "" unless the
// text leaves no doubt.
func ParseDisplayPrice(text string) (decimal.Decimal, string, bool) {
	shown := readDisplay(htmldoc.Clean(text), "")
	return shown.price.Decimal, shown.currency, shown.price.Valid
}

// display is what a price label says.
type display struct {
	price, old, high decimal.NullDecimal
	currency         string
}

// former reads a label that is known to hold the old price.
func (d display) former() decimal.NullDecimal {
	if d.old.Valid {
		return d.old
	}
	return d.price
}

// figure is a number in a label, with the words on either side of it and its sign.
type figure struct {
	number, currency, before, after string
	money                           bool
}

var (
	oldLabel = regexp.MustCompile(`(?i)(?:^|\PL)(?:was|rrp|msrp|m\.r\.p|uvp|statt|vorher|avant|au lieu de|antes|prima|före|før|` +
		`(?:regular|list|old|original) price|compare at)[\s:.]*$`)
	savingLabel = regexp.MustCompile(`(?i)(?:(?:^|\PL)(?:save|saving|sparen?|économisez|ahorra|bespaar|shipping|delivery|versand)[\s:]*|[-−+])$`)
	notPaid     = regexp.MustCompile(`(?i)^\s*(?:%|٪|off\b|rabatt\b|gespart\b)`)
	perUnit     = regexp.MustCompile(`(?i)^\s*\*?\s*(?:/|per |pro |par )`)
	rangeWord   = regexp.MustCompile(`(?i)^\s*(?:[-–—~〜]|to|bis|à|a|tot|till|до)\s*$`)
	priceWord   = wordPattern(`price|from|now|only|each|preis|ab|nur|prix|dès|partir|precio|desde|prezzo|da|prijs|vanaf|pris|från|fra|cena|od|цена|от`)
)

// readDisplay takes the page's currency as a hint for three-decimal amounts.
func readDisplay(text, hint string) display {
	figures := figuresIn(normalise(text))
	var d display
	var best int
	for i, f := range figures {
		amount := displayAmount(f.number, cmp.Or(f.currency, hint))
		inRange := i > 0 && rangeWord.MatchString(f.before)
		switch {
		case !amount.Valid, notPaid.MatchString(f.after), !inRange && savingLabel.MatchString(f.before):
		case inRange && above(amount, d.price) && !d.high.Valid:
			d.high, d.currency, best = amount, cmp.Or(d.currency, f.currency), max(best, f.rank())
		case oldLabel.MatchString(f.before):
			d.old = amount
		case f.rank() > best:
			d.price, d.high, d.currency, best = amount, noPrice, f.currency, f.rank()
		}
	}
	if !d.price.Valid && d.old.Valid && len(figures) == 1 && strings.Contains(strings.ToLower(text), "regular price") {
		return display{price: d.old, currency: figures[0].currency} // Shopify's label when there is no sale.
	}
	return d
}

// rank says how much f looks like the price; 0 is not at all.
func (f figure) rank() int {
	switch wordy := strings.ContainsFunc(f.before+f.after, unicode.IsLetter); {
	case f.money && !perUnit.MatchString(f.after):
		return 4
	case f.money:
		return 3
	case wordy && !priceWord.MatchString(f.before) && !rangeWord.MatchString(f.after) && !hasCents(f.number):
		return 0
	case hasCents(f.number):
		return 2
	}
	return 1
}

func hasCents(number string) bool {
	at := strings.LastIndexAny(number, ".,")
	return at >= 0 && at == len(number)-3
}

func figuresIn(text string) []figure {
	var figures []figure
	taken := 0 // How much of text is the sign of the figure before.
	for len(figures) < 12 {
		before, rest := htmldoc.CutBefore(text, "0123456789")
		if rest == "" {
			break
		}
		f := figure{number: rest[:numberLength(rest)]}
		text = rest[len(f.number):]
		f.after, _ = htmldoc.CutBefore(text, "0123456789")
		f.before = before[taken:]
		taken = f.takeSigns(len(f.after) < len(text))
		figures = append(figures, f)
	}
	return figures
}

// takeSigns returns the length of the sign after the number, if that is its own.
func (f *figure) takeSigns(followed bool) int {
	leading, lead := signBefore(f.before)
	trailing, trail := signAfter(f.after)
	// In "$5 $6" and "2 €6", the sign between the numbers belongs to the second.
	if followed && trail > 0 && (trail == len(f.after) && (lead > 0 || f.after[0] == ' ') ||
		lead > 0 && strings.Trim(f.after[trail:], " .") == "" && strings.TrimSpace(f.before[len(f.before)-lead:]) == strings.TrimSpace(f.after)) {
		trailing, trail = "", 0
	}
	f.before, f.after = f.before[:len(f.before)-lead], f.after[trail:]
	f.currency, f.money = cmp.Or(leading, trailing), lead+trail > 0
	if isoCodes[trailing] && leading == "GBP" {
		f.currency = trailing
	}
	if lead > 0 && f.currency == "" { // "CAD $5"
		f.currency, _ = signBefore(f.before)
	}
	if trail > 0 && f.currency == "" { // "5 $ CAD"
		f.currency, _ = signAfter(f.after)
	}
	return trail
}

var rewrites = []struct {
	pattern *regexp.Regexp
	to      string
}{
	{regexp.MustCompile(`(\d\.\d{3}) ?[.,]? ?` + centsMark + ` ?[.,]?(\d\d)`), "$1,$2"},
	{regexp.MustCompile(`(\d) ?[.,]? ?` + centsMark + ` ?[.,]?(\d\d)`), "$1.$2"},
	{regexp.MustCompile(`^(\D*\d+(?: \d{3})*)(?:€| ?€ ?` + centsMark + `)(\d\d)($|[^\d.,%€])`), "$1,$2 €$3"},
	{regexp.MustCompile(`(\d)(?:[.,][-–—]+|:-)`), "$1"},
	{regexp.MustCompile(`(^|[\s\p{Sc}])\.(\d\d)\b`), "${1}0.$2"},
	{regexp.MustCompile(centsMark), " "},
}

var (
	raisedDigits = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	raisedCents  = regexp.MustCompile(`[⁰¹²³⁴⁵⁶⁷⁸⁹]{2}`)
)

// normalise leaves ASCII digits and separators, with cents after a decimal mark.
func normalise(text string) string {
	text = width.Fold.String(htmldoc.Tidy(text, htmldoc.MaxText))
	text = raisedCents.ReplaceAllStringFunc(text, func(cents string) string {
		return centsMark + strings.Map(func(r rune) rune { return '0' + rune(slices.Index(raisedDigits, r)) }, cents)
	})
	if text = strings.Map(plainRune, text); hugeNumber.MatchString(text) {
		return ""
	}
	for _, rewrite := range rewrites {
		text = rewrite.pattern.ReplaceAllString(text, rewrite.to)
	}
	return text
}

func plainRune(r rune) rune {
	switch {
	case r == '٫':
		return '.'
	case r == '٬', r == '’', r == '‘', r == 'ʼ', r == '´':
		return '\''
	case r > unicode.MaxASCII && unicode.IsDigit(r):
		zero := r // Every script's digits run from zero to nine.
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	return r
}
