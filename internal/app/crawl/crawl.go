package crawl

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

const (
	resultLife = 24 * time.Hour
	// One answer holds at most so many documents, and stops once it has so many bytes.
	pageDocuments = 100
	pageBytes     = 8 << 20
)

func save(tx *gorm.DB, crawl *models.Crawl) error {
	crawl.ExpiresAt = tx.NowFunc().Add(resultLife)
	if err := tx.Save(crawl).Error; err != nil {
		return err
	}
	return tx.Exec("UPDATE crawls SET touched_at = clock_timestamp() WHERE id = ?", crawl.ID).Error
}

// StartCrawl queues a crawl of the site from one page, and returns its id.
func (s *Service) StartCrawl(ctx context.Context, actor models.Actor, typedURL string, plan Plan) (string, error) {
	if err := actor.MayChange(); err != nil {
		return "", err
	}
	start, err := scraper.Fetchable(s.pages.Client, "url", typedURL)
	if err != nil {
		return "", err
	}
	crawl := models.Crawl{ID: models.NewID("crw"), Shop: weburl.Shop(start.String()), Status: models.CrawlScraping}
	if crawl.Plan, err = plan.encoded(); err != nil {
		return "", err
	}
	return crawl.ID, s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if !actor.Keyless {
			crawl.AccountID = &actor.AccountID
			if err := s.wallets.RequireAPage(tx, actor.AccountID); err != nil {
				return err
			}
		}
		if err := save(tx, &crawl); err != nil {
			return err
		}
		if err := queuePages(tx, &crawl, []string{start.String()}, 0); err != nil {
			return err
		}
		return s.enqueueNext(tx, &crawl)
	})
}

func (s *Service) enqueueNext(tx *gorm.DB, crawl *models.Crawl) error {
	crawl.Batch, crawl.Worker, crawl.Claims = crawl.Batch+1, "", 0
	return cmp.Or(save(tx, crawl), s.queue.EnqueueCrawlBatch(tx, crawl.ID, crawl.Batch))
}

func (s *Service) end(tx *gorm.DB, crawl *models.Crawl, status models.CrawlStatus, problem string) error {
	crawl.Status, crawl.Problem = status, problem
	s.visits.End(crawl.ID)
	if crawl.Worker == "" { // a worker gives up the shop's turn itself, once its requests have ended
		if err := s.pages.Turns.Leave(tx, crawl.Shop, crawl.ID, 0); err != nil {
			return err
		}
	}
	return save(tx, crawl)
}

func findCrawl(db *gorm.DB, actor models.Actor, id string) (models.Crawl, error) {
	return database.One[models.Crawl](db.Where("id = ? AND coalesce(account_id, '') = ? AND expires_at > ?", models.Storable(id), actor.AccountID, db.NowFunc()),
		models.Errorf(models.CodeNotFound, "There is no such crawl. Results are kept for a day."))
}

// CancelCrawl ends a crawl and keeps its documents. Pages under way are dropped, and free.
func (s *Service) CancelCrawl(ctx context.Context, actor models.Actor, id string) (status models.CrawlStatus, err error) {
	if err := actor.MayChange(); err != nil {
		return "", err
	}
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		crawl, err := findCrawl(tx.Clauses(database.ForUpdate), actor, id)
		if err == nil && crawl.Status == models.CrawlScraping {
			err = s.end(tx, &crawl, models.CrawlCancelled, "")
		}
		status = crawl.Status
		return err
	})
	return status, err
}

// Progress is a crawl with one page of its documents. More means that further ones are stored.
type Progress struct {
	models.Crawl
	Total     int
	Documents []json.RawMessage
	More      bool
}

// Crawl returns a crawl's state, and its documents after the first skip.
func (s *Service) Crawl(ctx context.Context, actor models.Actor, id string, skip int) (progress Progress, err error) {
	db := s.db.WithContext(ctx)
	if progress.Crawl, err = findCrawl(db, actor, id); err != nil {
		return progress, err
	}
	plan, err := planOf(progress.Crawl)
	if err != nil {
		return progress, err
	}
	if progress.Total = progress.Completed; progress.Status != models.CrawlCompleted {
		progress.Total = min(progress.Completed+progress.Pending, plan.Limit)
	}
	skip = min(max(skip, 0), progress.Completed)
	var pages []models.CrawlPage
	err = db.Raw(`
		SELECT document FROM (
			SELECT document, number, sum(length(document)) OVER (ORDER BY number) - length(document) AS before
			FROM crawl_pages WHERE crawl_id = ? AND number > ? AND number <= ?) pages
		WHERE before < ? ORDER BY number`, id, skip, min(skip+pageDocuments, progress.Completed), pageBytes).Scan(&pages).Error
	progress.Documents = make([]json.RawMessage, len(pages))
	for i, page := range pages {
		progress.Documents[i] = page.Document
	}
	progress.More = skip+len(pages) < progress.Completed
	return progress, err
}

// Sweep deletes expired crawls, and queues again the batch of each that has shown no life, as after a crash.
func (s *Service) Sweep(ctx context.Context) error {
	return s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if err := tx.Where("expires_at <= ?", tx.NowFunc()).Delete(&models.Crawl{}).Error; err != nil {
			return err
		}
		var silent []models.Crawl
		err := tx.Raw(`
			UPDATE crawls SET touched_at = clock_timestamp(), worker = '' WHERE id IN (
				SELECT id FROM crawls WHERE status = ? AND touched_at < clock_timestamp() - make_interval(secs => ?)
				FOR NO KEY UPDATE SKIP LOCKED)
			RETURNING id, batch`, models.CrawlScraping, silence.Seconds()).Scan(&silent).Error
		for _, crawl := range silent {
			err = cmp.Or(err, s.queue.EnqueueCrawlBatch(tx, crawl.ID, crawl.Batch))
		}
		return err
	})
}
