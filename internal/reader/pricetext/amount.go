package pricetext

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"
)

const (
	maxWholeDigits = 13
	maxDecimals    = 6 // Anything finer is a shop's floating-point noise.
)

var (
	noPrice       decimal.NullDecimal
	priceCeiling  = decimal.New(1, maxWholeDigits)
	machineNumber = regexp.MustCompile(`^(\d{1,30}(?:\.\d{1,60})?(?:[eE][+-]?\d{1,2})?)(?: [A-Z]{3})?$`)
)

// Machine reads a field meant for programs, where a lone dot is always
// decimal. Shops put display text there too.
func Machine(text, currency string) decimal.NullDecimal {
	if text == "" {
		return noPrice
	}
	if match := machineNumber.FindStringSubmatch(text); match != nil {
		return bounded(match[1])
	}
	return Read(text, currency).Price
}

func bounded(number string) decimal.NullDecimal {
	amount, err := decimal.NewFromString(number)
	if err != nil {
		return noPrice
	}
	if amount.Exponent() < -maxDecimals {
		amount = amount.Round(maxDecimals)
	}
	if amount.GreaterThanOrEqual(priceCeiling) {
		return noPrice
	}
	return decimal.NewNullDecimal(amount)
}

// numberLength measures the number that text starts with. A space belongs to
// it only between groups of thousands.
func numberLength(text string) int {
	end := digitRun(text)
	spaced := end <= 3
	for end+1 < len(text) {
		run := digitRun(text[end+1:])
		switch c := text[end]; {
		case run > 0 && (c == '.' || c == ','):
			spaced = false
		case run == 3 && (c == '\'' || c == ' ' && spaced):
		default:
			return end
		}
		end += 1 + run
	}
	return end
}

// scales are the words that stand for zeros, with how many.
var scales = map[string]int32{
	"k": 3, "rb": 3, "ribu": 3, "тыс": 3, "万": 4, "萬": 4, "만": 4, "lakh": 5, "lakhs": 5, "lac": 5, "crore": 7,
	"m": 6, "million": 6, "millions": 6, "millones": 6, "mio": 6, "mln": 6, "млн": 6, "jt": 6, "juta": 6, "triệu": 6,
}

// scaleAfter reads the word for zeros that follows a number, as in "$1.5M" and "3万円".
func scaleAfter(text string) (zeros int32, length int) {
	rest := strings.TrimPrefix(text, " ")
	end := strings.IndexFunc(rest+" ", func(r rune) bool { return !inWord(r) })
	if end == 0 {
		_, end = utf8.DecodeRuneInString(rest)
	}
	zeros = scales[strings.ToLower(rest[:end])]
	// A lone letter is a size or a measure, unless it touches the number and ends a word.
	if zeros == 0 || end == 1 && (rest != text || len(rest) > 1 && rest[1] != ' ') {
		return 0, 0
	}
	return zeros, len(text) - len(rest) + end
}

func digitRun(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

var groupedDigits = regexp.MustCompile(`^(?:\d{1,3}(?:[ '.,]\d{3})+|\d{1,2}(?:,\d\d)+,\d{3})$`)

// displayAmount reads digits and separators as a shopper would.
func displayAmount(number, currency string) decimal.NullDecimal {
	whole, fraction := number, ""
	if last := strings.LastIndexAny(number, ".,"); last >= 0 && isDecimalMark(number, last, currency) {
		whole, fraction = number[:last], "."+number[last+1:]
	}
	if len(number) > 40 || digitRun(whole) < len(whole) && !groupedDigits.MatchString(whole) {
		return noPrice
	}
	return bounded(strings.Map(func(r rune) rune {
		if r < '0' {
			return -1
		}
		return r
	}, whole) + fraction)
}

func isDecimalMark(number string, at int, currency string) bool {
	whole, mark := number[:at], number[at]
	switch {
	case strings.IndexByte(whole, mark) >= 0:
		return len(number)-at-1 == 2 // "1.299.00"
	case len(number)-at-1 != 3, len(whole) > 3, whole == "0":
		return true
	case mark == '.':
		return MinorUnits(currency) == 3
	}
	return currency == "TND" // The only one of them that is written with a decimal comma.
}
