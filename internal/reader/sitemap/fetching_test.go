package sitemap

import (
	"crypto/x509"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/fetch"
)

// The real waits are tested through a whole server, in internal/testing/acceptance.
func init() { firstBackoff = 20 * time.Millisecond }

func TestAShopThatWantsACookieIsWalked(t *testing.T) {
	admit := func(w http.ResponseWriter) { w.Header().Set("Set-Cookie", "seen=1; Path=/") }
	for name, gate := range map[string]http.HandlerFunc{
		"same address": func(w http.ResponseWriter, r *http.Request) { admit(w); redirect(r.RequestURI).ServeHTTP(w, r) },
		"reload": func(w http.ResponseWriter, r *http.Request) {
			admit(w)
			status(200, `<html><meta http-equiv="refresh" content="0">`)(w, r)
		},
		"round trip": func(w http.ResponseWriter, r *http.Request) {
			to := "/gate?back=" + r.URL.Path
			if r.URL.Path == "/gate" {
				admit(w)
				to = r.FormValue("back")
			}
			redirect(to).ServeHTTP(w, r)
		},
	} {
		for _, robotsIsOpen := range []bool{false, true} {
			inside := newShop(t, files{"/robots.txt": "Sitemap: /a\nSitemap: /b", "/a": urlset("/1"), "/b": urlset("/2")})
			var strangers atomic.Int32
			shop := newShop(t, files{"*": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if len(r.Cookies()) == 0 && r.URL.Path == "/robots.txt" {
					strangers.Add(1)
				}
				if r.URL.Path != "/gate" && (len(r.Cookies()) > 0 || robotsIsOpen && r.URL.Path == "/robots.txt") {
					inside.ServeHTTP(w, r)
				} else {
					gate(w, r)
				}
			})})
			walker := NewWalker(shop.client(), 1)
			for range 2 {
				got := shop.run(t.Context(), t, walker, shop.request())
				assert.Equal(t, []any{[]string{"/1", "/2"}, 3, 0}, []any{got.paths, got.Billable, got.Failed}, name)
			}
			assert.EqualValues(t, 2, strangers.Load(), "%s: each walk starts without cookies", name)
		}
	}
}

func TestRefreshesAndUntidyRedirectsLeadToFiles(t *testing.T) {
	refresh := func(to string) string { return `<html><meta http-equiv="refresh" content="0; url=` + to + `">` }
	shop := newShop(t, files{
		"/robots.txt": refresh("/rules"), "/rules": "Sitemap: /packed\nSitemap: /untidy\nSitemap: /loop",
		"/packed": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(gzipped(refresh("/a")))
		}),
		"/untidy": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/50%-off?part=a b")
			w.WriteHeader(http.StatusFound)
		}),
		"/a": urlset("/1"), "/50%25-off?part=a%20b": urlset("/2"), "/loop": refresh("/loop"),
	})
	got := shop.walk(t, Limits{})
	assert.Equal(t, []any{[]string{"/1", "/2"}, 3, 1}, []any{got.paths, got.Billable, got.Failed})
	assert.Contains(t, got.Files[3].Failure, "redirects too many times")
	assert.Equal(t, 1+maxRedirects, shop.hits["/loop"])
}

func TestAResetHTTP2StreamIsAskedForAgain(t *testing.T) {
	shop := &testShop{hits: map[string]int{}, files: files{
		"/robots.txt": inTurn(drop(""), drop("Sitemap"), status(200, "Sitemap: /a")),
		"/a":          inTurn(drop(""), drop("<urlset>"), status(200, urlset("/1"))),
	}}
	shop.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, 2, r.ProtoMajor)
		shop.ServeHTTP(w, r)
	}))
	shop.EnableHTTP2 = true
	shop.StartTLS()
	defer shop.Close()
	policy := fetch.Policy{Endpoints: []netip.AddrPort{netip.MustParseAddrPort(shop.Listener.Addr().String())}, Roots: x509.NewCertPool()}
	policy.Roots.AddCert(shop.Certificate())
	got := shop.run(t.Context(), t, NewWalker(fetch.NewClient(policy), 1), shop.request())
	assert.Equal(t, []any{[]string{"/1"}, 2, 0}, []any{got.paths, got.Billable, got.Partial})
}

func TestAShopThatRestartsDuringAWalkIsWaitedFor(t *testing.T) {
	shop := newShop(t, files{"/robots.txt": "Sitemap: /a", "/a": urlset("/1")})
	request, restarted := shop.request(), make(chan *http.Server, 1)
	request.Progress = func(progress Progress) {
		if progress != (Progress{Files: 1}) {
			return
		}
		shop.Close()
		time.AfterFunc(2*firstBackoff, func() {
			server := &http.Server{Handler: shop}
			restarted <- server
			origin, _ := url.Parse(shop.URL)
			if listener, err := net.Listen("tcp", origin.Host); assert.NoError(t, err) {
				_ = server.Serve(listener)
			}
		})
	}
	got := shop.run(t.Context(), t, NewWalker(shop.client(), 1), request)
	require.NoError(t, (<-restarted).Close())
	assert.Equal(t, []string{"/1"}, got.paths)
}
