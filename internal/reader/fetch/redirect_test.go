package fetch

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func bodyAt(t testing.TB, client *Client, request Request) string {
	response, err := client.Do(t.Context(), request)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return string(body)
}

func TestLocationsAreReadAsABrowserReadsThem(t *testing.T) {
	server, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/shop/old" {
			w.Header().Set("Location", r.FormValue("to"))
			w.WriteHeader(http.StatusFound)
		}
		fmt.Fprint(w, r.RequestURI)
	})
	client, old := clientFor(server), server.URL+"/shop/old?to="
	for location, want := range map[string]string{
		"/p?colour=dark blue":                      "/p?colour=dark%20blue",
		"/sale/50%-off":                            "/sale/50%25-off",
		"grün?q=é#100%":                            "/shop/gr%C3%BCn?q=%C3%A9",
		"/gr\xfcn":                                 "/gr%FCn",
		"/p?back=http://a.example/b c":             "/p?back=http://a.example/b%20c",
		"..\\a\\b\tc?d=\\":                         `/a/bc?d=\`,
		server.URL + "/a%2Fb c":                    "/a%2Fb%20c",
		server.URL[len("http:"):] + "/5%?size=X L": "/5%25?size=X%20L",
	} {
		assert.Equal(t, want, bodyAt(t, client, Request{URL: old + url.QueryEscape(location)}), location)
	}
	for _, location := range []string{"mailto:a@shop.example", "http://[/"} {
		_, err := client.Get(t.Context(), old+url.QueryEscape(location))
		assert.ErrorIs(t, err, ErrBadAddress, location)
	}
}

func TestCookiesLastOneRequestUnlessAJarIsShared(t *testing.T) {
	server, hits := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if len(r.Cookies()) == 0 {
			w.Header().Set("Set-Cookie", "seen=1")
			http.Redirect(w, r, r.RequestURI, http.StatusFound)
			return
		}
		w.Header().Set("Set-Cookie", "currency=CHF")
		fmt.Fprint(w, r.Header.Get("Cookie"))
	})
	client, shared := clientFor(server), &Jar{}
	for i, jar := range []*Jar{nil, nil, shared, shared} {
		assert.Equal(t, "seen=1", bodyAt(t, client, Request{URL: server.URL, Jar: jar}))
		assert.EqualValues(t, []int{2, 1}[i/3], hits.Swap(0))
	}
}

func TestAJarIsBoundedAndKeepsShopsApart(t *testing.T) {
	var jar Jar
	set := func(line string) {
		cookie, err := http.ParseSetCookie(line)
		require.NoError(t, err)
		jar.keep(&url.URL{Scheme: "https", Host: "www.shop.co.uk", Path: "/"}, []*http.Cookie{cookie})
	}
	sentTo := func(addr string) []*http.Cookie {
		return jar.addTo(httptest.NewRequest(http.MethodGet, addr, nil)).Cookies()
	}
	set("wide=1; Domain=co.uk")
	set("own=1; Domain=shop.co.uk")
	set("huge=" + strings.Repeat("x", maxCookieBytes))
	assert.Empty(t, sentTo("https://other.co.uk/"))
	assert.Len(t, sentTo("https://www.shop.co.uk/"), 1)
	for i := range 2 * maxCookies {
		set(fmt.Sprintf("c%d=1", i))
	}
	set("own=2; Domain=shop.co.uk")
	assert.LessOrEqual(t, len(sentTo("https://www.shop.co.uk/")), maxCookies)
	assert.Equal(t, "2", sentTo("https://shop.co.uk/")[0].Value)
}

func TestOnlyAPageThatIsNothingButARefreshIsFollowed(t *testing.T) {
	meta := func(content string) string { return `<meta http-equiv="refresh" content="` + content + `">` }
	now := meta("0; url=/new")
	for page, followed := range map[string]bool{
		now: true,
		`<META CONTENT="0;URL='/new'" HTTP-EQUIV=Refresh>`:                              true,
		meta(" 0.5 , ../new ") + "<script>$(" + strings.Repeat("x", 900) + ")</script>": true,
		meta("5;url = /new") + "<p>We have moved. <a href=/new>Go on</a>":               true,
		`<base href="/">` + meta("0;new"):                                               true,

		meta("1800; url=/new") + "<h1>Boot</h1>":       false,
		"<noscript>" + now + "</noscript>":             false,
		"<!--" + now + "-->":                           false,
		"<script>write('" + now + "')</script>":        false,
		now + "<h1>Boot</h1> 35 €":                     false,
		now + `<script type="application/ld+json">{}`:  false,
		now + strings.Repeat("<p>A long story.", 50):   false,
		now + strings.Repeat("<br>", maxSignpostBytes): false,
		now + "<title>Just a moment...</title>":        false,
		meta("0"):                                      false,
		meta("soon; url=/new"):                         false,
		meta("0; url=javascript:go()"):                 false,
	} {
		server, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			if r.URL.Path == "/new" {
				fmt.Fprint(w, "arrived")
			} else {
				fmt.Fprint(w, page)
			}
		})
		want := page
		if followed {
			want = "arrived"
		}
		assert.Equal(t, want, bodyAt(t, clientFor(server), Request{URL: server.URL + "/shop/old"}), "%.100s", page)
	}
}

func TestARefreshIsHeldToTheRulesOfARedirect(t *testing.T) {
	hidden, hiddenHits := serve(t, http.NotFound)
	server, hits := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Refresh", "0; url="+map[string]string{"/out": hidden.URL, "/loop": "/loop"}[r.URL.Path])
		fmt.Fprint(w, "<html>Moved")
	})
	client := clientFor(server)
	_, err := client.Get(t.Context(), server.URL+"/loop")
	require.ErrorIs(t, err, ErrTooManyRedirects)
	assert.EqualValues(t, 1+maxRedirects, hits.Load())

	_, err = client.Get(t.Context(), server.URL+"/out")
	require.ErrorIs(t, err, ErrForbiddenAddress)
	assert.Zero(t, hiddenHits.Load())

	assert.Equal(t, "<html>Moved", bodyAt(t, client, Request{Method: http.MethodPost, URL: server.URL + "/loop"}), "a webhook's answer is left alone")
}

func BenchmarkPageOf100KB(b *testing.B) {
	page := []byte("<html>" + strings.Repeat("<p>A boot", 100<<10/9))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) }))
	defer server.Close()
	client := clientFor(server)
	for b.Loop() {
		response, err := client.Get(b.Context(), server.URL)
		require.NoError(b, err)
		_, _ = io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
	}
}
