package polite

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/weburl"
)

// Limits bound one page.
type Limits struct {
	PageBytes int64
	PageTime  time.Duration
}

// Visit is one job's stay at a shop. It remembers robots.txt for as long as it lives.
// It keeps no cookie from page to page: one that /de/ sets could change the currency of every later price.
type Visit struct {
	client  *fetch.Client
	limits  Limits
	mu      sync.Mutex
	origins map[string]*rules
	outage  outage
}

// NewVisit fetches nothing yet.
func NewVisit(client *fetch.Client, limits Limits) *Visit {
	return &Visit{client: client, limits: limits, origins: map[string]*rules{}}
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

var pageHeader = http.Header{"Accept": {"text/html,application/xhtml+xml;q=0.9,*/*;q=0.1"}}

// read fetches a permitted address into buffer, which the page's body then shares.
// A broken connection is tried again at once, since one alone says nothing about the shop.
func (v *Visit) read(ctx context.Context, addr string, buffer *bytes.Buffer) Page {
	timed, cancel := context.WithTimeout(ctx, v.limits.PageTime)
	defer cancel()
	page, err := v.readOnce(timed, addr, buffer)
	if fetch.Dropped(err) {
		page, err = v.readOnce(timed, addr, buffer)
	}
	if err != nil {
		page.Failure = transportFailure(err)
	}
	return page
}

func (v *Visit) readOnce(ctx context.Context, addr string, buffer *bytes.Buffer) (Page, error) {
	response, err := v.client.Do(ctx, fetch.Request{URL: addr, Header: pageHeader, OnRedirect: func(to string) error {
		if _, failure := v.permit(ctx, to); failure != nil {
			return failure
		}
		return nil
	}})
	if err != nil {
		return Page{URL: addr}, err
	}
	defer response.Body.Close()
	buffer.Reset()
	size, err := buffer.ReadFrom(io.LimitReader(response.Body, v.limits.PageBytes+1))
	page := Page{URL: response.URL, Status: response.Status, ContentType: response.Header.Get("Content-Type"), Body: buffer.Bytes()}
	if err != nil {
		return page, err
	}
	if page.Failure = judge(response, page.Body); page.Failure == nil && size > v.limits.PageBytes {
		page.Failure = &Failure{Code: TooLarge, Message: fmt.Sprintf("The page is larger than %.3g MiB.", float64(v.limits.PageBytes)/(1<<20))}
	}
	return page, nil
}

// Visits keeps each long job's Visit from one batch to the next, so that robots.txt is not fetched for each.
type Visits struct {
	client *fetch.Client
	limits Limits
	byJob  sync.Map
}

// visitLife is well within the 24 hours that RFC 9309 lets a robots.txt be kept.
const visitLife = 10 * time.Minute

// NewVisits returns an empty set.
func NewVisits(client *fetch.Client, limits Limits) *Visits {
	return &Visits{client: client, limits: limits}
}

// For returns the job's visit.
func (s *Visits) For(job string) *Visit {
	visit, known := s.byJob.LoadOrStore(job, NewVisit(s.client, s.limits))
	if !known {
		time.AfterFunc(visitLife, func() { s.byJob.CompareAndDelete(job, visit) })
	}
	return visit.(*Visit)
}

// End forgets a job's visit.
func (s *Visits) End(job string) { s.byJob.Delete(job) }
