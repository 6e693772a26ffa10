package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/reader/polite"
)

// farShop answers each page of the pages workload after a delay.
type farShop struct {
	*httptest.Server
	asked, open atomic.Int64
	overrun     atomic.Bool
}

func openFarShops(count int, delay func(page int64) time.Duration) (shops []*farShop) {
	sample := httptest.NewRecorder()
	demoshop.NewWorkload(demoshop.Workload{Products: 1}, "").ServeHTTP(sample, httptest.NewRequest(http.MethodGet, "/product/moss-mug-0", nil))
	page := sample.Body.Bytes()
	for range count {
		shop := new(farShop)
		shop.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if shop.open.Add(1) > polite.AtOnce {
				shop.overrun.Store(true)
			}
			if r.URL.Path == "/robots.txt" {
				shop.open.Add(-1)
				return
			}
			time.Sleep(delay(shop.asked.Add(1)))
			shop.open.Add(-1)
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = w.Write(page)
		}))
		shops = append(shops, shop)
	}
	return shops
}

func closeShops(shops []*farShop) (overrun int) {
	for _, shop := range shops {
		if shop.Close(); shop.overrun.Load() {
			overrun++
		}
	}
	return overrun
}

func (f *farShop) links(pages int) (links []string) {
	for page := range pages {
		links = append(links, fmt.Sprintf("%s/%d/product/moss-mug-0", f.URL, page))
	}
	return links
}

func (s *server) scraperOf(links []string) string {
	scraper := s.scraper(links[0])
	s.call("POST", scraper+"/site/links", `{"links":["`+strings.Join(links, `","`)+`"]}`)
	return scraper
}

// runAll spreads the shops over the accounts, and times their runs from the first start until all are stored and charged.
func runAll(accounts []*server, shops []*farShop, pages int, meanwhile func()) time.Duration {
	scrapers := make([]string, len(shops))
	for i, shop := range shops {
		scrapers[i] = accounts[i%len(accounts)].scraperOf(shop.links(pages))
	}
	before := 0
	for _, account := range accounts {
		before += account.balance()
	}
	return timed(func() {
		for i, scraper := range scrapers {
			accounts[i%len(accounts)].call("POST", scraper+"/run", "")
		}
		meanwhile()
		for deadline := time.Now().Add(10 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
			charged := before
			for _, account := range accounts {
				charged -= account.balance()
			}
			if charged == 100*pages*len(shops) {
				return
			}
			expect("the runs end", time.Now().Before(deadline), true)
		}
	})
}

func halfASecond(int64) time.Duration { return 500 * time.Millisecond }

// spread goes through 32 delays from 0.1 to 3 seconds, in a jumbled order.
func spread(page int64) time.Duration {
	return 100*time.Millisecond + time.Duration(page*13%32)*2900*time.Millisecond/31
}

func (b *bench) shops() {
	const shops = 100
	for _, c := range []struct {
		name            string
		delay           func(int64) time.Duration
		mean            time.Duration
		pages, accounts int
		credit          string
		withColly       bool
	}{
		{"0.5 s, 10 accounts", halfASecond, 500 * time.Millisecond, 160, 10, "1000", true},
		{"0.1 to 3 s", spread, 1550 * time.Millisecond, 64, 10, "1000", true},
		{"0.5 s, one account", halfASecond, 500 * time.Millisecond, 160, 1, "1000", false},
		{"0.5 s, a wallet that just covers them", halfASecond, 500 * time.Millisecond, 160, 1, "1.60", false},
	} {
		far, s := openFarShops(shops, c.delay), start(b.databaseURL)
		var accounts []*server
		for range c.accounts {
			accounts = append(accounts, s.withCredit(c.credit))
		}
		limit := shops * polite.AtOnce / c.mean.Seconds()
		share := func(rate float64) string {
			return fmt.Sprintf("%.0f pages/s, %.0f%% of the limit", rate, 100*rate/limit)
		}
		rate := float64(shops*c.pages) / runAll(accounts, far, c.pages, func() {}).Seconds()
		s.stop()
		overrun := closeShops(far)
		b.target("100 shops, "+c.name, share(rate), "≥ 80%, ≤ 4 open to each", rate >= 0.8*limit && overrun == 0)
		if c.withColly {
			far = openFarShops(shops, c.delay)
			var links []string
			for _, shop := range far {
				links = append(links, shop.links(c.pages)...)
			}
			b.note("100 shops, "+c.name+": colly", share(collyRate(strings.Join(links, "\n"), len(links))))
			closeShops(far)
		}
	}
}

func (b *bench) manyShops() {
	const shops, pages = 1000, 32
	far, s := openFarShops(shops+1, halfASecond), b.serve()
	defer s.stop()
	other, late := s.withAccount(), far[shops]
	small := other.scraperOf(late.links(50))
	var waited time.Duration
	took := runAll([]*server{s}, far[:shops], pages, func() {
		time.Sleep(3 * time.Second)
		waited = timed(func() {
			for other.call("POST", small+"/run", ""); late.asked.Load() == 0; {
				time.Sleep(5 * time.Millisecond)
			}
		})
	})
	b.note("1,000 shops, 0.5 s", fmt.Sprintf("%.0f pages/s, with %.1f cores busy in the program", shops*pages/took.Seconds(), s.cpuTime().Seconds()/took.Seconds()))
	b.target("1,000 shops: another account's first page is asked for after", show(waited), "≤ 2 s", waited <= 2*time.Second)
	b.memory("1,000 shops: peak memory", s, 500)
	overrun := closeShops(far)
	b.target("1,000 shops: those with over 4 requests open", fmt.Sprint(overrun), "0", overrun == 0)

	one := openFarShops(1, func(int64) time.Duration { return 0 })
	defer closeShops(one)
	b.note("300 one-link scrapers of one shop", show(runAll([]*server{s.withAccount()}, slices.Repeat(one, 300), 1, func() {})))
}

// largePages crawls four sites at once, each of 24 pages of 4 MiB, in every format.
func (b *bench) largePages() {
	const pages = 24
	var links strings.Builder
	for page := range pages {
		fmt.Fprintf(&links, `<a href="/%d">Page</a>`, page)
	}
	page := "<html><main>" + links.String() + strings.Repeat("<p>"+strings.Repeat("The kiln is fired twice, slowly. ", 31)+"</p>", 4<<10) + "</main>"
	s := b.serve()
	defer s.stop()
	before := s.balance()
	for range 4 {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/robots.txt" {
				_, _ = io.WriteString(w, page)
			}
		}))
		defer site.Close()
		body := fmt.Sprintf(`{"url":%q,"limit":%d,"scrapeOptions":{"formats":["markdown","html","rawHtml"]}}`, site.URL, pages)
		expect("the crawl's start", s.send("POST", "/v1/crawl", body).status, http.StatusOK)
	}
	for deadline := time.Now().Add(5 * time.Minute); before-s.balance() < 4*pages*100; time.Sleep(200 * time.Millisecond) {
		expect("the crawls end", time.Now().Before(deadline), true)
	}
	b.memory("four crawls of 4 MiB pages: peak memory", s, 1024)
}
