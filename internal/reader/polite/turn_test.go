package polite

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/fetch"
)

func numbered(shop string, pages int) (targets []target) {
	for page := range pages {
		targets = append(targets, target{URL: fmt.Sprint(shop, "/", page)})
	}
	return targets
}

func TestASlowPageIdlesNoOtherRequest(t *testing.T) {
	var open, most, served atomic.Int32
	othersDone := make(chan struct{})
	visit, shop := visitTo(t, func(w http.ResponseWriter, r *http.Request) {
		now := open.Add(1)
		for seen := most.Load(); now > seen && !most.CompareAndSwap(seen, now); seen = most.Load() {
		}
		if r.URL.Path == "/0" {
			<-othersDone
		} else if served.Add(1) == 99 {
			close(othersDone)
		}
		open.Add(-1)
		fmt.Fprint(w, "<html>")
	})
	var read atomic.Int32
	visit.turn(t.Context(), numbered(shop, 100), func(int, Page) bool { read.Add(1); return true })
	assert.EqualValues(t, 100, read.Load())
	assert.LessOrEqual(t, most.Load(), int32(AtOnce))
}

func TestABusyShopEndsTheTurnAndRestsAsLongAsItAsks(t *testing.T) {
	var asked atomic.Int32
	visit, shop := visitTo(t, func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		w.Header().Set("Retry-After", "90")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	rest := visit.turn(t.Context(), numbered(shop, 100), func(_ int, page Page) bool { return assert.Equal(t, Busy, page.Failure.Code) })
	assert.Greater(t, rest, time.Minute)
	assert.LessOrEqual(t, asked.Load(), int32(AtOnce))
}

type fetcherFunc func(Order) Page

func (f fetcherFunc) Fetch(_ context.Context, order Order) Page { return f(order) }

func TestALongCrawlDelayIsWaitedOutBetweenTurns(t *testing.T) {
	var robots atomic.Int32
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		robots.Add(1)
		fmt.Fprint(w, "User-agent: *\nCrawl-delay: 120")
	}))
	defer shop.Close()
	visits := Visits{Client: fetch.NewClient(fetch.Policy{Endpoints: []netip.AddrPort{netip.MustParseAddrPort(shop.Listener.Addr().String())}})}
	for _, job := range []struct {
		began, now int64
		robots     int32
	}{{1, 2, 1}, {1, 3, 1}, {0, 4, 1}, {3, 5, 2}} {
		var read atomic.Int32
		v := visitor{visits.For("shop", time.Unix(job.began, 0), time.Unix(job.now, 0)), fetcherFunc(func(order Order) Page { read.Add(1); return Page{URL: order.URL} })}
		require.Greater(t, v.turn(t.Context(), numbered(shop.URL, 5), func(int, Page) bool { return true }), time.Minute)
		require.EqualValues(t, 1, read.Load())
		require.Equal(t, job.robots, robots.Load(), "only a job that was already waiting shares robots.txt")
	}
}
