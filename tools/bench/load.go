package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/testing/scaletest"
)

const (
	loadAccounts, usersEach = 10, 20
	loadPhase               = 20 * time.Second
	// runLinks is more than a run reads in one phase.
	runLinks = 100_000
)

func (b *bench) load() {
	size := scaletest.Size{Users: usersEach, Scrapers: 30, Runs: 30, Harvests: 5, Links: 200, Entries: 10_000}
	databaseURL, accounts := b.seed("load", slices.Repeat([]scaletest.Size{size}, loadAccounts)...)
	workload := demoshop.Pages
	workload.Products = runLinks
	small, big, pages := openShop(demoshop.Pages), openShop(demoshop.Big), openShop(workload)
	defer small.Close()
	defer big.Close()
	defer pages.Close()
	s := start(databaseURL)
	defer s.stop()
	users := s.crowd(accounts, small)
	harvester, runner := s.withAccount(), s.withAccount()
	bigScraper, runScraper := harvester.scraper(big.URL), runner.listed(pages, runLinks)
	execute(databaseURL, "VACUUM ANALYZE")

	browse(s.url, users, 1, 3*time.Second) // warms connections and caches
	cpuBefore := s.cpuTime()
	quiet := browse(s.url, users, 2, loadPhase)
	cpuAPage := (s.cpuTime() - cpuBefore) / time.Duration(len(quiet.times))
	endHarvests, endRun := harvester.keepHarvesting(bigScraper), runner.keepRunning(runScraper)
	busy := browse(s.url, users, 2, loadPhase)
	pagesASecond := endRun()
	harvests := endHarvests()

	b.note(fmt.Sprintf("load: %d users, no background work", len(users)), quiet.String())
	b.note("load: the program's CPU time for a page", show(cpuAPage))
	b.note("load: the same clicks during big harvests and a run", busy.String())
	b.note("load: that background work", fmt.Sprintf("%d harvests, median %s; %.0f pages/s", len(harvests), show(percentile(harvests, 50)), pagesASecond))
	b.target("load: errors", fmt.Sprint(quiet.errors+busy.errors), "0", quiet.errors+busy.errors == 0)
	b.within("load: 95th percentile with background work", percentile(busy.times, 95), 5, percentile(quiet.times, 95), "without")
}

// crowd gives each account a stored sitemap, and returns all their users.
func (s *server) crowd(accounts []scaletest.Account, shop *demoshop.Server) (users []user) {
	for _, account := range accounts {
		owner := &server{url: s.url, key: account.Key}
		scraper := owner.scraper(shop.URL)
		owner.harvest(scraper, demoshop.Pages.Products)
		for i := range account.Sessions {
			users = append(users, user{account, account.Header(i), &http.Transport{}, strings.Replace(scraper, "/scraper/", "/scrapers/", 1)})
		}
	}
	return users
}

// keepHarvesting starts each harvest as the last one ends. Ending it returns their times, in rising order.
func (s *server) keepHarvesting(scraper string) (end func() []time.Duration) {
	var ended atomic.Bool
	done := make(chan []time.Duration)
	go func() {
		var times []time.Duration
		for !ended.Load() {
			times = append(times, s.harvest(scraper, demoshop.Big.Products))
		}
		slices.Sort(times)
		done <- times
	}()
	return func() []time.Duration {
		ended.Store(true)
		return <-done
	}
}

// keepRunning returns once a run stores rows. Ending it checks that the run never paused, and returns its pages a second.
func (s *server) keepRunning(scraper string) (end func() float64) {
	s.call("POST", scraper+"/run", "")
	for s.latestRun().ItemsQuantity == 0 {
		time.Sleep(50 * time.Millisecond)
	}
	ending, done := make(chan struct{}), make(chan float64)
	go func() {
		first, began := s.latestRun(), time.Now()
		for last := first; ; {
			select {
			case <-ending:
				done <- float64(s.latestRun().ItemsQuantity-first.ItemsQuantity) / time.Since(began).Seconds()
				return
			case <-time.After(loadPhase / 3):
				now := s.latestRun()
				expect("the run went on", now.ItemsQuantity > last.ItemsQuantity, true)
				last = now
			}
		}
	}()
	return func() float64 {
		close(ending)
		rate := <-done
		expect("the run's state after the load", s.latestRun().State, "RUNNING")
		s.call("POST", scraper+"/stop", "")
		return rate
	}
}
