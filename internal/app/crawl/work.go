package crawl

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/heartbeat"
	"shelfmap/internal/reader/polite"
	"shelfmap/models"
)

const (
	// batchPages is small, since a batch keeps its documents in memory.
	batchPages = 24
	// A batch that has ended its worker so often would go on doing so.
	maxClaims = 5
	silence   = wallet.HoldLease + time.Second
)

// claimed is a batch that this worker has the money and the site's turn for. The operator's own has no hold.
type claimed struct {
	crawl models.Crawl
	plan  Plan
	hold  *wallet.Hold
	pages []models.CrawlPage
}

// outcome is what became of one page. With neither a document nor a failure, it was not tried.
type outcome struct {
	document []byte
	finalURL string
	links    []string
	failure  *polite.Failure
}

// Work does one batch of a crawl and queues the next. It returns a wait when the batch must be tried again later.
func (s *Service) Work(ctx context.Context, crawlID string, number int) (wait time.Duration, err error) {
	var batch *claimed
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		crawl, err := database.Optional[models.Crawl](tx.Clauses(database.ForUpdate).
			Where("id = ? AND batch = ? AND status = ? AND worker = ''", crawlID, number, models.CrawlScraping))
		if crawl != nil {
			batch, wait, err = s.claim(tx, crawl)
		}
		return err
	})
	if batch == nil || err != nil {
		return wait, err
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	db := s.db.WithContext(context.WithoutCancel(ctx))
	defer heartbeat.Every(500*time.Millisecond, func() {
		if errors.Is(s.heartbeat(db, batch), wallet.ErrHoldLost) {
			stop()
		}
	})()
	outcomes, rest, err := s.read(reading, batch)
	if err != nil {
		return 0, err // the sweep hands the batch on
	}
	return 0, db.Transaction(func(tx *gorm.DB) error { return s.commit(tx, batch, outcomes, rest) })
}

func (s *Service) claim(tx *gorm.DB, crawl *models.Crawl) (*claimed, time.Duration, error) {
	plan, err := planOf(*crawl)
	if err != nil {
		return nil, 0, err
	}
	if crawl.Claims >= maxClaims {
		return nil, 0, s.end(tx, crawl, models.CrawlFailed, "The crawl was interrupted on the server again and again. It keeps the pages read so far.")
	}
	if wait, err := s.pages.Turns.Take(tx, crawl.Shop, crawl.ID); wait > 0 || err != nil {
		return nil, wait, cmp.Or(err, save(tx, crawl))
	}
	batch, pages := &claimed{plan: plan}, min(batchPages, crawl.Pending, plan.Limit-crawl.Completed)
	if crawl.AccountID != nil {
		hold, err := s.wallets.Reserve(tx, *crawl.AccountID, pages)
		switch {
		case errors.Is(err, wallet.ErrAllHeld):
			return nil, time.Second, cmp.Or(s.pages.Turns.Leave(tx, crawl.Shop, crawl.ID, 0), save(tx, crawl))
		case models.CodeOf(err) != "":
			return nil, 0, s.end(tx, crawl, models.CrawlFailed, "The crawl stopped, and keeps the pages read so far. "+err.Error())
		case err != nil:
			return nil, 0, err
		}
		batch.hold, pages = &hold, hold.Pages
	}
	crawl.Worker, crawl.Claims = models.NewID("wrk"), crawl.Claims+1
	batch.crawl = *crawl
	err = tx.Where("crawl_id = ? AND pending", crawl.ID).Order("position").Limit(pages).Find(&batch.pages).Error
	return batch, 0, cmp.Or(err, save(tx, crawl))
}

// heartbeat returns ErrHoldLost once the batch is no longer this worker's to commit.
func (s *Service) heartbeat(db *gorm.DB, batch *claimed) error {
	touched := db.Exec("UPDATE crawls SET touched_at = clock_timestamp() WHERE id = ? AND worker = ? AND status = ?",
		batch.crawl.ID, batch.crawl.Worker, models.CrawlScraping)
	err := errors.Join(database.Changed(touched, wallet.ErrHoldLost), s.pages.Turns.Keep(db, batch.crawl.Shop, batch.crawl.ID))
	if batch.hold != nil {
		return errors.Join(err, s.wallets.Renew(db, batch.hold.ID))
	}
	return err
}

func (s *Service) read(ctx context.Context, batch *claimed) ([]outcome, time.Duration, error) {
	inScope, err := batch.plan.scope(batch.crawl.Shop)
	if err != nil {
		return nil, 0, err
	}
	outcomes, targets := make([]outcome, len(batch.pages)), make([]polite.Target, len(batch.pages))
	for i, page := range batch.pages {
		targets[i] = polite.Target{URL: page.URL, Tries: page.Tries}
	}
	var broken atomic.Pointer[error]
	rest := s.visits.For(batch.crawl.ID).Batch(ctx, targets, func(i int, page polite.Page) bool {
		o := &outcomes[i]
		if o.failure = page.Failure; o.failure != nil {
			return true
		}
		document, links, err := render(ctx, targets[i].URL, page, batch.plan.Options)
		if err == nil {
			o.document, err = json.Marshal(document)
		}
		switch {
		case err == nil:
			o.finalURL, o.links = page.URL, slices.DeleteFunc(links, func(link string) bool { return !inScope(link) })
		case errors.As(err, &o.failure):
		case ctx.Err() != nil: // The page counts as not tried.
			return false
		default:
			broken.Store(&err)
			return false
		}
		return true
	})
	if err := broken.Load(); err != nil {
		return nil, 0, *err
	}
	return outcomes, rest, nil
}
