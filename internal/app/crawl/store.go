package crawl

import (
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/app/pagejob"
	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

const resultLife = 24 * time.Hour

// The codes of pages that have no document though no fetch of them failed.
const (
	codeDuplicate = "DUPLICATE"
	codeNotRead   = "NOT_READ"
)

func save(tx *gorm.DB, crawl *models.Crawl) error {
	crawl.ExpiresAt = tx.NowFunc().Add(resultLife)
	if err := tx.Save(crawl).Error; err != nil {
		return fmt.Errorf("storing %s: %w", crawl.ID, err)
	}
	return nil
}

// lockRunning gives nil for a crawl that is gone or has ended.
func lockRunning(tx *gorm.DB, id string) (*models.Crawl, error) {
	return database.Optional[models.Crawl](tx.Clauses(database.ForUpdate).Where("id = ? AND status = ?", id, models.CrawlScraping))
}

// bill uses up the crawl's batch number, which makes the charge unique.
func bill(crawl *models.Crawl, batch pagejob.Batch[outcome], pages int, reason string) pagejob.Bill {
	charge := wallet.Movement{Kind: models.EntryCrawl, SubjectID: crawl.ID, Key: fmt.Sprint(crawl.ID, "/", crawl.Batch), Reason: reason}
	if len(batch.Results) > 0 {
		charge.Address = batch.Results[0].URL
	}
	crawl.Batch++
	return pagejob.Bill{Pages: pages, Movement: charge}
}

// blockedInARow counts the pages in a row that a shop has turned away.
func blockedInARow(before int, result pagejob.Result[outcome]) int {
	switch {
	case result.Failure == nil:
		return 0
	case !result.Again && result.Failure.SuggestsBlock():
		return before + 1
	}
	return before
}

// storeResult keeps a page's document or failure, and counts it in the crawl.
func storeResult(tx *gorm.DB, crawl *models.Crawl, r pagejob.Result[outcome]) error {
	page := models.CrawlPage{CrawlID: crawl.ID, URL: r.URL}
	switch {
	case r.Again:
	case r.Failure != nil:
		page.FailureCode, page.Failure, page.FailedAt = string(r.Failure.Code), models.Storable(r.Failure.Message), new(tx.NowFunc())
		crawl.Pending, crawl.Failed, crawl.Problem = crawl.Pending-1, crawl.Failed+1, page.Failure
	default:
		crawl.Pending--
		fresh, err := claimDestination(tx, page, r.Value.finalURL)
		if err != nil {
			return fmt.Errorf("noting where %s leads: %w", r.URL, err)
		}
		if fresh {
			crawl.Completed++
			page.Number, page.Document = new(crawl.Completed), r.Value.document
		} else if isBatch(*crawl) { // Its caller named the address, and will look for it.
			page.FailureCode, page.FailedAt = codeDuplicate, new(tx.NowFunc())
			page.Failure = "This leads to " + models.Storable(r.Value.finalURL) + ", as another address of the batch does. It is given and charged once."
			crawl.Failed, crawl.Problem = crawl.Failed+1, page.Failure
		}
	}
	err := tx.Exec(`UPDATE crawl_pages SET tries = ?, pending = ?, number = ?, document = ?, failure_code = ?, failure = ?, failed_at = ?
		WHERE crawl_id = ? AND position = ? AND pending`,
		r.Tries, r.Again, page.Number, page.Document, page.FailureCode, page.Failure, page.FailedAt, crawl.ID, r.Position).Error
	if err != nil {
		return fmt.Errorf("storing %s: %w", r.URL, err)
	}
	return nil
}

// claimDestination reports false for a redirect to a page that the crawl has or will read, which must not be paid for twice.
func claimDestination(tx *gorm.DB, page models.CrawlPage, finalURL string) (bool, error) {
	key := weburl.KeyOf(finalURL)
	if key == weburl.KeyOf(page.URL) {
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
	if queued.Error != nil {
		return fmt.Errorf("queueing pages: %w", queued.Error)
	}
	crawl.Known += int(queued.RowsAffected)
	crawl.Pending += int(queued.RowsAffected)
	return nil
}
