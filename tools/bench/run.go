package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"shelfmap/internal/demoshop"
)

type finishedRun struct {
	ID, State                 string
	ItemsQuantity, CostMicros int
}

// listed puts every product of a shop on a new scraper's list.
func (s *server) listed(shop *demoshop.Server, products int) string {
	scraper := s.scraper(shop.URL)
	s.harvest(scraper, products)
	s.call("POST", scraper+"/site/links/from-sitemap", "")
	return scraper
}

func (s *server) latestRun() finishedRun {
	return decode[struct{ Content []finishedRun }](s.call("GET", "/scraper/load-history?size=1", "")).Content[0]
}

// run times a run from the call that starts it until it is stored and charged.
func (s *server) run(scraper string, products int) (run finishedRun, took time.Duration) {
	took = timed(func() {
		s.call("POST", scraper+"/run", "")
		for run.State == "" || run.State == "QUEUED" || run.State == "RUNNING" {
			time.Sleep(50 * time.Millisecond)
			run = s.latestRun()
		}
	})
	expect("rows", run.ItemsQuantity, products)
	expect("cost", run.CostMicros, products*100)
	return run, took
}

func (b *bench) pages() {
	const products = 10_000
	shop, s := openShop(demoshop.Pages), b.serve()
	defer shop.Close()
	defer s.stop()
	scraper := s.listed(shop, products)
	cpuBefore := s.cpuTime()
	ours := products / median(3, func() time.Duration { _, took := s.run(scraper, products); return took }).Seconds()
	open, small, cpuAPage := mostAtOnce(shop), s.peakMiB(), (s.cpuTime()-cpuBefore)/(3*products)

	var addresses strings.Builder
	s.download(strings.Replace(scraper, "/scraper/", "/scrapers/", 1)+"/links/download?format=txt", &addresses)
	theirs := collyRate(strings.TrimPrefix(addresses.String(), "\ufeff"), products)

	b.note("pages: colly, JSON-LD only", fmt.Sprintf("%.0f pages/s", theirs))
	b.target("pages: Shelfmap run", fmt.Sprintf("%.0f pages/s, %.1f × faster", ours, ours/theirs), "≥ 3 × colly", ours >= 3*theirs)
	b.note("pages: CPU time for each", fmt.Sprintf("%d µs", cpuAPage.Microseconds()))
	b.target("pages: most requests open", fmt.Sprint(open), "≤ 4", open <= 4)
	b.note("pages: peak memory, 10,000 links", fmt.Sprintf("%d MiB", small))
	b.manyPages(small)
}

func (b *bench) manyPages(smallMiB int) {
	workload := demoshop.Pages
	workload.Products = 100_000
	shop, preparer := openShop(workload), b.serve()
	defer shop.Close()
	scraper := preparer.listed(shop, workload.Products)
	preparer.stop()
	// A fresh process, so that the peak is the run's and not the harvest's.
	s := b.serve()
	defer s.stop()
	s.key, s.setupPath = preparer.key, preparer.setupPath
	run, took := s.run(scraper, workload.Products)
	b.note("pages: 100,000 links", fmt.Sprintf("%.0f pages/s", float64(workload.Products)/took.Seconds()))
	for _, format := range []string{"xlsx", "csv", "json"} {
		b.note("pages: download 100,000 rows as "+format, show(timed(func() { s.download("/runs/"+run.ID+"/download?format="+format, io.Discard) })))
	}
	b.memory("pages: peak memory, 100,000 links and those downloads", s, min(200, smallMiB*3/2))
}

// collyRate is the peer's pages a second over addresses, one to a line.
func collyRate(addresses string, products int) float64 {
	colly := exec.Command("go", "run", "-C", "tools/colly", ".")
	colly.Stdin, colly.Stderr = strings.NewReader(addresses), os.Stderr
	peer := decode[struct{ Products, Seconds float64 }](must(colly.Output()))
	expect("colly's products", int(peer.Products), products)
	return peer.Products / peer.Seconds
}
