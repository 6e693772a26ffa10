package sitemap

import (
	"bytes"
	"html"
	"unicode/utf8"
)

// maxFieldBytes holds the longest address even if all of it is written as references.
const maxFieldBytes = 24 << 10

// field gathers the text of one element, up to a bound.
type field struct {
	text       []byte
	decoded    int // text[:decoded] is final; references in the rest are still to be decoded
	overflowed bool
}

func (f *field) reset() {
	f.text = f.text[:0]
	f.decoded, f.overflowed = 0, false
}

func (f *field) addText(text []byte) {
	for len(f.text) == 0 && len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	if room := maxFieldBytes - len(f.text); len(text) > room {
		f.overflowed = f.overflowed || len(bytes.TrimSpace(text[room:])) > 0
		text = text[:room]
	}
	f.text = append(f.text, text...)
}

// addLiteral adds text in which "&" means itself.
func (f *field) addLiteral(text []byte) {
	f.decode()
	f.addText(text)
	f.decoded = len(f.text)
}

func (f *field) value() []byte {
	if bytes.IndexByte(f.text, '&') >= 0 {
		f.decode()
	}
	return bytes.TrimSpace(f.text)
}

// decode works in place, since it takes no reference that is shorter than its meaning.
func (f *field) decode() {
	out, rest := f.text[:f.decoded], f.text[f.decoded:]
	for {
		at := bytes.IndexByte(rest, '&')
		if at < 0 {
			break
		}
		meaning, length := reference(rest[at:])
		out = append(append(out, rest[:at]...), meaning...)
		rest = rest[at+length:]
	}
	if len(out)+len(rest) != len(f.text) {
		f.text = f.text[:len(out)+copy(f.text[len(out):], rest)]
	}
	f.decoded = len(f.text)
}

// reference reads what follows an ampersand. Without a semicolon it is no
// reference, so the "&copy=1" of a query stays as it is.
func reference(text []byte) (meaning string, length int) {
	length = bytes.IndexByte(text[:min(len(text), 32)], ';') + 1
	if length == 0 || bytes.IndexByte(text[1:length], '&') >= 0 {
		return "&", 1
	}
	if string(text[:length]) == "&amp;" {
		return "&", length
	}
	meaning = html.UnescapeString(string(text[:length]))
	// Anything longer was unknown, or only began like a reference.
	if utf8.RuneCountInString(meaning) != 1 {
		return "&", 1
	}
	return meaning, length
}
