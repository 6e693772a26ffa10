package acceptance

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/handlers/door"
	"shelfmap/internal/testing/apptest"
	"shelfmap/web"
)

func TestThePortalWorksBehindTLSWithSecureCookies(t *testing.T) {
	t.Parallel()
	for _, passesHost := range []bool{true, false} {
		proxy := httptest.NewUnstartedServer(nil)
		app := apptest.Start(t, "--public-url=https://"+proxy.Listener.Addr().String(), "--trusted-proxy=127.0.0.1/32")
		proxy.Config.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(&url.URL{Scheme: "http", Host: app.Address})
			r.SetXForwarded()
			if passesHost {
				r.Out.Host = r.In.Host
			}
		}}
		proxy.StartTLS()
		t.Cleanup(proxy.Close)

		visitor, account := app.Visitor(), app.Account("1")
		visitor.HTTP.Transport = proxy.Client().Transport
		visitor.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
		link, found := strings.CutPrefix(account.SetupURL, proxy.URL)
		require.True(t, found, account.SetupURL)
		cookies := visitor.Get(link).Header.Values("Set-Cookie")
		form := url.Values{"_csrf": {visitor.Token()}, "password": {apptest.Password}}.Encode()
		require.Equal(t, 403, visitor.PostRaw(link, form, "Origin", "https://other.example", "X-Forwarded-Host", "other.example").Status)
		signedIn := visitor.PostRaw(link, form, "Origin", proxy.URL)
		require.Equal(t, "/scrapers", signedIn.Header.Get("Location"))
		cookies = append(cookies, signedIn.Header.Values("Set-Cookie")...)
		require.Contains(t, strings.Join(cookies, " "), "shelfmap_session=")
		for _, line := range cookies {
			cookie, err := http.ParseSetCookie(line)
			require.NoError(t, err)
			require.True(t, cookie.Secure && cookie.HttpOnly, line)
		}
		require.Equal(t, 200, visitor.Get("/wallet").Status)
	}
}

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	t.Parallel()
	const site = "https://tools.example"
	for _, test := range []struct{ trusted, forwardedFor, client string }{
		{"10.0.0.0/8", "203.0.113.5", "127.0.0.1"},
		{"127.0.0.1/32", "", "127.0.0.1"},
		{"127.0.0.1/32", "nonsense", "127.0.0.1"},
		{"127.0.0.1/32", "198.51.100.1, 203.0.113.5", "203.0.113.5"},
		{"127.0.0.1/32,10.0.0.0/8", "198.51.100.1, 203.0.113.5:4711, 10.1.2.3", "203.0.113.5"},
		{"127.0.0.1/32", "2001:db8:0:7::1", "2001:db8:0:7::/64"},
	} {
		app := apptest.Start(t, "--trusted-proxy="+test.trusted, "--allow-origin="+site)
		app.Client("").Send("POST", "/v1/extract-urls", object{"domain": smallShop(t).URL}, "Origin", site, "X-Forwarded-For", test.forwardedFor).Object()
		require.Equal(t, 1, app.Count("SELECT count(*) FROM quotas WHERE caller = ?", "visitor "+test.client), test)
		app.Close()
	}
}

func TestOneClientsGuessesLockNobodyElseOut(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, "--trusted-proxy=127.0.0.1/32")
	account := app.Account("0")
	account.SignIn()
	signIn := func(from, password string) int {
		visitor := app.Visitor()
		form := url.Values{"_csrf": {visitor.Token()}, "email": {account.Email}, "password": {password}}
		return visitor.PostRaw("/sign-in", form.Encode(), "X-Forwarded-For", from).Status
	}
	for guess := range 10 {
		require.Equal(t, 422, signIn(fmt.Sprintf("198.51.100.%d, 203.0.113.5", guess), "wrong"))
	}
	require.Equal(t, 429, signIn("203.0.113.5", apptest.Password))
	require.Equal(t, 200, signIn("203.0.113.6", apptest.Password))
}

func TestOperatingFlagsThatCannotWorkAreRefused(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--role=web": "--database-url",
		"--role=worker --database-url=postgres:///shelfmap": "--public-url",
		"--demo --trusted-proxy=127.0.0.1/32":               "--trusted-proxy",
		"--log-level=loud":                                  "--log-level",
	} {
		_, err := web.ParseSettings(append([]string{"--database-url="}, strings.Fields(flags)...)...)
		require.ErrorContains(t, err, want)
	}
}

func TestOnlyACallerWhoMayChangeAListCanSendALargeOne(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("0")
	path := "/scraper/" + account.Scraper("shop.example") + "/site/links"
	padded := `{"links":["shop.example/1"]}` + strings.Repeat(" ", door.MaxBodyBytes)
	require.EqualValues(t, 1, account.Call("POST", path, padded).Object()["added"])
	for _, client := range []*apptest.Client{account.Reader, account.App.Client("made-up")} {
		require.Contains(t, client.Call("POST", path, padded).Refused(413, "REQUEST_TOO_LARGE"), "Full key")
	}
	require.Equal(t, 413, sendWholeThenRead(t, account.App, api+path, 32<<20))
	tiny := `{"links":[` + strings.Repeat("{},", 3_000_001) + `{}]}`
	require.Contains(t, account.Call("POST", path, tiny).Refused(400, "INVALID_REQUEST"), "in parts")
}

// sendWholeThenRead uploads as a browser does, and returns the status.
func sendWholeThenRead(t *testing.T, app *apptest.App, path string, size int) int {
	conn, err := net.Dial("tcp", app.Address)
	require.NoError(t, err)
	defer conn.Close()
	request := httptest.NewRequest(http.MethodPost, app.URL+path, bytes.NewReader(make([]byte, size)))
	require.NoError(t, request.Write(conn))
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	require.NoError(t, err)
	defer response.Body.Close()
	return response.StatusCode
}
