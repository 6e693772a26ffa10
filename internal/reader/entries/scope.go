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

// scopeMatcher tests one address after another. Neighbours mostly share their scheme and host, so it judges those once.
type scopeMatcher struct {
	Scope
	// origin is the last address up to and with its path's first slash, and onShop the verdict on it.
	origin string
	onShop bool
}

func (m *scopeMatcher) keeps(addr string) bool {
	if m.origin == "" || !strings.HasPrefix(addr, m.origin) {
		m.origin, m.onShop = originOf(addr), weburl.OnShop(addr, m.Shop)
	}
	if !m.onShop || m.origin == "" {
		return m.onShop && m.keepsPath("")
	}
	path := addr[len(m.origin)-1:]
	for _, mark := range []byte("#?") {
		if end := strings.IndexByte(path, mark); end >= 0 {
			path = path[:end]
		}
	}
	return m.keepsPath(path)
}

// originOf is "" for an address with no path.
func originOf(addr string) string {
	if weburl.Path(addr) == "" {
		return ""
	}
	host := strings.Index(addr, "://") + len("://")
	return addr[:host+strings.IndexByte(addr[host:], '/')+1]
}

func (s *Scope) keepsPath(path string) bool {
	if s.Restriction == RestrictSlashCount {
		return depth(path) == s.Depth
	}
	rest, under := strings.CutPrefix(decoded(path), s.BasePath[:len(s.BasePath)-1])
	return under && (rest == "" || rest[0] == '/')
}

func depth(path string) (segments int) {
	if !strings.Contains(path, "//") {
		return strings.Count(strings.TrimSuffix(path, "/"), "/")
	}
	for range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		segments++
	}
	return segments
}
