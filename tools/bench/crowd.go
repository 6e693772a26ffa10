package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"shelfmap/internal/testing/scaletest"
)

// thinkTime is the mean of the random pause between one user's clicks.
const thinkTime = 2 * time.Second

// user has a session and connections of their own.
type user struct {
	account   scaletest.Account
	header    http.Header
	transport *http.Transport
	// harvested is the path of a scraper with a stored sitemap.
	harvested string
}

// nextPage picks a page by its weight in twenty clicks.
func (u user) nextPage(random *rand.Rand) scaletest.Page {
	one := u.account.Products[random.IntN(len(u.account.Products))]
	scraper := "/scrapers/" + one.ID
	choices := []struct {
		weight      int
		path, shows string
	}{
		{3, "/scrapers", "Kitchen shop"},
		{1, "/scrapers?search=" + one.Shop, one.ID},
		{1, "/link-lists", "Kitchen shop"},
		{3, scraper + "/links", "enamel-kettle"},
		{1, scraper + "/links?search=kettle-1", "enamel-kettle-1"},
		{2, scraper + "/results", "Enamel kettle"},
		{1, scraper + "/results?sort=price,desc", "Enamel kettle"},
		{1, scraper + "/changes", "Enamel kettle"},
		{1, scraper + "/runs", one.RunID},
		{1, "/runs/" + one.RunID, "enamel-kettle-5"},
		{1, u.harvested + "/sitemaps", "/product/"},
		{1, u.harvested + "/sitemaps?search=kettle", "/product/"},
		{1, scraper + "/schedule", "Kitchen shop"},
		{2, "/wallet", "Kitchen shop"},
	}
	var clicks []scaletest.Page
	for _, choice := range choices {
		clicks = append(clicks, slices.Repeat([]scaletest.Page{{Path: choice.path, Shows: choice.shows}}, choice.weight)...)
	}
	return clicks[random.IntN(len(clicks))]
}

// browsing is what a crowd met: every click's time, in rising order, and how many failed.
type browsing struct {
	times  []time.Duration
	errors int
}

// browse plays the same clicks for the same seed. No click waits for an earlier one, and each is timed from its
// planned start, so a slow server gets no less load and cannot hide a queue.
func browse(serverURL string, users []user, seed uint64, length time.Duration) (met browsing) {
	var clicks sync.WaitGroup
	var noting sync.Mutex
	begin := time.Now().Add(200 * time.Millisecond)
	for i, u := range users {
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		think := func() time.Duration { return time.Duration(random.ExpFloat64() * float64(thinkTime)) }
		for at := think(); at < length; at += think() {
			page, planned := u.nextPage(random), begin.Add(at)
			clicks.Go(func() {
				time.Sleep(time.Until(planned))
				err := visit(u.transport, serverURL, u.header, page)
				took := time.Since(planned)
				noting.Lock()
				defer noting.Unlock()
				if met.times = append(met.times, took); err != nil {
					met.errors++
					fmt.Fprintln(os.Stderr, err)
				}
			})
		}
	}
	clicks.Wait()
	slices.Sort(met.times)
	return met
}

func (b browsing) String() string {
	return fmt.Sprintf("%d pages, median %s, 95th percentile %s, 99th %s",
		len(b.times), show(percentile(b.times, 50)), show(percentile(b.times, 95)), show(percentile(b.times, 99)))
}
