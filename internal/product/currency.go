package product

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"shelfmap/internal/htmldoc"
)

var (
	threeDecimals = htmldoc.SetOf("BHD JOD KWD LYD OMR TND")

	isoCodes = htmldoc.SetOf(`AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD
		CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD
		HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD
		MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON
		RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD
		UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG`)

	// currencySigns are in lower case. "" marks money in one of several currencies.
	currencySigns = map[string]string{
		"€": "EUR", "eur": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "gbp": "GBP", "e£": "EGP", "usd": "USD",
		"us$": "USD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "nz$": "NZD", "hk$": "HKD", "s$": "SGD", "r$": "BRL",
		"mx$": "MXN", "nt$": "TWD", "円": "JPY", "jp¥": "JPY", "cn¥": "CNY", "rmb": "CNY", "₩": "KRW", "원": "KRW",
		"₹": "INR", "₽": "RUB", "₴": "UAH", "грн": "UAH", "₺": "TRY", "tl": "TRY", "₪": "ILS", "₫": "VND", "đ": "VND",
		"฿": "THB", "บาท": "THB", "₱": "PHP", "₦": "NGN", "₸": "KZT", "₾": "GEL", "৳": "BDT", "zł": "PLN", "kč": "CZK",
		"ft": "HUF", "лв": "BGN", "rp": "IDR", "rm": "MYR", "chf": "CHF", "sfr": "CHF", "s/": "PEN", "kd": "KWD",
		"د.ك": "KWD", "bd": "BHD", "د.ب": "BHD", "jd": "JOD", "د.أ": "JOD", "د.ا": "JOD", "ر.ع": "OMR", "dt": "TND",
		"د.ت": "TND", "د.إ": "AED", "ر.س": "SAR", "ج.م": "EGP", "ر.ق": "QAR",
		"$": "", "c$": "", "¥": "", "元": "", "kr": "", "rs": "", "fr": "", "r": "", "lei": "", "руб": "", "р": "",
		"ريال": "", "ریال": "", "تومان": "", "درهم": "", "din": "", "дин": "",
	}
)

// CurrencyCode reads a field that should hold an ISO code.
func CurrencyCode(text string) string {
	if code := strings.ToUpper(text); isoCodes[code] {
		return code
	}
	return currencySigns[strings.ToLower(text)]
}

const longestSign = 12 // Bytes.

// signBefore finds the currency sign that text ends with.
func signBefore(text string) (code string, length int) {
	trimmed := strings.TrimRight(text, " .")
	for start := max(0, len(trimmed)-longestSign); start < len(trimmed); start++ {
		if code, ok := signCode(trimmed[start:]); ok && !splitsWord(trimmed, start) {
			return code, len(text) - start
		}
	}
	return "", 0
}

// signAfter finds the currency sign that text starts with.
func signAfter(text string) (code string, length int) {
	trimmed := strings.TrimLeft(text, " ")
	for end := min(len(trimmed), longestSign); end > 0; end-- {
		if code, ok := signCode(trimmed[:end]); ok && !splitsWord(trimmed, end) {
			return code, len(text) - len(trimmed) + end
		}
	}
	return "", 0
}

// signCode wants codes in capitals, because "all", "top" and "try" are words.
func signCode(sign string) (string, bool) {
	if isoCodes[sign] {
		return sign, true
	}
	if !utf8.ValidString(sign) {
		return "", false
	}
	code, ok := currencySigns[strings.ToLower(sign)]
	return code, ok
}

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	inWord := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Arabic) }
	return inWord(before) && inWord(after)
}
