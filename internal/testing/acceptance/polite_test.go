package acceptance

import (
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

// watch serves products at the paths, and records when each request came and how many were open at most.
type watch struct {
	mu         sync.Mutex
	open, most int
	arrivals   []time.Time
}

func (w *watch) serve(shop *apptest.Shop, paths []string, answer func(n int, out http.ResponseWriter) (done bool)) {
	for _, path := range paths {
		shop.Handle(path, func(out http.ResponseWriter, _ *http.Request) {
			w.mu.Lock()
			w.open++
			w.most, w.arrivals = max(w.most, w.open), append(w.arrivals, time.Now())
			n := len(w.arrivals)
			w.mu.Unlock()
			time.Sleep(10 * time.Millisecond)
			w.mu.Lock()
			w.open--
			w.mu.Unlock()
			if answer == nil || !answer(n, out) {
				_, _ = io.WriteString(out, productPage("Product", "1"))
			}
		})
	}
}

func (w *watch) seen() (most int, arrivals []time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.most, slices.Clone(w.arrivals)
}

func TestAShopGetsFourRequestsAtOnceAcrossAccountsAndInstances(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop, paths := productShop(t, 80)
	var w watch
	w.serve(shop, paths, nil)
	accounts := []*apptest.Account{app.Account("1"), app.Account("1"), app.Another().Account("1")}
	var ids []string
	for _, account := range accounts {
		ids = append(ids, scraperWith(account, shop, paths...))
	}
	for i, account := range accounts {
		account.StartRun(ids[i])
	}
	for i, account := range accounts {
		require.Equal(t, 80, account.AwaitRun(ids[i]).ItemsQuantity)
	}
	most, _ := w.seen()
	require.LessOrEqual(t, most, 4)
	require.Greater(t, most, 1)
}

func TestCrawlDelayAndRetryAfterAreObeyed(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	slow, paths := productShop(t, 4)
	slow.Set("/robots.txt", "User-agent: Shelfmap\nCrawl-delay: 1")
	var paced, busy watch
	paced.serve(slow, paths, nil)
	slowID, begun := scraperWith(account, slow, paths...), time.Now()
	account.StartRun(slowID)

	crowded, one := productShop(t, 1)
	busy.serve(crowded, one, func(n int, out http.ResponseWriter) bool {
		if n < 3 {
			out.Header().Set("Retry-After", "2")
			out.WriteHeader([]int{0, 429, 503}[n])
		}
		return n < 3
	})
	require.Equal(t, "COMPLETED: 1 ok, 0 failed, 0 untried, 1 rows, 1 pages paid", summary(account.Run(scraperWith(account, crowded, one...))))
	_, arrivals := busy.seen()
	require.GreaterOrEqual(t, arrivals[1].Sub(arrivals[0]), 2*time.Second)

	require.Equal(t, 4, account.AwaitRun(slowID).ItemsQuantity)
	_, arrivals = paced.seen()
	for i, arrival := range arrivals {
		require.GreaterOrEqual(t, arrival.Sub(begun), time.Duration(i)*time.Second)
	}
}

func TestARunStopsWhenTheShopBlocksEverything(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop, paths := productShop(t, 200)
	for _, path := range paths {
		shop.Fail(path, 403)
	}
	run := account.Run(scraperWith(account, shop, paths...))
	require.Equal(t, "SHOP_BLOCKING", *run.StopReason)
	require.Less(t, shop.Hits(""), 20)

	down, paths := productShop(t, 2)
	down.Fail("/robots.txt", 500)
	run = account.Run(scraperWith(account, down, paths...))
	require.Equal(t, "FAILED: 0 ok, 2 failed, 0 untried, 0 rows, 0 pages paid", summary(run))
	require.Zero(t, down.Hits(paths[0]))
	require.Equal(t, euro, account.Balance())
}
