package product

import (
	"regexp"
	"strings"
)

// term reduces "https://schema.org/InStock" or "schema:InStock" to "instock".
func term(s string) string {
	s = strings.TrimRight(strings.TrimSpace(s), "/")
	return strings.ToLower(s[strings.LastIndexAny(s, "/:#")+1:])
}

// wordPattern matches any of the alternatives as whole words, in any script and case.
func wordPattern(alternatives string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:^|[^\pL\d])(?:` + alternatives + `)(?:$|[^\pL\d])`)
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
