package main

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"shelfmap/internal/testing/scaletest"
)

const (
	scaleRounds = 31
	mostSlower  = 2
)

// grown is a database with one account, and a server on it.
type grown struct {
	*server
	databaseURL string
	account     scaletest.Account
	pages       []scaletest.Page
	queries     []int
}

// grow counts queries on a server of its own, so that the counter adds to no time.
func (b *bench) grow(scrapers int) *grown {
	databaseURL, accounts := b.seed(fmt.Sprint("scale_", scrapers),
		scaletest.Size{Users: 5, Scrapers: scrapers, Runs: 30, Harvests: 15, Links: 50, Entries: 1000 * scrapers})
	const offerTransfers = "--bank-details=Example Bank"
	counter := must(scaletest.NewCounter(databaseURL))
	defer counter.Close()
	g := &grown{server: start(counter.URL, offerTransfers), databaseURL: databaseURL, account: accounts[0], pages: accounts[0].Pages()}
	for _, page := range g.pages {
		// A burst of sweeps can outlast a few quick tries.
		g.queries = append(g.queries, counter.Fewest(10, func() { g.open(page) }))
	}
	g.stop()
	g.server = start(databaseURL, offerTransfers)
	return g
}

func (g *grown) open(page scaletest.Page) time.Duration {
	return timed(func() { check(visit(http.DefaultTransport, g.url, g.account.Header(0), page)) })
}

// growth is one page's median time on the small account and on the large one.
type growth struct {
	name         string
	small, large time.Duration
}

func (g growth) ratio() float64 { return g.large.Seconds() / g.small.Seconds() }

func (g growth) String() string {
	return fmt.Sprintf("%s to %s, %.2f ×", show(g.small), show(g.large), g.ratio())
}

// compare takes turns between the two servers, so that the machine's drift falls on both.
func compare(small, large *grown, smallPage, largePage scaletest.Page, rounds int) growth {
	var smalls, larges []time.Duration
	for range rounds {
		smalls, larges = append(smalls, small.open(smallPage)), append(larges, large.open(largePage))
	}
	slices.Sort(smalls)
	slices.Sort(larges)
	return growth{smallPage.Name, percentile(smalls, 50), percentile(larges, 50)}
}

func (b *bench) scale() {
	small := b.grow(100)
	defer small.stop()
	large := b.grow(1000)
	defer large.stop()
	var growths []growth
	var moreQueries []string
	for i, page := range small.pages {
		growths = append(growths, compare(small, large, page, large.pages[i], scaleRounds))
		if large.queries[i] > small.queries[i] {
			moreQueries = append(moreQueries, page.Name)
		}
	}
	b.target(fmt.Sprintf("scale: of %d pages, those with more queries at ten times the rows", len(growths)),
		fmt.Sprintf("%d %q; the most for a page is %d", len(moreQueries), moreQueries, slices.Max(large.queries)), "0", len(moreQueries) == 0)
	b.reportGrowth(growths)
	b.groupRows(small, large)
	for i, whole := range small.account.Wholes() {
		b.note("scale: "+whole.Name+", which grows with its output", compare(small, large, whole, large.account.Wholes()[i], 1).String())
	}
	b.capacity(large)
}

// reportGrowth lists the three pages that slow down most, a group's rows and all that miss the target, or every page if ALL_PAGES is set.
func (b *bench) reportGrowth(growths []growth) {
	slices.SortFunc(growths, func(a, b growth) int { return cmp.Compare(b.ratio(), a.ratio()) })
	for i, page := range growths {
		if met := page.ratio() <= mostSlower; i < 3 || !met || strings.Contains(page.name, "a group's") || os.Getenv("ALL_PAGES") != "" {
			b.target("scale: "+page.name, page.String(), fmt.Sprintf("≤ %d ×", mostSlower), met)
		}
	}
	b.note("scale: the median page", growths[len(growths)/2].String())
	slowest := slices.MaxFunc(growths, func(a, b growth) int { return cmp.Compare(a.large, b.large) })
	b.note("scale: the slowest page, "+slowest.name, slowest.String())
}

// groupRows times a group's rows when the server's counts are behind: with a run under way, and after one was pruned or retried.
func (b *bench) groupRows(small, large *grown) {
	both := func(statement string) {
		execute(small.databaseURL, statement)
		execute(large.databaseURL, statement)
	}
	measure := func(rounds int) growth {
		return compare(small, large, small.account.GroupRows()[0], large.account.GroupRows()[0], rounds)
	}
	const outdate = "UPDATE scrapers SET rows_revision = rows_revision + 1 WHERE name = 'Kitchen shop 1';"
	const newest = " WHERE number = (SELECT max(number) FROM runs)"
	both(outdate)
	b.note("scale: a group's rows, the first request after pruning, which counts each run again", measure(1).String())
	both(outdate + "UPDATE runs SET finished_at = NULL" + newest)
	running := measure(scaleRounds)
	b.target("scale: a group's rows, with a run under way", running.String(), fmt.Sprintf("≤ %d ×", mostSlower), running.ratio() <= mostSlower)
	both("UPDATE runs SET finished_at = created_at" + newest)
}
