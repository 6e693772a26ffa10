package polite

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/fetch"
)

// shopWithRobots counts the requests for its robots.txt, and for its pages.
func shopWithRobots(t *testing.T, serve func(w http.ResponseWriter, r *http.Request, nth int32)) (v visitor, addr string, asked, read *atomic.Int32) {
	asked, read = new(atomic.Int32), new(atomic.Int32)
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/robots.txt" {
			serve(w, r, asked.Add(1))
			return
		}
		read.Add(1)
		fmt.Fprint(w, "<html>A page")
	}))
	t.Cleanup(shop.Close)
	client := fetch.NewClient(fetch.Policy{Endpoints: []netip.AddrPort{netip.MustParseAddrPort(shop.Listener.Addr().String())}})
	return visitor{NewVisit(client), HTTP{client, Limits{PageBytes: 1 << 20, PageTime: time.Minute}}}, shop.URL + "/boot", asked, read
}

func TestA429OnRobotsIsWaitedOut(t *testing.T) {
	visit, addr, asked, read := shopWithRobots(t, func(w http.ResponseWriter, _ *http.Request, _ int32) {
		w.Header().Set("Retry-After", "60")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	page, rest := visit.One(t.Context(), addr)
	require.Equal(t, RobotsDown, page.Failure.Code)
	require.True(t, page.Failure.WorthAnotherTry(1))
	require.Greater(t, rest, 30*time.Second)
	require.Equal(t, []int32{1, 0}, []int32{asked.Load(), read.Load()})
}

func TestTheRulesAfterA429AreObeyed(t *testing.T) {
	visit, addr, _, _ := shopWithRobots(t, func(w http.ResponseWriter, _ *http.Request, nth int32) {
		if nth == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		fmt.Fprint(w, "User-agent: *\nDisallow: /boot")
	})
	page, _ := visit.One(t.Context(), addr)
	require.Equal(t, Forbidden, page.Failure.Code)
}

func TestARedirectLoopOnRobotsIsFollowedOnceAndForbidsNothing(t *testing.T) {
	visit, addr, asked, _ := shopWithRobots(t, func(w http.ResponseWriter, r *http.Request, _ int32) {
		http.Redirect(w, r, "/robots.txt", http.StatusFound)
	})
	for range 2 {
		page, _ := visit.One(t.Context(), addr)
		require.Nil(t, page.Failure)
	}
	require.LessOrEqual(t, asked.Load(), int32(11))
}
