package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/procfs"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/reader/browser"
)

// drawnPages reads a shop that draws its prices by script, beside Crawlee on the same Chromium.
func (b *bench) drawnPages() {
	const few, many = 100, 1000
	program := must(browser.New(browser.Options{}).Program())
	small, large := b.drawnRun(program, few), b.drawnRun(program, many)
	defer small.shop.Close()
	defer large.shop.Close()
	open := mostAtOnce(large.shop)

	crawlee := exec.Command("node", "tools/crawlee/draw.js", program, fmt.Sprint(browser.DefaultTabs))
	crawlee.Stdin, crawlee.Stderr = strings.NewReader(strings.Join(large.addresses, "\n")), os.Stderr
	peer := decode[struct{ Products, Seconds float64 }](must(crawlee.Output()))
	expect("Crawlee's products", int(peer.Products), many)

	ours, theirs := many/large.took.Seconds(), peer.Products/peer.Seconds
	b.note("browser: Crawlee's PlaywrightCrawler", fmt.Sprintf("%.1f pages/s", theirs))
	b.target("browser: Shelfmap run", fmt.Sprintf("%.1f pages/s, %.1f × faster", ours, ours/theirs), "≥ 2 × Crawlee", ours >= 2*theirs)
	b.target("browser: most requests open", fmt.Sprint(open), "≤ 4", open <= 4)
	b.note("browser: peak memory with Chromium, 100 pages", fmt.Sprintf("%d MiB", small.peakMiB))
	b.target("browser: peak memory with Chromium, 1,000 pages", fmt.Sprintf("%d MiB", large.peakMiB), "≤ 1.25 × 100 pages", large.peakMiB*4 <= small.peakMiB*5)
}

type drawnRun struct {
	shop      *demoshop.Server
	addresses []string
	took      time.Duration
	peakMiB   int
}

// drawnRun uses a new process, and checks every price.
func (b *bench) drawnRun(program string, products int) drawnRun {
	workload := demoshop.Workload{Products: products, Drawn: true}
	result := drawnRun{shop: openShop(workload)}
	s := b.serve("--chromium=" + program)
	defer s.stop()
	config := fmt.Sprintf(`{"name":"Bench","config":{"sourceConfig":{"url":%q,"shouldUseJavaScript":true}}}`, result.shop.URL)
	scraper := "/scraper/" + decode[struct{ ID string }](s.call("PUT", "/scraper", config)).ID
	s.harvest(scraper, products)
	s.call("POST", scraper+"/site/links/from-sitemap", "")

	var run finishedRun
	result.took = timed(func() {
		s.call("POST", scraper+"/run", "")
		for run.State == "" || run.State == "QUEUED" || run.State == "RUNNING" {
			time.Sleep(500 * time.Millisecond)
			result.peakMiB = max(result.peakMiB, familyMiB(s.pid))
			run = s.latestRun()
		}
	})
	expect("cost", run.CostMicros, products*500)

	var file strings.Builder
	s.download("/runs/"+run.ID+"/download?format=json", &file)
	for _, row := range decode[[]struct {
		URL   string
		Price float64
	}]([]byte(file.String())) {
		product, _ := workload.ProductAt(strings.TrimPrefix(row.URL, result.shop.URL))
		expect("price of "+row.URL, fmt.Sprintf("%.2f", row.Price), product.Price)
		result.addresses = append(result.addresses, row.URL)
	}
	expect("rows", len(result.addresses), products)
	return result
}

// familyMiB is the memory of a process and all its descendants. What they share counts once.
func familyMiB(pid int) int {
	children := map[int][]int{}
	for _, process := range must(procfs.AllProcs()) {
		if stat, err := process.Stat(); err == nil {
			children[stat.PPID] = append(children[stat.PPID], process.PID)
		}
	}
	var sum uint64
	for family := []int{pid}; len(family) > 0; family = slices.Concat(family[1:], children[family[0]]) {
		if process, err := procfs.NewProc(family[0]); err == nil {
			rollup, _ := process.ProcSMapsRollup() // It may just have ended.
			sum += rollup.Pss
		}
	}
	return int(sum >> 20)
}
