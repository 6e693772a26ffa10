package pricetext

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	symbols "github.com/bojanz/currency"
	"golang.org/x/text/currency"
	"golang.org/x/text/language"
)

// Sign is a currency's sign or word: the currencies that it can mean. Nil is none.
type Sign []string

// Code is "" unless the sign leaves no doubt.
func (s Sign) Code() string {
	if len(s) == 1 {
		return s[0]
	}
	return ""
}

// Allows reports whether an amount with this sign, or with none, can be in that currency.
func (s Sign) Allows(code string) bool { return s == nil || slices.Contains(s, code) }

// Shops go on showing a currency for years after it is withdrawn.
var withdrawnSince = time.Date(2014, 1, 1, 0, 0, 0, 0, time.UTC)

// spokenSigns are what shops write but the Unicode locale data lacks, or settles otherwise. "*" stands for any ending.
const spokenSigns = `
	EUR: € eur euro euros eura eurot euroa eurų евро євро ευρώ; GBP: £ gbp; USD: usd us$ u$s u$d; CAD: cdn$ can$ cad$; CAD NIO: c$; AUD: au$ aud$; SGD: s$; MXN: mxn$;
	USD CAD AUD NZD: dollar dollars dólares доллар*; MXN ARS CLP COP PHP: peso pesos; BRL: reais; PEN: s/ soles; CHF: chf sfr franken; CHF XOF XAF XPF: fr franc francs; XOF XAF: fcfa cfa;
	SEK NOK DKK ISK: kr kronor kroner; SEK NOK DKK CZK: kronen; SEK: sek; NOK: nok; DKK: dkk; PLN: zł zl pln złotych złote; CZK: kč kc czk korun; HUF: huf forint*; RON MDL: lei leu; RON: ron; BGN: лв лева lv leva;
	HRK: kn kuna kune; RSD MKD: din dinara dinar дин динар*; RSD: rsd рсд; MKD: ден денар* den denari; ALL: lek leke lekë; RUB: ₽ rub; RUB BYN: р руб рубл* rubles; BYN: бел.руб б.р;
	UAH: грн гривн* гривен* uah; KZT: тг тңг тенге tenge; UZS: сум сўм so'm; KGS: сом; AMD: драм դր դրամ; GEL: ლარი lari; AZN: manat ман; TRY: tl lira;
	INR PKR LKR NPR MUR: rs ₨ rupee rupees रु; INR: inr; BDT: tk taka টাকা; IDR: rp rupiah; MYR: rm; THB: บาท baht; VND: đ vnđ vnd đồng; PHP: php; KRW: ₩ 원 won;
	JPY: 円 yen; CNY: rmb yuan; CNY TWD: 元; JPY CNY: ¥; TWD: ntd; ILS: ש"ח ש״ח שח nis шекел*; KES: ksh kshs; ZAR: r rand; NGN: naira; GHS: gh₵ ghc; EGP: e£ l.e جنيه;
	AED MAD: dh dhs dirham dirhams درهم; SAR: sr; QAR: qr; SAR QAR OMR IRR YER: ريال ریال ﷼ riyal rial; IRT IRR: تومان; KWD BHD JOD IQD DZD TND LYD: دينار; KWD: kd; BHD: bd; JOD: jd د.ا; TND: dt; DZD: دج`

// currencies is the Unicode locale data, and the spoken signs, ready for looking up.
type currencies struct {
	codes map[string]bool
	// Signs of the locale data that are only Latin letters keep their case, since "km" and "ft" are measures. The others are in lower case.
	signs map[string]Sign
	stems map[string]Sign
}

var known = sync.OnceValue(func() *currencies {
	c := &currencies{codes: map[string]bool{}, signs: map[string]Sign{}, stems: map[string]Sign{}}
	for use := currency.Query(currency.Historical); use.Next(); {
		if until, withdrawn := use.To(); withdrawn && until.Before(withdrawnSince) {
			continue
		}
		code := use.Unit().String()
		c.add(fmt.Sprint(currency.NarrowSymbol(use.Unit())), code)
		c.addLocal(code, use.Region())
		if today, ok := symbols.ForCountryCode(use.Region().String()); ok {
			c.addLocal(today, use.Region())
		}
	}
	for entry := range strings.SplitSeq(spokenSigns, ";") {
		codes, spellings, _ := strings.Cut(entry, ": ")
		for spelling := range strings.FieldsSeq(spellings) {
			if stem, ok := strings.CutSuffix(spelling, "*"); ok {
				c.stems[stem] = strings.Fields(codes)
			} else {
				c.signs[spelling] = strings.Fields(codes)
			}
		}
	}
	return c
})

// addLocal adds the signs that a currency has in its country, in the local language and the widespread ones.
func (c *currencies) addLocal(code string, region language.Region) {
	c.codes[code] = true
	if sign, ok := symbols.GetSymbol(code, symbols.Locale{Language: "en"}); ok {
		c.add(sign, code)
	}
	spoken, _ := language.Make("und-" + region.String()).Base()
	for _, tongue := range []string{spoken.String(), "en", "es", "fr", "ar"} {
		if sign, ok := symbols.GetSymbol(code, symbols.Locale{Language: tongue, Territory: region.String()}); ok {
			c.add(sign, code)
		}
	}
}

func (c *currencies) add(sign, code string) {
	sign = strings.Trim(normalise(sign), " .")
	if strings.ContainsFunc(sign, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }) {
		sign = strings.ToLower(sign)
	} else if len(sign) < 2 || sign == code {
		return // A lone letter is far more often a size or a measure.
	}
	if !slices.Contains(c.signs[sign], code) {
		c.signs[sign] = append(c.signs[sign], code)
	}
}

// Currency reads a field that should hold an ISO code, and is "" if it names no one currency.
func Currency(text string) string {
	if code := strings.ToUpper(text); known().codes[code] {
		return code
	}
	return SignOf(text).Code()
}

// MinorUnits is the number of decimals that a currency's prices have, and 2 if it is unknown.
func MinorUnits(code string) int {
	unit, err := currency.ParseISO(code)
	if err != nil {
		return 2
	}
	decimals, _ := currency.Standard.Rounding(unit)
	return decimals
}

const longestSign = 20 // Bytes.

// SignOf reads a text that is nothing but a sign. It wants codes in capitals, because "all", "top" and "try" are words.
func SignOf(text string) Sign {
	if text == "" || len(text) > longestSign {
		return nil
	}
	c := known()
	if c.codes[text] {
		return Sign{text}
	}
	lower := strings.ToLower(text)
	if sign := c.signs[lower]; sign != nil {
		return sign
	}
	// A noun's ending is a few letters.
	for stem, cut := lower, 0; cut < 4 && len(stem) > 4; cut++ {
		if sign := c.stems[stem]; sign != nil {
			return sign
		}
		last, size := utf8.DecodeLastRuneInString(stem)
		if !unicode.IsLetter(last) {
			break
		}
		stem = stem[:len(stem)-size]
	}
	return c.signs[text]
}

// MayHaveSign is a quick test that spares most texts with a number a full reading.
func MayHaveSign(text string) bool {
	if strings.ContainsFunc(text, func(r rune) bool { return r == '$' || r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r) }) {
		return true
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '/' && !unicode.IsLetter(r) }) {
		if unit, _, _ := strings.Cut(word, "/"); SignOf(word) != nil || SignOf(unit) != nil {
			return true
		}
	}
	return false
}

// signBefore finds the currency sign that text ends with.
func signBefore(text string) (sign Sign, length int) {
	trimmed := strings.TrimRight(text, " .:")
	for start := max(0, len(trimmed)-longestSign); start < len(trimmed); start++ {
		if isWordEdge(trimmed, start) {
			if sign := SignOf(trimmed[start:]); sign != nil {
				return sign, len(text) - start
			}
		}
	}
	return nil, 0
}

// signAfter finds the currency sign that text starts with.
func signAfter(text string) (sign Sign, length int) {
	trimmed := strings.TrimLeft(text, " ")
	for end := min(len(trimmed), longestSign); end > 0; end-- {
		if isWordEdge(trimmed, end) {
			if sign := SignOf(trimmed[:end]); sign != nil {
				return sign, len(text) - len(trimmed) + end
			}
		}
	}
	return nil, 0
}

func isWordEdge(text string, at int) bool {
	if at < len(text) && !utf8.RuneStart(text[at]) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !inWord(before) || !inWord(after)
}

// inWord leaves out the scripts that write no space around a sign.
func inWord(r rune) bool { return r < 0x0E00 && unicode.IsLetter(r) || unicode.Is(unicode.Latin, r) }
