package polite

import (
	"context"
	"crypto/rand"
	"time"

	"shelfmap/internal/platform/heartbeat"
	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/weburl"
)

// Reader reads single pages for callers that wait for them.
type Reader struct {
	Turns  Turns
	Client *fetch.Client
	Limits Limits
}

// Read waits for the shop's turn and reads one page, all within the time limit. The error is the database's.
func (r Reader) Read(ctx context.Context, addr string, within time.Duration) (Page, error) {
	shop, holder := weburl.Shop(addr), rand.Text()
	timed, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	page := tooSlow(addr)
	var rest time.Duration
	err := r.Turns.Await(timed, shop, holder)
	if err == nil {
		stop := heartbeat.Every(turnLease/3, func() { _ = r.Turns.Keep(r.Turns.db.WithContext(timed), shop, holder) }) // a lapse only lets another in early
		page, rest = NewVisit(r.Client, Limits{PageBytes: r.Limits.PageBytes, PageTime: within}).One(timed, addr)
		stop()
	} else if timed.Err() == nil {
		return page, err
	}
	return page, r.Turns.Leave(r.Turns.db.WithContext(context.WithoutCancel(ctx)), shop, holder, rest)
}

// One is Batch for a single page.
func (v *Visit) One(ctx context.Context, addr string) (page Page, rest time.Duration) {
	page = tooSlow(addr)
	rest = v.Batch(ctx, []Target{{URL: addr}}, func(_ int, read Page) bool { page = read; return true })
	return page, rest
}

func tooSlow(addr string) Page {
	return Page{URL: addr, Failure: &Failure{Code: Timeout, Message: "The shop took too long to answer, or is resting from other reads."}}
}
