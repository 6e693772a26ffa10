package robots

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"shelfmap/internal/reader/fetch"
)

func fetchFrom(t *testing.T, request Request, serve http.HandlerFunc) (Answer, error) {
	site := httptest.NewServer(serve)
	t.Cleanup(site.Close)
	request.Origin = site.URL
	policy := fetch.Policy{Endpoints: []netip.AddrPort{netip.MustParseAddrPort(site.Listener.Addr().String())}}
	return Fetch(t.Context(), fetch.NewClient(policy), request)
}

func TestFetchReadsRulesAndSitemaps(t *testing.T) {
	const rules = "User-agent: *\nDisallow: /cart\nSitemap: /map.xml\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(rules)
	require.NoError(t, err)
	for name, body := range map[string]string{
		"plain": rules, "marked": "\ufeff" + rules, "UTF-16": wide,
		"too long": rules + strings.Repeat("#\n", MaxBytes) + "Disallow: /\n",
	} {
		answer, err := fetchFrom(t, Request{}, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == Path {
				http.Redirect(w, r, "/moved.txt", http.StatusFound)
				return
			}
			_, _ = io.WriteString(w, body)
		})
		require.NoError(t, err, name)
		require.Len(t, answer.Redirects, 1, name)
		require.Equal(t, []string{"/map.xml"}, answer.File.Sitemaps, name)
		require.False(t, answer.File.Allows("/cart"), name)
		require.True(t, answer.File.Allows("/boot"), name)
	}
}

func TestFetchReadsAnErrorPageOnlyIfAsked(t *testing.T) {
	for asked, want := range map[bool]string{false: "", true: "Go away\n"} {
		answer, err := fetchFrom(t, Request{ReadErrorPage: asked}, func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "Go away", http.StatusForbidden)
		})
		require.NoError(t, err)
		require.Equal(t, http.StatusForbidden, answer.Response.Status)
		require.Equal(t, want, string(answer.Body))
		require.Nil(t, answer.File)
	}
}

func TestFetchGivesNoRulesFromHalfAFile(t *testing.T) {
	answer, err := fetchFrom(t, Request{}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "1000")
		_, _ = io.WriteString(w, "User-agent: *\n")
	})
	require.Error(t, err)
	require.Nil(t, answer.File)
}
