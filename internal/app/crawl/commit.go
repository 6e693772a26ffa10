package crawl

import (
	"cmp"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/polite"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// commit stores a batch's documents with their charge, unless the crawl was cancelled or handed on meanwhile.
func (s *Service) commit(tx *gorm.DB, batch *claimed, outcomes []outcome, rest time.Duration) error {
	crawl, err := database.Optional[models.Crawl](tx.Clauses(database.ForUpdate).Where("id = ? AND worker = ?", batch.crawl.ID, batch.crawl.Worker))
	if crawl == nil {
		return cmp.Or(err, s.release(tx, batch))
	}
	if err := s.pages.Turns.Leave(tx, crawl.Shop, crawl.ID, rest); err != nil || crawl.Status != models.CrawlScraping {
		return cmp.Or(err, s.release(tx, batch))
	}
	before := crawl.Completed
	for i, o := range outcomes {
		if err := store(tx, crawl, batch.plan, batch.pages[i], o); err != nil {
			return err
		}
	}
	if batch.hold != nil {
		charge := wallet.Movement{Kind: models.EntryCrawl, SubjectID: crawl.ID, Key: fmt.Sprint(crawl.ID, "/", crawl.Batch), Reason: "Crawl of " + crawl.Shop}
		if err := s.wallets.Settle(tx, *batch.hold, crawl.Completed-before, charge); err != nil {
			return err
		}
	}
	switch {
	case crawl.Refusals >= polite.RefusalLimit(crawl.Completed), crawl.Pending == 0 && crawl.Completed == 0:
		return s.end(tx, crawl, models.CrawlFailed, crawl.Problem)
	case crawl.Pending == 0, crawl.Completed >= batch.plan.Limit:
		return s.end(tx, crawl, models.CrawlCompleted, "")
	}
	return s.enqueueNext(tx, crawl)
}

func (s *Service) release(tx *gorm.DB, batch *claimed) error {
	if batch.hold == nil {
		return nil
	}
	return s.wallets.Release(tx, batch.hold.ID)
}

func store(tx *gorm.DB, crawl *models.Crawl, plan Plan, page models.CrawlPage, o outcome) error {
	switch {
	case o.failure != nil:
		page.Tries++
		if page.Pending = o.failure.WorthAnotherTry(page.Tries); !page.Pending {
			crawl.Pending, crawl.Failed, crawl.Problem = crawl.Pending-1, crawl.Failed+1, o.failure.Message
			if o.failure.Unwelcome() {
				crawl.Refusals++
			}
		}
	case o.document != nil:
		page.Pending, crawl.Pending, crawl.Refusals = false, crawl.Pending-1, 0
		if fresh, err := claimDestination(tx, page, o.finalURL); err != nil {
			return err
		} else if fresh {
			crawl.Completed++
			page.Number, page.Document = new(crawl.Completed), o.document
		}
		// Twice the limit leaves room for failures, and bounds a site with endless links.
		if page.Depth < *plan.MaxDepth && crawl.Known < 2*plan.Limit+100 {
			if err := queuePages(tx, crawl, o.links[:min(len(o.links), 2*maxLimit)], page.Depth+1); err != nil {
				return err
			}
		}
	default:
		return nil
	}
	return tx.Exec("UPDATE crawl_pages SET tries = ?, pending = ?, number = ?, document = ? WHERE crawl_id = ? AND key = ?",
		page.Tries, page.Pending, page.Number, page.Document, page.CrawlID, page.Key).Error
}

// claimDestination reports false for a redirect to a page that the crawl has or will read, which must not be paid for twice.
func claimDestination(tx *gorm.DB, page models.CrawlPage, finalURL string) (bool, error) {
	key := weburl.KeyOf(finalURL)
	if key == weburl.Key(page.Key) {
		return true, nil
	}
	noted := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&models.CrawlPage{CrawlID: page.CrawlID, Key: key[:], URL: models.Storable(finalURL)})
	return noted.RowsAffected == 1, noted.Error
}

func queuePages(tx *gorm.DB, crawl *models.Crawl, addresses []string, depth int) error {
	keys := make([][]byte, len(addresses))
	for i := range addresses {
		addresses[i] = models.Storable(addresses[i])
		key := weburl.KeyOf(addresses[i])
		keys[i] = key[:]
	}
	queued := tx.Exec(`
		INSERT INTO crawl_pages (crawl_id, key, position, url, depth, tries, pending)
		SELECT ?::text, key, ?::int + row_number() OVER (ORDER BY place), url, ?::int, 0, true
		FROM unnest(?::bytea[], ?::text[]) WITH ORDINALITY found (key, url, place)
		WHERE NOT EXISTS (SELECT FROM crawl_pages p WHERE p.crawl_id = ? AND p.key = found.key) ON CONFLICT DO NOTHING`,
		crawl.ID, crawl.Known, depth, database.Array(keys), database.Array(addresses), crawl.ID)
	crawl.Known += int(queued.RowsAffected)
	crawl.Pending += int(queued.RowsAffected)
	return queued.Error
}
