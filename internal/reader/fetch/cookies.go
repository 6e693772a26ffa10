package fetch

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"sync"

	"golang.org/x/net/publicsuffix"
)

const (
	maxCookies     = 50
	maxCookieBytes = 4096
)

// Jar holds the cookies that redirects set, since some shops let no visitor
// in without them. Its zero value is empty, and it is safe for concurrent use.
// It must never be shared between accounts.
type Jar struct {
	mu      sync.Mutex
	cookies *cookiejar.Jar // nil until there is one
	known   map[cookieID]bool
}

// cookieID tells a cookie that replaces another from one that takes more room.
type cookieID struct{ host, domain, path, name string }

func (j *Jar) keep(from *url.URL, cookies []*http.Cookie) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, cookie := range cookies {
		id := cookieID{from.Host, cookie.Domain, cookie.Path, cookie.Name}
		if !path.IsAbs(id.path) {
			id.path, _ = path.Split(from.Path)
		}
		if len(cookie.Raw) > maxCookieBytes || len(j.known) == maxCookies && !j.known[id] {
			continue
		}
		if j.cookies == nil {
			j.cookies, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
			j.known = map[cookieID]bool{}
		}
		j.known[id] = true
		j.cookies.SetCookies(from, []*http.Cookie{cookie})
	}
}

// addTo returns the request with the cookies that are due to its address.
func (j *Jar) addTo(request *http.Request) *http.Request {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.cookies == nil {
		return request
	}
	request = request.Clone(request.Context())
	for _, cookie := range j.cookies.Cookies(request.URL) {
		request.AddCookie(cookie)
	}
	return request
}
