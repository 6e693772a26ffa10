package apptest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"shelfmap/internal/demoshop"
)

// Shop is a server whose pages a test sets. In a page's text, SHOP stands for its address.
type Shop struct {
	URL   string
	t     testing.TB
	mu    sync.Mutex
	pages map[string]http.HandlerFunc
	hits  map[string]int
}

// NewShop serves the pages, given as path, text. Any other path is a 404.
func NewShop(t testing.TB, pages ...string) *Shop {
	shop := &Shop{t: t, pages: map[string]http.HandlerFunc{}, hits: map[string]int{}}
	server := httptest.NewServer(http.HandlerFunc(shop.serve))
	t.Cleanup(server.Close)
	shop.URL = server.URL
	for i := 0; i < len(pages); i += 2 {
		shop.Set(pages[i], pages[i+1])
	}
	return shop
}

func (s *Shop) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.hits[r.URL.Path]++
	page := s.pages[r.URL.Path]
	s.mu.Unlock()
	if page == nil {
		page = http.NotFound
	}
	page(w, r)
}

// Handle serves a path with a handler.
func (s *Shop) Handle(path string, handler http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages[path] = handler
}

// Set serves a path with text.
func (s *Shop) Set(path, text string) {
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, strings.ReplaceAll(text, "SHOP", s.URL))
	})
}

// Fail answers a path with a status.
func (s *Shop) Fail(path string, status int) {
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// Hold keeps requests for a path waiting until release is called.
func (s *Shop) Hold(path string) (release func()) {
	released := make(chan struct{})
	s.mu.Lock()
	page := s.pages[path]
	s.mu.Unlock()
	s.Handle(path, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			page(w, r)
		case <-r.Context().Done():
		case <-s.t.Context().Done():
		}
	})
	return sync.OnceFunc(func() { close(released) })
}

// Hits counts the requests for a path, or for all paths when it is "".
func (s *Shop) Hits(path string) (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for hit, count := range s.hits {
		if path == "" || hit == path {
			n += count
		}
	}
	return n
}

// AwaitHit waits until a path has been asked for.
func (s *Shop) AwaitHit(path string) {
	s.t.Helper()
	Eventually(s.t, "a request for "+path, func() bool { return s.Hits(path) > 0 })
}

// URLs returns the shop's addresses for paths, as a listing's column has them.
func (s *Shop) URLs(paths ...string) []any {
	urls := []any{}
	for _, path := range paths {
		urls = append(urls, s.URL+path)
	}
	return urls
}

// URLSet is a sitemap of paths on the shop, or of whole addresses.
func URLSet(paths ...string) string { return listing("urlset", "url", paths) }

// Index is a sitemap index.
func Index(paths ...string) string { return listing("sitemapindex", "sitemap", paths) }

func listing(root, item string, paths []string) string {
	var xml strings.Builder
	for _, path := range paths {
		if strings.HasPrefix(path, "/") {
			path = "SHOP" + path
		}
		xml.WriteString("<" + item + "><loc>" + path + "</loc></" + item + ">")
	}
	return `<?xml version="1.0"?><` + root + ">" + xml.String() + "</" + root + ">"
}

// SampleShop serves the demo's shop, and returns it with its address.
func SampleShop(t testing.TB) (*demoshop.Shop, string) {
	shop := demoshop.New()
	server := httptest.NewServer(shop)
	t.Cleanup(server.Close)
	return shop, server.URL
}
