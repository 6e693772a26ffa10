package htmldoc

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

const (
	// MaxText is the characters in a short value, such as a name, and MaxLongText those in an element's text.
	MaxText     = 500
	MaxLongText = 5000
	// Spaces is what HTML counts as white space.
	Spaces = " \t\r\n\f"
)

var entity = regexp.MustCompile(`&#?\w{1,32};`)

// unescape asks for the semicolon, so that "&copy=1" in an address stays.
func unescape(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	return entity.ReplaceAllStringFunc(s, html.UnescapeString)
}

// Clean decodes twice, because templates often escape what was escaped already.
func Clean(s string) string {
	s = strings.TrimSpace(s)
	return Tidy(unescape(unescape(s[:min(len(s), 16*MaxText)])), MaxText)
}

// Tidy copies at most limit characters of valid text, with white space folded.
func Tidy(s string, limit int) string {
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

// CutBefore splits s at the first of any of these characters.
func CutBefore(s, anyOf string) (before, rest string) {
	if i := strings.IndexAny(s, anyOf); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

// SetOf holds the words of a list.
func SetOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
