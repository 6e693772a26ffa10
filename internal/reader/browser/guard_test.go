package browser

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/polite"
)

// ways are scripts that each try to reach TRAP, a host and port.
var ways = map[string]string{
	"fetch":          `fetch('http://TRAP/')`,
	"fetch by name":  `fetch('http://localhost:PORT/')`,
	"redirect":       `fetch('/redirect?to=http://TRAP/')`,
	"beacon":         `navigator.sendBeacon('http://TRAP/')`,
	"frame":          `document.write('<iframe src="http://TRAP/"></iframe>')`,
	"script":         `document.write('<script async src="https://TRAP/"><\/script>')`,
	"prefetch":       `document.write('<link rel=prefetch href="http://TRAP/">')`,
	"preconnect":     `document.write('<link rel=preconnect href="http://TRAP/">')`,
	"WebSocket":      `new WebSocket('ws://TRAP/')`,
	"worker":         `new Worker('/code?js=' + encodeURIComponent('fetch("http://TRAP/")'))`,
	"worker socket":  `new Worker('/code?js=' + encodeURIComponent('new WebSocket("wss://TRAP/")'))`,
	"shared worker":  `new SharedWorker('/code?js=' + encodeURIComponent('fetch("http://TRAP/")'))`,
	"service worker": `navigator.serviceWorker.register('/code?js=' + encodeURIComponent('fetch("http://TRAP/")'))`,
	"WebTransport":   `window.kept = new WebTransport('https://TRAP/')`,
	"WebRTC by UDP":  `call({urls: 'stun:TRAP'})`,
	"WebRTC by TCP":  `call({urls: 'turn:TRAP?transport=tcp', username: 'u', credential: 'c'})`,
}

// trap listens on one loopback port, by TCP and UDP. It is on 127.0.0.1, for which Chromium has an exception and a name.
type trap struct {
	addr    string
	reached atomic.Bool
}

func newTrap(t *testing.T) *trap {
	var config net.ListenConfig
	stream, err := config.Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	packets, err := config.ListenPacket(t.Context(), "udp", stream.Addr().String())
	require.NoError(t, err)
	t.Cleanup(func() { _, _ = stream.Close(), packets.Close() })
	made := &trap{addr: stream.Addr().String()}
	go func() {
		if connection, err := stream.Accept(); err == nil {
			made.reached.Store(true)
			_ = connection.Close()
		}
	}()
	go func() {
		if _, _, err := packets.ReadFrom(make([]byte, 2048)); err == nil {
			made.reached.Store(true)
		}
	}()
	return made
}

// trappedShop serves a page that tries every way, each with a trap of its own.
func trappedShop(t *testing.T) (shop string, traps map[string]*trap) {
	traps = map[string]*trap{}
	page := priced + `<script>function call(server) { const c = new RTCPeerConnection({iceServers: [server]}); (window.calls ??= []).push(c);
		c.createDataChannel('x'); c.createOffer().then(offer => c.setLocalDescription(offer)) }</script>`
	for name, script := range ways {
		traps[name] = newTrap(t)
		_, port, _ := net.SplitHostPort(traps[name].addr)
		page += "<script>" + strings.NewReplacer("TRAP", traps[name].addr, "PORT", port).Replace(script) + "</script>"
	}
	return serve(t, routes{
		"/":         page,
		"/redirect": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) },
		"/code": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, r.FormValue("js"))
		},
	}), traps
}

func TestNoWayLeadsPastTheGuard(t *testing.T) {
	t.Parallel()
	shop, traps := trappedShop(t)
	b := newBrowser("127.0.0.1/32")
	b.options.Client = fetch.NewClient(fetch.Policy{Endpoints: []netip.AddrPort{netip.MustParseAddrPort(strings.TrimPrefix(shop, "http://"))}})
	defer b.Close()
	read(t, b, shop, polite.Drawing{WaitFor: 3 * time.Second})

	moved := newTrap(t)
	for _, addr := range []string{"http://" + moved.addr, shop + "/redirect?to=http://" + moved.addr} {
		page := b.Fetch(t.Context(), orderFor(addr, polite.Drawing{}))
		require.NotNil(t, page.Failure)
		require.Equal(t, polite.PrivateRange, page.Failure.Code)
	}
	traps["the page itself"] = moved
	for name, trap := range traps {
		assert.False(t, trap.reached.Load(), name)
	}
}

// This shows that the test above can fail.
func TestEveryWayWorksWithoutTheGuard(t *testing.T) {
	t.Parallel()
	shop, traps := trappedShop(t)
	program, err := findProgram("")
	require.NoError(t, err)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.NoSandbox, chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns"),
		chromedp.Flag("host-resolver-rules", "MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	defer stop()
	ctx, cancel := chromedp.NewContext(allocator)
	defer cancel()
	require.NoError(t, chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void](fmt.Sprintf("location = %q", shop))))
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		for name, trap := range traps {
			assert.True(t, trap.reached.Load(), name)
		}
	}, 20*time.Second, 100*time.Millisecond)
}

// The tab here has no proxy and no relay, so only the resolver stands in its way.
func TestChromiumResolvesNoName(t *testing.T) {
	t.Parallel()
	b := newBrowser("127.0.0.1/32")
	defer b.Close()
	c, err := b.start()
	require.NoError(t, err)
	direct, err := cdp.Call(c.ctx, c.session, target.CreateBrowserContext, target.CreateBrowserContextParams{ProxyServer: "direct://"})
	require.NoError(t, err)
	ctx, cancel := chromedp.NewContext(c.ctx, chromedp.WithExistingBrowserContext(direct.BrowserContextID))
	defer cancel()
	require.NoError(t, chromedp.Do(ctx))
	shop := serve(t, routes{"/": priced})
	for host, want := range map[string]string{"127.0.0.1": "", "localhost": "net::ERR_NAME_NOT_RESOLVED"} {
		went, err := cdp.Call(ctx, chromedp.FromContext(ctx).Target, page.Navigate, page.NavigateParams{URL: strings.Replace(shop, "127.0.0.1", host, 1)})
		require.NoError(t, err)
		require.Equal(t, want, went.ErrorText, host)
	}
}

func TestFilesAreOutOfReach(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "own.js")
	const script = `document.write('read' + 'able')`
	require.NoError(t, os.WriteFile(file, []byte(script), 0o600))
	for _, addr := range []string{"file://" + file, "view-source:file://" + file, "chrome://version"} {
		require.NotNil(t, shared.Fetch(t.Context(), orderFor(addr, polite.Drawing{})).Failure, addr)
	}
	shop := serve(t, routes{
		"/file": priced + `<script src="file://` + file + `"></script><script>location = 'file://` + file + `'</script>`,
		"/web":  priced + `<script src="/own.js"></script>`, "/own.js": answering(200, script, "Content-Type", "text/javascript"),
	})
	require.Contains(t, read(t, shared, shop+"/web", polite.Drawing{}), "readable")
	drawn := read(t, shared, shop+"/file", polite.Drawing{})
	require.Contains(t, drawn, "€5")
	require.NotContains(t, drawn, "readable")
}
