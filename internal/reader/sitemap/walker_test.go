package sitemap

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileReachedTwiceIsFetchedAndChargedOnce(t *testing.T) {
	shop := newShop(t, files{
		"/sitemap.xml": index("/sitemap.xml", "/back", "/alias", "/inner", "/b", "/a", "/b#again"),
		"/back":        redirect("/sitemap.xml"), "/alias": redirect("/a"), "/inner": index("/c", "/b", "/sitemap.xml"),
		"/a": urlset("/1"), "/c": urlset("/2", "/1"), "/b": urlset("/3"),
	})
	got := shop.walk(t, Limits{})
	assert.Equal(t, []string{"/1", "/2", "/3"}, got.paths)
	assert.Equal(t, [2]int{5, 0}, [2]int{got.Billable, got.Failed})
	assert.Len(t, shop.hits, shop.total)
}

func TestTroubledChildrenDoNotSinkTheRest(t *testing.T) {
	var asked []time.Time
	busy := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked = append(asked, time.Now())
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	whole := urlset("/3", "/4")
	shop := newShop(t, files{
		"/sitemap.xml": index("/dead", "/wordpress", "/busy", "/broken", "/down"),
		"/wordpress":   status(404, urlset("/1")), "/busy": inTurn(busy, status(200, urlset("/2"))),
		"/broken": inTurn(drop(whole[:40]), status(200, whole)), "/down": status(503, ""),
	})
	got := shop.walk(t, Limits{})
	assert.Equal(t, []string{"/1", "/2", "/3", "/4"}, got.paths)
	assert.Equal(t, [4]int{4, 2, 0, 0}, [4]int{got.Billable, got.Failed, got.Partial, got.Files[5].Duplicates})
	assert.Contains(t, got.Files[3].Warnings[0], "404")
	assert.Equal(t, [2]int{1, maxAttempts}, [2]int{shop.hits["/dead"], shop.hits["/down"]})
	assert.GreaterOrEqual(t, time.Since(asked[0]), time.Second)
}

func nestedShop(t *testing.T) *testShop {
	return newShop(t, files{
		"/robots.txt": "Sitemap: /root", "/root": index("/inner", "/c"), "/inner": index("/a", "/b"),
		"/a": urlset("/1", "/2"), "/b": urlset("/3"), "/c": urlset("/4", "/1"),
	})
}

func TestALimitIsReportedOnlyWhenItCuts(t *testing.T) {
	for limits, want := range map[Limits]struct {
		paths    string
		billable int
		reached  []Limit
	}{
		{URLs: 4, Files: 6, Depth: 2, Nested: 4}: {"/1/2/3/4", 6, nil},
		{URLs: 1}:                                {"/1", 4, []Limit{MaxURLs}},
		{URLs: 2}:                                {"/1/2", 4, []Limit{MaxURLs}},
		{Files: 5}:                               {"/1/2/3", 5, []Limit{MaxFiles}},
		{Files: 2}:                               {"", 2, []Limit{MaxFiles}},
		{Depth: 1}:                               {"/4/1", 4, []Limit{MaxDepth}},
		{Nested: 2}:                              {"/1/2", 4, []Limit{MaxNested}},
		{TotalBytes: 250}:                        {"/1/2", 4, []Limit{MaxBytes}},
	} {
		got := nestedShop(t).walk(t, limits)
		assert.Equal(t, []any{want.paths, want.billable, want.reached}, []any{strings.Join(got.paths, ""), got.Billable, got.Limits}, "%+v", limits)
	}
}

func TestNoMoreIsFetchedThanTheBudgetCovers(t *testing.T) {
	for budget := range 7 {
		shop := nestedShop(t)
		request := shop.request()
		request.Budget = budget
		got := shop.run(t.Context(), t, NewWalker(shop.client(), 1), request)
		assert.Equal(t, [2]int{budget, budget}, [2]int{got.Billable, shop.total})
		assert.Equal(t, budget < 6, len(got.Limits) == 1 && got.Limits[0] == WalletBudget)
	}
}

func TestOrderAndChargeDoNotDependOnTiming(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 10 {
		served := files{"/sitemap.xml": index(numbered("/i", 4)...)}
		var want []string
		slow := func(body string) http.HandlerFunc {
			delay := time.Duration(random.IntN(8)) * time.Millisecond
			return func(w http.ResponseWriter, r *http.Request) { time.Sleep(delay); status(200, body)(w, r) }
		}
		for _, inner := range numbered("/i", 4) {
			served[inner] = slow(index(numbered(inner+"/f", 10)...))
			for _, leaf := range numbered(inner+"/f", 10) {
				served[leaf], want = slow(urlset(numbered(leaf+"/", 2)...)), append(want, numbered(leaf+"/", 2)...)
			}
		}
		shop := newShop(t, served)
		got := shop.walk(t, Limits{URLs: 65})
		shop.Close()
		require.Equal(t, want[:65], got.paths)
		require.Equal(t, 1+4+33, got.Billable)
		require.LessOrEqual(t, shop.mostOpen, maxRequests)
	}
}

func TestEightFilesAreFetchedAtOnce(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(maxRequests)
	together := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		arrived.Wait()
		status(200, urlset(r.URL.Path))(w, r)
	})
	shop := newShop(t, files{"/robots.txt": "Sitemap: /root", "/root": index(numbered("/f", maxRequests)...), "*": together})
	assert.Equal(t, numbered("/f", maxRequests), shop.walk(t, Limits{}).paths)
}

func TestStoppingKeepsWhatWasRead(t *testing.T) {
	shop := newShop(t, files{"/sitemap.xml": index("/a", "/slow", "/b"), "/a": urlset("/1"), "/slow": stall("<urlset>"), "/b": urlset("/2")})
	walker, request := NewWalker(shop.client(), 1), shop.request()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	request.Progress = func(p Progress) {
		if p.Addresses > 0 {
			stop()
		}
	}
	got := shop.run(ctx, t, walker, request)
	assert.Equal(t, []any{[]string{"/1"}, []Limit{Stopped}, 2, 0}, []any{got.paths, got.Limits, got.Billable, got.Failed})

	got = shop.walk(t, Limits{Deadline: time.Second})
	assert.Equal(t, []any{[]string{"/1", "/2"}, []Limit{Deadline}, 0}, []any{got.paths, got.Limits, got.Failed})

	full := errors.New("full")
	request.Emit = func(string, []Entry) error { return full }
	_, err := walker.Walk(t.Context(), request)
	require.ErrorIs(t, err, full)

	walker.slots <- struct{}{}
	request.Limits.Deadline = time.Millisecond
	assert.Equal(t, []Limit{Deadline}, shop.run(t.Context(), t, walker, request).Limits)
}
