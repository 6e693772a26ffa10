package pricetext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"shelfmap/internal/reader/htmldoc"
)

// CentsMark stands before digits that a page raises or sets apart as cents.
const CentsMark = "\uE000"

// rewrites mend amounts that were written in pieces. Each is tried only on text that holds one of its clues, to spare most prices the patterns.
var rewrites = []struct {
	clues   []string
	pattern *regexp.Regexp
	to      string
}{
	{[]string{CentsMark}, regexp.MustCompile(`(\d\.\d{3}) ?[.,]? ?` + CentsMark + ` ?[.,]?(\d\d)`), "$1,$2"},
	{[]string{CentsMark}, regexp.MustCompile(`(\d) ?[.,]? ?` + CentsMark + ` ?[.,]?(\d\d)`), "$1.$2"},
	// "18€ 50"
	{[]string{"€"}, regexp.MustCompile(`^(\D*\d+(?:[ .]\d{3})*)(?:€| ?€ ?` + CentsMark + `)(\d\d)($|[^\d.,%€])`), "$1,$2 €$3"},
	{[]string{"€"}, regexp.MustCompile(`^([^\d€]*\d+(?:[ .]\d{3})*)(?: ?€ | ?€ ?[.,] ?)(\d\d)( ?\*?| TTC| HT)$`), "$1,$2 €$3"},
	// "249, 90", "72 .45" and "1, 299.00"
	{[]string{", ", ". "}, regexp.MustCompile(`(^|[^\d.,])(\d{1,3}[.,]) (\d{3}(?:\D|$))`), "$1$2$3"},
	{[]string{", ", " ,"}, regexp.MustCompile(`(^|[^\d.,])(\d+(?:\.\d{3})*) ?, ?(\d\d)($|[^\d.,%]|[.,](?:\D|$))`), "$1$2,$3$4"},
	{[]string{". ", " ."}, regexp.MustCompile(`(^|[^\d.,])(\d+(?:,\d{3})*) ?\. ?(\d\d)($|[^\d.,%]|[.,](?:\D|$))`), "$1$2.$3$4"},
	// "199 руб. 90 коп."
	{[]string{"коп", "gr"}, regexp.MustCompile(`(\d) ?(руб|р|грн|zł)\.? ?(\d\d) ?(?:коп|gr\b)\.?`), "$1,$3 $2"},
	// "85p" and "75¢"
	{[]string{"p"}, regexp.MustCompile(`^(\d\d)p($|[ /])`), "£0.$1$2"},
	{[]string{"¢"}, regexp.MustCompile(`^(\d\d) ?¢`), "$$0.$1"},
	{[]string{"·"}, regexp.MustCompile(`(\d)·(\d\d)\b`), "$1.$2"},
	// Persian shops set thousands apart with a slash, and "1万2800" is 12800.
	{[]string{"تومان", "ریال"}, regexp.MustCompile(`\b/(\d{3})\b`), ",$1"},
	{[]string{"万", "만"}, regexp.MustCompile(`(\d)[万만] ?(\d),?(\d{3})`), "$1$2$3"},
	// "$19 99"
	{[]string{"$", "£"}, regexp.MustCompile(`^(\p{Sc} ?\d+(?:,\d{3})*) (\d\d)$`), "$1.$2"},
	{[]string{"-", "–", "—"}, regexp.MustCompile(`(\d)(?:[.,] ?[-–—]+|:-|/-)`), "$1"},
	{[]string{"."}, regexp.MustCompile(`(^|[\s\p{Sc}])\.(\d\d)\b`), "${1}0.$2"},
	{[]string{","}, regexp.MustCompile(`^,(\d\d)\b`), "0,$1"},
	{[]string{CentsMark}, regexp.MustCompile(CentsMark), " "},
}

var (
	raisedDigits = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	raisedCents  = regexp.MustCompile(`[⁰¹²³⁴⁵⁶⁷⁸⁹]{2}`)
	spacedCents  = regexp.MustCompile(`^(\d+(?:[ .]\d{3})*)[ '](\d\d) ?([^\d ]+)$`)
	hugeNumber   = regexp.MustCompile(`\d[eE][+-]?\d`)
)

// normalise leaves ASCII digits and separators, with cents after a decimal mark.
func normalise(text string) string {
	text = width.Fold.String(htmldoc.Tidy(text, htmldoc.MaxText))
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && slices.Contains(raisedDigits, r) }) {
		text = raisedCents.ReplaceAllStringFunc(text, func(cents string) string {
			return CentsMark + strings.Map(func(r rune) rune { return '0' + rune(slices.Index(raisedDigits, r)) }, cents)
		})
	}
	if text = strings.Map(plainRune, text); strings.ContainsAny(text, "eE") && hugeNumber.MatchString(text) {
		return ""
	}
	for _, rewrite := range rewrites {
		if slices.ContainsFunc(rewrite.clues, func(clue string) bool { return strings.Contains(text, clue) }) && rewrite.pattern.MatchString(text) {
			text = rewrite.pattern.ReplaceAllString(text, rewrite.to)
		}
	}
	return text
}

// joinCents mends a text that is only an amount whose decimal mark a style sheet draws, as in "129 99 zł".
func joinCents(text string) string {
	if parts := spacedCents.FindStringSubmatch(text); parts != nil && SignOf(strings.TrimRight(parts[3], ".*")) != nil {
		return parts[1] + "," + parts[2] + " " + parts[3]
	}
	return text
}

func plainRune(r rune) rune {
	switch {
	case r <= unicode.MaxASCII:
	case r == '٫':
		return '.'
	case r == '،':
		return ','
	case r == '٬', r == '’', r == '‘', r == 'ʼ', r == '´':
		return '\''
	case unicode.IsDigit(r):
		zero := r // Every script's digits run from zero to nine.
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	return r
}
