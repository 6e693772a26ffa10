package crawl

import (
	"fmt"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/app/pagejob"
	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// Store keeps a batch's documents, and queues the pages that they link to.
func (j *job) Store(tx *gorm.DB, batch pagejob.Batch[outcome]) (pagejob.Bill, error) {
	crawl, before := j.crawl, j.crawl.Completed
	for _, result := range batch.Results {
		if err := store(tx, crawl, j.plan, result); err != nil {
			return pagejob.Bill{}, err
		}
	}
	charge := wallet.Movement{Kind: models.EntryCrawl, SubjectID: crawl.ID, Key: fmt.Sprint(crawl.ID, "/", crawl.Batch), Reason: "Crawl of " + crawl.Shop}
	if len(batch.Results) > 0 {
		charge.Address = batch.Results[0].URL
	}
	crawl.Batch++
	return pagejob.Bill{Pages: crawl.Completed - before, Movement: charge}, nil
}

func store(tx *gorm.DB, crawl *models.Crawl, plan Plan, r pagejob.Result[outcome]) error {
	page := models.CrawlPage{CrawlID: crawl.ID, URL: r.URL}
	switch {
	case r.Again:
	case r.Failure != nil:
		crawl.Pending, crawl.Failed, crawl.Problem = crawl.Pending-1, crawl.Failed+1, r.Failure.Message
		if r.Failure.SuggestsBlock() {
			crawl.Refusals++
		}
	default:
		crawl.Pending, crawl.Refusals = crawl.Pending-1, 0
		if fresh, err := claimDestination(tx, page, r.Value.finalURL); err != nil {
			return err
		} else if fresh {
			crawl.Completed++
			page.Number, page.Document = new(crawl.Completed), r.Value.document
		}
		// Twice the limit leaves room for failures, and bounds a site with endless links.
		if r.Depth < *plan.MaxDepth && crawl.Known < 2*plan.Limit+100 {
			if err := queuePages(tx, crawl, r.Value.links, r.Depth+1); err != nil {
				return err
			}
		}
	}
	return tx.Exec("UPDATE crawl_pages SET tries = ?, pending = ?, number = ?, document = ? WHERE crawl_id = ? AND position = ? AND pending",
		r.Tries, r.Again, page.Number, page.Document, crawl.ID, r.Position).Error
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
	crawl.Known += int(queued.RowsAffected)
	crawl.Pending += int(queued.RowsAffected)
	return queued.Error
}
