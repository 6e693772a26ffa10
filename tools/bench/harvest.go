package main

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/sync/errgroup"

	"shelfmap/internal/demoshop"
)

func openShop(workload demoshop.Workload) *demoshop.Server {
	return must(demoshop.ListenWorkload("", workload))
}

func mostAtOnce(shop *demoshop.Server) int {
	var served bytes.Buffer
	get(shop.URL+"/_served", &served, nil)
	return decode[struct{ MostAtOnce int }](served.Bytes()).MostAtOnce
}

// harvest times the whole REST call, and checks that it stored and charged.
func (s *server) harvest(scraper string, addresses int) time.Duration {
	before := s.balance()
	var stored []byte
	took := timed(func() { stored = s.call("POST", scraper+"/sitemaps/harvest?refresh=true", "") })
	expect("addresses stored", decode[int](stored), addresses)
	expect("charged", s.balance() < before, true)
	return took
}

func (s *server) medianHarvest(rounds int, shop *demoshop.Server, addresses int) time.Duration {
	scraper := s.scraper(shop.URL)
	return median(rounds, func() time.Duration { return s.harvest(scraper, addresses) })
}

// fetchOnly is the floor for any reader: every file fetched and unzipped, 8 at once, and none parsed.
func fetchOnly(shop *demoshop.Server) time.Duration {
	return timed(func() {
		var index bytes.Buffer
		get(shop.URL+"/sitemap.xml", &index, nil)
		var fetches errgroup.Group
		fetches.SetLimit(8)
		for _, loc := range regexp.MustCompile(`<loc>(.*?)</loc>`).FindAllStringSubmatch(index.String(), -1) {
			fetches.Go(func() error {
				if strings.HasSuffix(loc[1], ".gz") {
					get(loc[1], io.Discard, func(r io.Reader) io.Reader { return must(gzip.NewReader(r)) })
				} else {
					get(loc[1], io.Discard, nil)
				}
				return nil
			})
		}
		check(fetches.Wait())
	})
}

func (b *bench) peers() {
	const factor = 15
	big := b.against("big", demoshop.Big, 5)
	speedUp := big.fasterPeer.Seconds() / big.harvest.Seconds()
	b.target("big: Shelfmap harvest", fmt.Sprintf("%s, %.1f × faster", show(big.harvest), speedUp), fmt.Sprintf("≥ %d × the faster peer", factor), speedUp >= factor)
	// far is bound by waiting, so no reader that keeps to 8 requests can beat fetching alone.
	far := b.against("far", demoshop.Far, 1)
	b.within("far: Shelfmap harvest", far.harvest, 1.1, far.fetching, "fetching alone at 8 requests")
}

// timings are one workload's.
type timings struct{ harvest, fetching, fasterPeer time.Duration }

func (b *bench) against(name string, workload demoshop.Workload, rounds int) timings {
	shop, s := openShop(workload), b.serve()
	defer shop.Close()
	defer s.stop()
	// Harvests are timed before, between and after the peers, since a shared machine's speed drifts.
	scraper := s.scraper(shop.URL)
	var times []time.Duration
	timeHarvests := func() {
		for range rounds {
			times = append(times, s.harvest(scraper, workload.Products))
		}
	}
	timeHarvests()
	open := mostAtOnce(shop)
	fetching := median(rounds, func() time.Duration { return fetchOnly(shop) })
	b.note(name+": fetch and unzip only", show(fetching))
	fastest := time.Hour
	for _, peer := range []string{"crawlee", "sitemapper"} {
		result := decode[struct {
			Addresses, PeakKiB int
			Seconds            float64
		}](must(exec.Command("node", "tools/peer.js", peer, shop.URL+"/sitemap.xml").Output()))
		expect(peer+" addresses", result.Addresses, workload.Products)
		took := time.Duration(result.Seconds * float64(time.Second))
		fastest = min(fastest, took)
		b.note(name+": "+peer, fmt.Sprintf("%s, %d MiB", show(took), result.PeakKiB/1024))
		timeHarvests()
	}
	b.target(name+": most requests open", fmt.Sprint(open), "≤ 8", open <= 8)
	return timings{harvest: middle(times), fetching: fetching, fasterPeer: fastest}
}

func (b *bench) huge() {
	big, huge := openShop(demoshop.Big), openShop(demoshop.Huge)
	defer big.Close()
	defer huge.Close()
	usual, raised := b.serve(), b.serve("--max-urls=5000000", "--max-total-bytes=8000000000")
	defer usual.stop()
	defer raised.stop()
	// The two take turns, since a shared machine's speed drifts. A tenth is allowed for the noise that is left.
	whole, cut := usual.scraper(big.URL), usual.scraper(huge.URL)
	var wholeTimes, cutTimes []time.Duration
	for range 7 {
		wholeTimes = append(wholeTimes, usual.harvest(whole, demoshop.Big.Products))
		cutTimes = append(cutTimes, usual.harvest(cut, demoshop.Big.Products))
	}
	base := middle(wholeTimes)
	b.within("huge: default limits, stops at MAX_URLS", middle(cutTimes), 1.1, base, "big")
	b.within("huge: limits raised", raised.medianHarvest(3, huge, demoshop.Huge.Products), 12, base, "big")
	b.note("huge: peak memory", fmt.Sprintf("%d MiB", raised.peakMiB()))
}
