package weburl

import (
	"net/url"
	"strings"
)

const upperHex = "0123456789ABCDEF"

// reserved bytes mean one thing raw and another percent-encoded.
var reserved = byteSet(":/?#@$&+,;=%*")

// AppendUnescaped appends the one spelling of a path and query, for comparing:
// escapes are decoded, except that those of reserved bytes stay, in upper case.
func AppendUnescaped(dst []byte, s string) []byte {
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c != '%' {
			dst = append(dst, c)
			continue
		}
		if isEscape(s[i:]) {
			c = HexValue(s[i+1])<<4 | HexValue(s[i+2])
			i += 2
		}
		if reserved[c] {
			dst = appendEscape(dst, c)
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

// ForRequest parses an address, or a relative one, as a shop wrote it. It
// escapes only what cannot be sent raw, as a browser does, so that the shop
// receives what it expects.
func ForRequest(addr string) (*url.URL, error) {
	scheme, _, rest := split(addr)
	if strings.HasPrefix(addr, "//") {
		_, _, rest = split("http:" + addr)
	} else if scheme == "" {
		rest = addr
	}
	escaped := []byte(addr[:len(addr)-len(rest)])
	rest, _, _ = strings.Cut(rest, "#")
	for i := range len(rest) {
		if c := rest[i]; c <= ' ' || c >= 0x7f || strings.IndexByte("\"<>`", c) >= 0 {
			escaped = appendEscape(escaped, c)
		} else {
			escaped = append(escaped, c)
		}
	}
	return url.Parse(escapeStrayPercents(string(escaped)))
}

var tabsAndNewlines = strings.NewReplacer("\t", "", "\r", "", "\n", "")

// Resolve finds where a redirect from base leads. Like a browser, it ignores
// line breaks and outer spaces, and takes a backslash before the query as a slash.
func Resolve(base *url.URL, written string) (*url.URL, error) {
	written = tabsAndNewlines.Replace(strings.Trim(written, " \t\r\n"))
	path, _, _ := strings.Cut(written, "?")
	reference, err := ForRequest(strings.ReplaceAll(path, `\`, "/") + written[len(path):])
	if err != nil {
		return nil, err
	}
	return base.ResolveReference(reference), nil
}

// escapeStrayPercents mends a path such as "/100%-cotton", which url.Parse refuses.
func escapeStrayPercents(addr string) string {
	path, _, _ := strings.Cut(addr, "?")
	var mended strings.Builder
	for i := range len(path) {
		mended.WriteByte(path[i])
		if path[i] == '%' && !isEscape(path[i:]) {
			mended.WriteString("25")
		}
	}
	return mended.String() + addr[len(path):]
}

func appendEscape(dst []byte, c byte) []byte {
	return append(dst, '%', upperHex[c>>4], upperHex[c&15])
}

func isEscape(s string) bool {
	return len(s) >= 3 && HexValue(s[1]) < 16 && HexValue(s[2]) < 16
}

// HexValue is 16 for a byte that is no hex digit.
func HexValue(c byte) byte {
	switch lower := c | 0x20; {
	case c >= '0' && c <= '9':
		return c - '0'
	case lower >= 'a' && lower <= 'f':
		return lower - 'a' + 10
	}
	return 16
}
