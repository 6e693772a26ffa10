package sitemap

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"unicode"
	"unicode/utf8"
)

const maxTitleBytes = 2048

// cleanAddress drops control characters, as a browser drops line breaks, and
// escapes bytes that are not UTF-8, so that the shop still receives them.
func cleanAddress(raw []byte) []byte {
	if isClean(raw) {
		return raw
	}
	cleaned := make([]byte, 0, len(raw))
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		switch {
		case r == utf8.RuneError && size == 1:
			cleaned = fmt.Appendf(cleaned, "%%%02X", raw[0])
		case r == '\n', r == '\r': // a wrapped line's indentation is no part of the address
			cleaned = bytes.TrimRight(cleaned, " ")
			size = len(raw) - len(bytes.TrimLeft(raw, " \t\r\n"))
		case !unicode.IsControl(r):
			cleaned = append(cleaned, raw[:size]...)
		}
		raw = raw[size:]
	}
	return bytes.TrimSpace(cleaned)
}

// cleanTitle gives one line of valid text.
func cleanTitle(raw []byte) []byte {
	if len(raw) > maxTitleBytes {
		raw = bytes.ToValidUTF8(raw[:maxTitleBytes], nil)
	}
	if isClean(raw) {
		return raw
	}
	printable := bytes.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, raw)
	return bytes.Join(bytes.Fields(printable), []byte(" "))
}

// isClean reports whether text is valid UTF-8 without control characters.
func isClean(text []byte) bool {
	const ones = 0x0101010101010101
	// Eight bytes at a time: a top bit turns up for any byte outside " " to "~".
	for len(text) >= 8 {
		word := binary.LittleEndian.Uint64(text)
		if (word|(word-ones*' ')|(word+ones))&(ones*0x80) != 0 {
			break
		}
		text = text[8:]
	}
	for _, c := range text {
		if c < ' ' || c > '~' {
			return utf8.Valid(text) && !bytes.ContainsFunc(text, unicode.IsControl)
		}
	}
	return true
}
