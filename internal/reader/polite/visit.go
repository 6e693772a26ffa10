package polite

import (
	"context"
	"sync"
	"time"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/weburl"
)

// Visit is a stay at a shop, over any number of turns. It remembers robots.txt, and whether the shop is down.
type Visit struct {
	client  *fetch.Client
	began   time.Time // on the clock of Visits.For
	mu      sync.Mutex
	origins map[string]*rules
	outage  outage
}

// NewVisit fetches nothing yet.
func NewVisit(client *fetch.Client) *Visit {
	return &Visit{client: client, origins: map[string]*rules{}}
}

// permit returns the shop's crawl delay, or why the address may not be read.
func (v *Visit) permit(ctx context.Context, addr string) (time.Duration, *Failure) {
	target, err := weburl.ForRequest(addr)
	if err != nil {
		return 0, transportFailure(fetch.ErrBadAddress)
	}
	file, failure := v.rulesFor(ctx, target)
	if failure != nil {
		return 0, failure
	}
	if !file.Allows(target.RequestURI()) {
		return 0, &Failure{Code: Forbidden, Message: "The shop's robots.txt asks automated visitors not to read this page."}
	}
	if file.CrawlDelay > MaxRest {
		return 0, &Failure{Code: Busy, Message: "The shop's robots.txt asks for over 10 minutes between pages.", Wait: file.CrawlDelay}
	}
	return file.CrawlDelay, nil
}

// Visits keeps each shop's Visit from one turn to the next, so that robots.txt is not fetched for each.
type Visits struct {
	Client *fetch.Client
	byShop sync.Map
}

// visitLife is well within the 24 hours that RFC 9309 lets a robots.txt be kept.
const visitLife = 10 * time.Minute

// For returns a job's visit. Jobs share one only if it began after they did, so no job goes by rules older than itself.
// Both times must come from one clock, or a slow moment would cost a job its own visit.
func (s *Visits) For(shop string, jobBegan, now time.Time) *Visit {
	if known, ok := s.byShop.Load(shop); ok && known.(*Visit).began.After(jobBegan) {
		return known.(*Visit)
	}
	visit := NewVisit(s.Client)
	visit.began = now
	s.byShop.Store(shop, visit)
	time.AfterFunc(visitLife, func() { s.byShop.CompareAndDelete(shop, visit) })
	return visit
}
