package urlgroup

import (
	"net/url"
	"strings"
)

const digits = "0123456789"

// shape is the form of an address's path.
type shape uint8

const (
	anyShape     shape = iota
	home               // /
	flat               // /red-boot/
	nested             // /shoes/red-boot
	document           // /red-boot.html
	numbered           // /12-shoes
	numberedPage       // /shoes/12-red-boot.html
	coded              // /Red-Boot/SW10012, /red-boot/25589.html
	dated              // /2026/03/spring
)

func cut(addr string) (host, path, query string) {
	_, rest, _ := strings.Cut(addr, "://")
	rest, query, _ = strings.Cut(rest, "?")
	host, path, _ = strings.Cut(rest, "/")
	return host, strings.Trim(path, "/"), query
}

func plain(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		text = decoded
	}
	return strings.ToLower(text)
}

// route is an address taken apart. Its section is the first folder after the language.
type route struct{ host, language, section, folders, leaf string }

func routeOf(addr string) (r route) {
	var path string
	r.host, path, _ = cut(addr)
	rest := path
	for range 2 {
		first, after, _ := strings.Cut(rest, "/")
		if len(first) > 5 || !isLanguage(strings.ToLower(first)) {
			break
		}
		r.language, rest = strings.TrimSuffix(path[:len(path)-len(after)], "/"), after
	}
	slash := strings.LastIndexByte(rest, '/')
	r.folders, r.leaf = rest[:max(slash, 0)], rest[slash+1:]
	r.section, _, _ = strings.Cut(r.folders, "/")
	return r
}

// named finds the folder that says what the page is. A product folder counts at any depth, except inside a blog.
func (r route) named() (word string, kind Kind) {
	word = plain(r.section)
	if kind = kindOfSection(word); kind == Blog || kind == Products || r.folders == r.section {
		return word, kind
	}
	last := plain(r.folders[strings.LastIndexByte(r.folders, '/')+1:])
	if inner := kindOfWord[last]; inner == Products || inner == Blog && kind == "" {
		return last, inner
	}
	return word, kind
}

func (r route) shape() shape {
	name, isDocument := strings.CutSuffix(r.leaf, ".html")
	if !isDocument {
		name, isDocument = strings.CutSuffix(name, ".htm")
	}
	afterNumber := strings.TrimLeft(name, digits)
	isNumbered := len(afterNumber) < len(name) && strings.HasPrefix(afterNumber, "-")
	switch {
	case r.leaf == "":
		return home
	case isYear(r.section):
		return dated
	case r.folders != "" && isCode(name):
		return coded
	case isNumbered && isDocument && r.folders != "":
		return numberedPage
	case isDocument:
		return document
	case isNumbered && r.folders == "":
		return numbered
	case r.folders == "":
		return flat
	}
	return nested
}

func isYear(segment string) bool {
	return len(segment) == 4 && segment >= "1990" && segment < "2100" && strings.Trim(segment, digits) == ""
}

// isCode tells an article number, such as SW10012.1, from a name with a number in it.
func isCode(name string) bool {
	var figures, lower int
	for i := range len(name) {
		switch c := name[i]; {
		case '0' <= c && c <= '9':
			figures++
		case 'a' <= c && c <= 'z':
			lower++
		case c == '%' || c >= 0x80:
			return false
		}
	}
	return figures >= 3 && (lower <= 2 || len(name) == 32 && strings.Trim(name, digits+"abcdef") == "")
}
