package product

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

const (
	maxText      = 500  // Characters in a built-in field.
	maxExtraText = 5000 // Characters in any other.
	spaces       = " \t\r\n\f"
)

var entity = regexp.MustCompile(`&#?\w{1,32};`)

// unescape asks for the semicolon, so that "&copy=1" in an address stays.
func unescape(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	return entity.ReplaceAllStringFunc(s, html.UnescapeString)
}

// clean decodes twice, because templates often escape what was escaped already.
func clean(s string) string {
	s = strings.TrimSpace(s)
	return tidy(unescape(unescape(s[:min(len(s), 16*maxText)])), maxText)
}

// tidy copies at most limit characters of valid text, with white space folded.
func tidy(s string, limit int) string {
	var out strings.Builder
	out.Grow(min(len(s), limit))
	gap := false
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			gap = out.Len() > 0
		case unicode.IsControl(r), isInvisible(r):
		default:
			if limit--; gap && limit > 0 {
				out.WriteByte(' ')
				limit--
			} else if gap || limit < 0 {
				return out.String()
			}
			gap = false
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isInvisible spares the joiners, which Persian words and emoji need.
func isInvisible(r rune) bool {
	return r > unicode.MaxASCII && (r >= 0xFFFD && r <= 0xFFFF || r != 0x200C && r != 0x200D && unicode.Is(unicode.Cf, r))
}

func cutBefore(s, anyOf string) (before, rest string) {
	if i := strings.IndexAny(s, anyOf); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

// term reduces "https://schema.org/InStock" or "schema:InStock" to "instock".
func term(s string) string {
	s = strings.TrimRight(strings.TrimSpace(s), "/")
	return strings.ToLower(s[strings.LastIndexAny(s, "/:#")+1:])
}

// wordPattern matches any of the alternatives as whole words, in any script and case.
func wordPattern(alternatives string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[^\pL\d])(?:` + alternatives + `)(?:$|[^\pL\d])`)
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var gtinDigits = regexp.MustCompile(`^(?:\d{8}|\d{11,14})$`)

// gtinOf allows 11 digits: a UPC written as a JSON number loses its leading zero.
func gtinOf(s string) string {
	s = strings.ReplaceAll(strings.ReplaceAll(s, " ", ""), "-", "")
	switch {
	case !gtinDigits.MatchString(s), strings.Trim(s, "0") == "":
		return ""
	case len(s) == 11:
		return "0" + s
	}
	return s
}
