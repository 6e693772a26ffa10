package htmldoc

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

var charsetTag = regexp.MustCompile(`(?i)<meta\s[^<>]*charset\s*=[^<>]*>`)

// decode gives the page in UTF-8.
func decode(page Page) []byte {
	encoding, name, certain := charset.DetermineEncoding(page.Body, page.ContentType)
	if (name == "utf-8" || !certain) && utf8.Valid(page.Body) {
		return page.Body
	}
	if !certain {
		// The library looks at one kilobyte, so it is shown the declaration, or else the first whole letters beyond ASCII.
		letters := bytes.TrimLeftFunc(bytes.ToValidUTF8(page.Body, nil), func(r rune) bool { return r < utf8.RuneSelf })
		encoding, _, _ = charset.DetermineEncoding(append(bytes.Clone(charsetTag.Find(page.Body)), letters...), "")
	}
	text, _ := encoding.NewDecoder().Bytes(page.Body) // It replaces bad bytes, and never fails.
	return text
}
