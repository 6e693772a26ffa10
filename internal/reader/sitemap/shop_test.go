package sitemap

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/fetch"
)

// files maps a path and query to a body or a handler; "*" answers all others.
// In a body, "@@" stands for the shop's own origin.
type files map[string]any

type testShop struct {
	*httptest.Server
	files files

	mu                    sync.Mutex
	hits                  map[string]int
	total, open, mostOpen int
}

func newShop(t testing.TB, served files) *testShop {
	shop := &testShop{files: served, hits: map[string]int{}}
	shop.Server = httptest.NewServer(shop)
	t.Cleanup(shop.Close)
	return shop
}

func (s *testShop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.hits[r.RequestURI]++
	s.total, s.open, s.mostOpen = s.total+1, s.open+1, max(s.mostOpen, s.open+1)
	s.mu.Unlock()
	defer func() { s.mu.Lock(); s.open--; s.mu.Unlock() }()
	file, ok := s.files[r.RequestURI]
	if !ok {
		file = s.files["*"]
	}
	switch file := file.(type) {
	case string:
		_, _ = io.WriteString(w, strings.ReplaceAll(file, "@@", "http://"+r.Host))
	case []byte:
		_, _ = w.Write(file)
	case http.Handler:
		file.ServeHTTP(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *testShop) client(others ...*testShop) *fetch.Client {
	var policy fetch.Policy
	for _, shop := range append(others, s) {
		policy.Endpoints = append(policy.Endpoints, netip.MustParseAddrPort(shop.Listener.Addr().String()))
	}
	return fetch.NewClient(policy)
}

func (s *testShop) request() Request {
	start, _ := url.Parse(s.URL + "/shoes/red-boot?size=9")
	return Request{Start: start, Budget: -1}
}

// walked is a result with its entries, and their addresses less the shop's origin.
type walked struct {
	Result
	entries []Entry
	paths   []string
}

func (s *testShop) walk(t *testing.T, limits Limits) walked {
	request := s.request()
	request.Limits = limits
	return s.run(t.Context(), t, NewWalker(s.client(), 1), request)
}

func (s *testShop) run(ctx context.Context, t *testing.T, walker *Walker, request Request) (got walked) {
	request.Emit = func(_ string, entries []Entry) error {
		got.entries = append(got.entries, entries...)
		for _, entry := range entries {
			got.paths = append(got.paths, strings.TrimPrefix(entry.URL, s.URL))
		}
		return nil
	}
	var err error
	got.Result, err = walker.Walk(ctx, request)
	require.NoError(t, err)
	require.Len(t, got.entries, got.Addresses)
	return got
}

func list(root, entry string, locs []string) string {
	var text strings.Builder
	for _, loc := range locs {
		fmt.Fprintf(&text, "<%s><loc>%s</loc></%[1]s>\n", entry, loc)
	}
	return fmt.Sprintf("<%s>%s</%[1]s>", root, &text)
}

func urlset(locs ...string) string { return list("urlset", "url", locs) }
func index(locs ...string) string  { return list("sitemapindex", "sitemap", locs) }

func numbered(prefix string, count int) []string {
	paths := make([]string, count)
	for i := range paths {
		paths[i] = fmt.Sprint(prefix, i)
	}
	return paths
}

func gzipped[T string | []byte](body T) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(body))
	_ = w.Close()
	return packed.Bytes()
}

func zipped[T string | []byte](members ...T) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i, member := range members {
		w, _ := archive.Create(fmt.Sprint("file", i))
		_, _ = w.Write([]byte(member))
	}
	_ = archive.Close()
	return packed.Bytes()
}

func status(code int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(code)
		_, _ = io.WriteString(w, body)
	}
}

func redirect(to string) http.Handler { return http.RedirectHandler(to, http.StatusFound) }

// stall sends start and then nothing until the client leaves.
func stall(start string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, start)
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}
}

func drop(start string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if start != "" {
			_, _ = io.WriteString(w, start)
			_ = http.NewResponseController(w).Flush()
		}
		panic(http.ErrAbortHandler)
	}
}

func endless(start, repeated string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		_, err := io.WriteString(w, start)
		for block := strings.Repeat(repeated, 1000); err == nil; {
			_, err = io.WriteString(w, block)
		}
	}
}

// inTurn answers with each handler once, and then keeps to the last.
func inTurn(handlers ...http.Handler) http.HandlerFunc {
	var mu sync.Mutex
	return func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		next := handlers[0]
		handlers = handlers[min(1, len(handlers)-1):]
		mu.Unlock()
		next.ServeHTTP(w, r)
	}
}
