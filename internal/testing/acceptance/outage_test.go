package acceptance

import (
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func resetConnection(w http.ResponseWriter) {
	if connection, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = connection.(*net.TCPConn).SetLinger(0)
		_ = connection.Close()
	}
}

func badGateway(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) }

// shopWithOutage has 200 products and a sitemap. After so many requests, it fails all for a while.
func shopWithOutage(t *testing.T, after int32, lasts time.Duration, fail func(http.ResponseWriter)) (*apptest.Shop, []string) {
	shop, paths := productShop(t, 200)
	var requests atomic.Int32
	began := sync.OnceValue(time.Now)
	serve := func(path, text string) {
		shop.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) > after && time.Since(began()) < lasts {
				fail(w)
			} else {
				_, _ = io.WriteString(w, text)
			}
		})
	}
	serve("/robots.txt", "Sitemap: /map")
	serve("/map", "<urlset><url><loc>/p/0</loc></url></urlset>")
	for _, path := range paths {
		serve(path, productPage("Product", "1"))
	}
	return shop, paths
}

func TestRunsSitOutAShortOutageAndEndOnALongOne(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	start := func(after int32, lasts time.Duration, fail func(http.ResponseWriter)) (*apptest.Account, string, *apptest.Shop) {
		account := app.Account("1")
		shop, paths := shopWithOutage(t, after, lasts, fail)
		id := scraperWith(account, shop, paths...)
		account.StartRun(id)
		return account, id, shop
	}
	unlucky, deadID, _ := start(21, time.Hour, badGateway)
	for _, fail := range []func(http.ResponseWriter){badGateway, resetConnection} {
		for _, after := range []int32{0, 50} { // from robots.txt on, or in the middle
			account, id, shop := start(after, 3*time.Second, fail)
			defer func() {
				require.Equal(t, "COMPLETED: 200 ok, 0 failed, 0 untried, 200 rows, 200 pages paid", summary(account.AwaitRun(id)))
				require.Less(t, shop.Hits(""), 300, "the shop is left alone while it is down")
			}()
		}
	}
	dead := unlucky.AwaitRun(deadID)
	require.Regexp(t, `^STOPPED SHOP_BLOCKING: 20 ok, 1\d\d failed, \d\d untried, 20 rows, 20 pages paid`, summary(dead))
	require.Subset(t, []string{"HTTP_ERROR"}, errorCodes(unlucky, dead))
}

func TestASitemapReadSitsOutAShortOutage(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	for after, fail := range []func(http.ResponseWriter){resetConnection, badGateway} { // at robots.txt, then at the sitemap
		shop, _ := shopWithOutage(t, int32(after), 3*time.Second, fail)
		require.Equal(t, 1, account.Harvest(account.Scraper(shop.URL), "").Int())
	}
}

func TestAPageBehindARefreshAndACookieIsChargedOnce(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop := apptest.NewShop(t, "/old", `<html><meta http-equiv="refresh" content="0; url=/sale/50%-off?colour=dark blue">`)
	shop.Handle("/sale/50%-off", func(w http.ResponseWriter, r *http.Request) {
		if len(r.Cookies()) == 0 {
			w.Header().Set("Set-Cookie", "seen=1")
			http.Redirect(w, r, r.RequestURI, http.StatusFound)
			return
		}
		_, _ = io.WriteString(w, productPage("Boot", "35"))
	})
	require.Equal(t, "COMPLETED: 1 ok, 0 failed, 0 untried, 1 rows, 1 pages paid", summary(account.Run(scraperWith(account, shop, "/old"))))
}
