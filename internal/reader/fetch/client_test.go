package fetch

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func clientFor(server *httptest.Server) *Client {
	return NewClient(Policy{Endpoints: []netip.AddrPort{netip.MustParseAddrPort(server.Listener.Addr().String())}})
}

func serve(t *testing.T, handler http.HandlerFunc) (*httptest.Server, *atomic.Int32) {
	var hits atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		hits.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return server, &hits
}

func TestPolicyJudgesAddressClasses(t *testing.T) {
	policy := Policy{
		Networks:  []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")},
		Endpoints: []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:4000")},
	}
	for target, want := range map[string]bool{
		"93.184.216.34:8443": true, "[2606:2800::1]:443": true, "10.1.2.3:1": true, "127.0.0.1:4000": true,
		"127.0.0.1:4001": false, "10.2.0.1:80": false, "172.16.0.1:80": false, "192.168.0.1:80": false, "169.254.0.1:80": false,
		"100.64.0.1:80": false, "0.0.0.0:80": false, "224.0.0.1:80": false, "[::1]:80": false, "[::]:80": false,
		"[::ffff:127.0.0.1]:80": false, "[fd00::1]:80": false, "[fe80::1%eth0]:80": false, "[64:ff9b::a00:1]:80": false,
	} {
		assert.Equal(t, want, policy.Allows(netip.MustParseAddrPort(target)), target)
	}
	assert.False(t, policy.Allows(netip.AddrPort{}))
	for addr, want := range map[string]bool{
		"http://LOCALHOST./": true, "https://[::1]/": true, "http://10.2.0.1/100%": true,
		"http://localhost:4000/": false, "https://shop.example/": false,
	} {
		assert.Equal(t, want, NewClient(policy).Forbids(addr), addr)
	}
}

func TestGuardCoversRedirectsAndTheZeroClient(t *testing.T) {
	hidden, hiddenHits := serve(t, http.NotFound)
	open, openHits := serve(t, http.RedirectHandler(hidden.URL, http.StatusFound).ServeHTTP)
	for _, client := range []*Client{{}, NewClient(Policy{}), clientFor(open)} {
		_, err := client.Get(t.Context(), open.URL)
		require.ErrorIs(t, err, ErrForbiddenAddress)
	}
	assert.Equal(t, [2]int32{1, 0}, [2]int32{openHits.Load(), hiddenHits.Load()})
}

func TestRequestsArriveAsWrittenAndRedirectsCanBeVetoed(t *testing.T) {
	server, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/old" {
			http.Redirect(w, r, "/new", http.StatusMovedPermanently)
			return
		}
		body, _ := io.ReadAll(r.Body)
		fmt.Fprint(w, r.Method, " ", r.RequestURI, " ", string(body), " ", r.UserAgent())
	})
	client := clientFor(server)
	response, err := client.Do(t.Context(), Request{Method: http.MethodPost, URL: server.URL + "/é a%2fb?q=a b&c#x", Body: []byte("hello")})
	require.NoError(t, err)
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	assert.Contains(t, string(body), "POST /%C3%A9%20a%2fb?q=a%20b&c hello Shelfmap/1.0")

	moved, err := client.Get(t.Context(), server.URL+"/old")
	require.NoError(t, err)
	defer moved.Body.Close()
	assert.Equal(t, []string{server.URL + "/new"}, moved.Redirects)
	assert.Equal(t, server.URL+"/new", moved.URL)

	veto := errors.New("no")
	_, err = client.Do(t.Context(), Request{URL: server.URL + "/old", OnRedirect: func(string) error { return veto }})
	assert.ErrorIs(t, err, veto)
}

func TestExplainNamesTheCause(t *testing.T) {
	loop, _ := serve(t, http.RedirectHandler("/", http.StatusFound).ServeHTTP)
	dropping, _ := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	closed, _ := serve(t, http.NotFound)
	closed.Close()
	for want, server := range map[string]*httptest.Server{"redirects": loop, "closed": dropping, "certificate": untrusted, "refused": closed} {
		_, err := clientFor(server).Get(t.Context(), server.URL)
		assert.Contains(t, Explain(err), want)
		assert.Equal(t, server == untrusted || server == closed, CannotConnect(err), want)
	}
	assert.Contains(t, Explain(&net.DNSError{IsNotFound: true}), "not found")
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"3": 3 * time.Second, "Thu, 01 Jan 2026 00:01:00 GMT": time.Minute, "Wed, 01 Jan 2025 00:00:00 GMT": 0, "-1": 0, "": 0,
	} {
		assert.Equal(t, want, RetryAfter(http.Header{"Retry-After": {value}}, now), value)
	}
}

func TestChallengesAreToldFromOrdinaryPages(t *testing.T) {
	ok := Response{Status: http.StatusOK}
	assert.True(t, ok.Challenged([]byte("<html><title>Just a moment...</title>")))
	assert.True(t, (&Response{Status: http.StatusForbidden}).Challenged(nil))
	assert.False(t, ok.Challenged([]byte(`<title>Boots</title><script src="/cdn-cgi/challenge-platform/main.js"></script> captcha`)))
}
