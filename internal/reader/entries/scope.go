package entries

import (
	"regexp"
	"strings"

	"shelfmap/internal/reader/weburl"
)

// Restriction keeps addresses that look like the scraper's own.
type Restriction string

const (
	RestrictNone       Restriction = "NONE"
	RestrictBasePath   Restriction = "BASE_PATH"
	RestrictSlashCount Restriction = "SLASH_COUNT"
)

// Scope is a restriction applied to one scraper's address.
type Scope struct {
	Restriction Restriction
	Shop        string
	// BasePath is decoded, and starts and ends with a slash.
	BasePath string
	// Depth is the number of non-empty path segments.
	Depth int
}

var fileExtension = regexp.MustCompile(`\.[A-Za-z][A-Za-z0-9]{0,4}$`)

// NewScope measures the scraper's address.
func NewScope(restriction Restriction, scraperURL string) Scope {
	segments := strings.FieldsFunc(weburl.Path(scraperURL), func(r rune) bool { return r == '/' })
	scope := Scope{Restriction: restriction, Shop: weburl.Shop(scraperURL), BasePath: "/", Depth: len(segments)}
	if len(segments) > 1 || len(segments) == 1 && fileExtension.MatchString(segments[0]) {
		segments = segments[:len(segments)-1]
	}
	for _, segment := range segments {
		scope.BasePath += decoded(segment) + "/"
	}
	return scope
}

func (s Scope) restricts() bool {
	return s.Restriction == RestrictBasePath || s.Restriction == RestrictSlashCount
}

func (s Scope) keeps(addr string) bool {
	path := weburl.Path(addr)
	if s.Restriction == RestrictSlashCount {
		return depth(path) == s.Depth && weburl.OnShop(addr, s.Shop)
	}
	rest, under := strings.CutPrefix(decoded(path), s.BasePath[:len(s.BasePath)-1])
	return under && (rest == "" || rest[0] == '/') && weburl.OnShop(addr, s.Shop)
}

func depth(path string) (segments int) {
	for i := range len(path) {
		if path[i] != '/' && (i == 0 || path[i-1] == '/') {
			segments++
		}
	}
	return segments
}
