package crawl

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/app/wallet"
	"shelfmap/internal/reader/polite"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

const (
	defaultTimeoutMillis = 30_000
	maxTimeoutMillis     = 120_000
)

// Queue has Work called, on any instance, once the transaction commits.
type Queue interface {
	EnqueueCrawlBatch(tx *gorm.DB, crawlID string, batch int) error
}

// Service scrapes and crawls.
type Service struct {
	db      *gorm.DB
	wallets *wallet.Service
	pages   polite.Reader
	visits  *polite.Visits
	queue   Queue
}

// New returns the service.
func New(db *gorm.DB, wallets *wallet.Service, pages polite.Reader, queue Queue) *Service {
	return &Service{db: db, wallets: wallets, pages: pages, queue: queue, visits: polite.NewVisits(pages.Client, pages.Limits)}
}

// Request asks for one page.
type Request struct {
	URL           string
	Options       Options
	TimeoutMillis int
}

// Scrape reads one page. It is charged only if it was read, and never for the operator's own calls.
func (s *Service) Scrape(ctx context.Context, actor models.Actor, request Request) (document Document, err error) {
	if err := actor.MayChange(); err != nil {
		return document, err
	}
	target, err := scraper.Fetchable(s.pages.Client, "url", request.URL)
	if err != nil {
		return document, err
	}
	options, err := request.Options.checked()
	if err != nil {
		return document, err
	}
	if request.TimeoutMillis < 0 {
		return document, models.Invalid("timeout", "The timeout is in milliseconds, and cannot be negative.")
	}
	read := func() (func(*gorm.DB) error, error) {
		page, err := s.pages.Read(ctx, target.String(), time.Duration(min(cmp.Or(request.TimeoutMillis, defaultTimeoutMillis), maxTimeoutMillis))*time.Millisecond)
		if err != nil {
			return nil, err
		}
		if page.Failure != nil {
			return nil, page.Failure.Refusal()
		}
		document, _, err = render(ctx, target.String(), page, options)
		if failure, ok := errors.AsType[*polite.Failure](err); ok {
			return nil, failure.Refusal()
		}
		return nil, err
	}
	if actor.Keyless {
		_, err = read()
	} else {
		err = s.wallets.PayForPage(ctx, actor.AccountID, wallet.Movement{Kind: models.EntryPage, Reason: "Page of " + weburl.Shop(target.String())}, read)
	}
	return document, err
}
