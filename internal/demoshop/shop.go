// Package demoshop serves made-up shops: a small one to try Shelfmap on and to
// test against, and generated large ones for benchmarks.
package demoshop

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
)

// Shop is the sample shop, Fernwick & Vale. It takes its own address from each
// request's Host.
type Shop struct {
	meter
	routes   http.Handler
	products atomic.Pointer[[]Product]
}

// New returns the shop with its usual 300 products, the same every time.
func New() *Shop {
	s := new(Shop)
	s.SetProducts(catalogue())
	mux := http.NewServeMux()
	mux.HandleFunc("GET /robots.txt", func(w http.ResponseWriter, r *http.Request) {
		send(w, plainText, robots(baseOf(r)))
	})
	mux.HandleFunc("GET /sitemap.xml", s.serveIndex)
	for _, file := range sitemapFiles {
		mux.HandleFunc("GET "+file.path, func(w http.ResponseWriter, r *http.Request) {
			sitemapBody(file.path, baseOf(r), slices.Values(file.entries(s.current()))).ServeHTTP(w, r)
		})
	}
	mux.HandleFunc("GET /{$}", s.serveHome)
	mux.HandleFunc("GET /category/{slug}", s.serveCategory)
	mux.HandleFunc("GET /media/{file}", s.servePicture)
	mux.HandleFunc("GET /", s.serveProduct) // A test may give a product any path.
	for _, page := range slices.Concat(infoPages, blogPosts, privatePages) {
		mux.HandleFunc("GET "+page.Path, func(w http.ResponseWriter, r *http.Request) {
			s.render(w, r, http.StatusOK, "article", page.Title, page)
		})
	}
	s.routes = s.measure(mux)
	return s
}

func (s *Shop) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// Products returns a copy of what the shop sells.
func (s *Shop) Products() []Product { return slices.Clone(s.current()) }

// SetProducts replaces what the shop sells. It is safe while serving.
func (s *Shop) SetProducts(products []Product) {
	products = slices.Clone(products)
	s.products.Store(&products)
}

// Addresses is how many pages the sitemaps list.
func (s *Shop) Addresses() int {
	products, total := s.current(), 0
	for _, file := range sitemapFiles {
		total += len(file.entries(products))
	}
	return total
}

// SitemapFiles counts robots.txt, the index and its children.
func (s *Shop) SitemapFiles() int { return 2 + len(sitemapFiles) }

func (s *Shop) current() []Product { return *s.products.Load() }

func baseOf(r *http.Request) string {
	if r.TLS != nil {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func robots(base string) string {
	return fmt.Sprintf("User-agent: *\nDisallow: /cart\nDisallow: /account\n\nSitemap: %s/sitemap.xml\n", base)
}

const (
	plainText = "text/plain; charset=utf-8"
	htmlText  = "text/html; charset=utf-8"
)

func send(w http.ResponseWriter, contentType string, parts ...string) {
	w.Header().Set("Content-Type", contentType)
	for _, part := range parts {
		_, _ = io.WriteString(w, part) // A visitor may leave early.
	}
}
