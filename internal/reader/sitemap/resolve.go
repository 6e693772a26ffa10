package sitemap

import (
	"net/url"
	"regexp"
	"strings"

	"shelfmap/internal/reader/weburl"
)

var schemeStart = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

// resolver makes the addresses in one file absolute.
type resolver struct {
	base         *url.URL // nil if the file's own address is unknown
	origin, shop string
	lastOrigin   string // with its slash; spares checking the same host for every entry
}

func newResolver(fileURL string) resolver {
	base, err := weburl.ForRequest(fileURL)
	if err != nil || base.Host == "" {
		return resolver{}
	}
	return resolver{base: base, origin: base.Scheme + "://" + base.Host, shop: weburl.Shop(fileURL)}
}

// resolve returns "" for what is no usable address. An absolute one keeps the
// shop's own spelling.
func (r *resolver) resolve(written string) string {
	addr := written
	if !r.isAbsolute(addr) {
		if addr = r.complete(written); !r.isAbsolute(addr) {
			return ""
		}
	}
	if weburl.TooLong(addr) {
		return ""
	}
	return addr
}

func (r *resolver) isAbsolute(addr string) bool {
	if r.lastOrigin != "" && strings.HasPrefix(addr, r.lastOrigin) {
		return true
	}
	if weburl.Shop(addr) == "" {
		return false
	}
	host := strings.Index(addr, "//") + len("//")
	if slash := strings.IndexByte(addr[host:], '/'); slash >= 0 {
		r.lastOrigin = addr[:host+slash+1]
	}
	return true
}

func (r *resolver) complete(written string) string {
	switch {
	case r.base == nil, written == "":
		return ""
	case strings.HasPrefix(written, "//"):
		return r.base.Scheme + ":" + written
	case written[0] == '/' && !strings.Contains(written, "/."):
		return r.origin + written
	case strings.HasPrefix(written, "www."), weburl.OnShop(r.base.Scheme+"://"+written, r.shop):
		return r.base.Scheme + "://" + written // only the scheme is missing
	case schemeStart.MatchString(written), !looksLikePath(written):
		return ""
	}
	reference, err := weburl.ForRequest(written)
	if err != nil {
		return ""
	}
	return r.base.ResolveReference(reference).String()
}

// looksLikePath turns away prose, template marks and entities that were not expanded.
func looksLikePath(written string) bool {
	return !strings.ContainsAny(written[:1], `&#{<"'$`) &&
		(strings.ContainsAny(written, "/.") || !strings.Contains(written, " "))
}
