package run

import (
	"slices"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/polite"
	"shelfmap/internal/reader/product"
	"shelfmap/internal/reader/shopfeed"
	"shelfmap/models"
)

// feedBatch is how many links are in memory at once.
const feedBatch = 500

// keptPage is the last reading of a link's page, which a feed's prices are laid over.
type keptPage struct {
	models.RunRow
	// Shape is the product's as the feed last listed it, or empty.
	Shape string
}

func settingsOf(run *models.Run) int32 {
	return hashFor(run.InBrowser, run.Locale, run.Mapping, run.Currency)
}

// keepRows keeps those of the selected rows that pages gave, apart from any run, so that they outlast it.
func keepRows(tx *gorm.DB, run *models.Run, rows *gorm.DB) error {
	return tx.Exec(`
		INSERT INTO kept_pages (scraper_id, url_hash, reading, settings)
		SELECT DISTINCT ON (md5(url)) ?::text, md5(url), to_jsonb(r), ?::int FROM (?) r WHERE sources->>'price' IS DISTINCT FROM ?
		ON CONFLICT (scraper_id, url_hash) DO UPDATE SET reading = excluded.reading, settings = excluded.settings`,
		run.ScraperID, settingsOf(run), rows, shopfeed.Source).Error
}

// keepEarlierPages takes up the pages that were paid for while the feed was switched off.
func keepEarlierPages(tx *gorm.DB, run *models.Run) error {
	var earlier []models.Run
	if err := tx.Where("scraper_id = ? AND id <> ? AND NOT trial AND NOT matched_only", run.ScraperID, run.ID).Order("number DESC").Limit(3).Find(&earlier).Error; err != nil {
		return err
	}
	if at := slices.IndexFunc(earlier, func(r models.Run) bool { return r.Feed.Stage != "" }); at >= 0 {
		earlier = earlier[:at]
	}
	for _, old := range slices.Backward(earlier) {
		if old.Remapped || old.Type == models.TypeCategory || settingsOf(&old) != settingsOf(run) {
			continue
		}
		if err := keepRows(tx, run, tx.Table("run_rows").Where("run_id = ?", old.ID)); err != nil {
			return err
		}
	}
	return nil
}

// keepPages keeps a batch's stored rows, and forgets the pages that no longer hold a product.
func keepPages(tx *gorm.DB, run *models.Run, results []result) error {
	var read []int
	var gone []string
	for _, r := range results {
		if len(r.Value.rows) > 0 {
			read = append(read, r.Position)
		} else if r.Failure == nil || r.Failure.Code == polite.NotFound || r.Failure.Code == polite.Forbidden {
			gone = append(gone, r.URL)
		}
	}
	if len(gone) > 0 {
		err := tx.Exec("DELETE FROM kept_pages WHERE scraper_id = ? AND url_hash = ANY (ARRAY(SELECT md5(unnest(?::text[]))))", run.ScraperID, database.Array(gone)).Error
		if err != nil {
			return err
		}
	}
	if len(read) == 0 {
		return nil
	}
	// The range keeps the planner from reading all of a run that its statistics lack.
	return keepRows(tx, run, tx.Table("run_rows").Where("run_id = ? AND position BETWEEN ? AND ? AND position = ANY(?)",
		run.ID, slices.Min(read), slices.Max(read), database.Array(read)))
}

// eachKeptLink goes through the run's untried links that have a kept page which this run would read alike.
func eachKeptLink(tx *gorm.DB, run *models.Run, visit func([]models.RunPage) error) error {
	for after := -1; ; {
		var pages []models.RunPage
		// The subquery keeps this on both tables' indexes, whatever the planner thinks of tables that were just filled.
		err := tx.Raw(`SELECT position, url FROM run_pages p WHERE run_id = ? AND position > ? AND code = ? AND (
				SELECT settings = ? AND (reading->>'reader')::int = ? AND reading->>'led_to' = '' FROM kept_pages WHERE scraper_id = ? AND url_hash = md5(p.url))
			ORDER BY position LIMIT ?`, run.ID, after, models.PagePending, settingsOf(run), product.Version, run.ScraperID, 10*feedBatch).Scan(&pages).Error
		if err != nil || len(pages) == 0 {
			return err
		}
		if err := visit(pages); err != nil {
			return err
		}
		after = pages[len(pages)-1].Position
	}
}

// keptPagesOf returns the links' kept pages by address.
func keptPagesOf(tx *gorm.DB, run *models.Run, links []feedLink) (map[string]keptPage, error) {
	urls := make([]string, len(links))
	for i, link := range links {
		urls[i] = link.URL
	}
	var pages []keptPage
	err := tx.Raw(`SELECT r.*, shape FROM kept_pages, jsonb_populate_record(NULL::run_rows, reading) r
		WHERE scraper_id = ? AND url_hash = ANY (ARRAY(SELECT md5(unnest(?::text[]))))`, run.ScraperID, database.Array(urls)).Scan(&pages).Error
	byURL := make(map[string]keptPage, len(pages))
	for _, page := range pages {
		byURL[page.URL] = page
	}
	return byURL, err
}

// shapeNote is how the feed lists a link's product, and whether that outdates its kept page.
type shapeNote struct {
	url, shape string
	outdated   bool
}

func storeShapes(tx *gorm.DB, run *models.Run, notes []shapeNote) error {
	if len(notes) == 0 {
		return nil
	}
	var urls, shapes []string
	var outdated []bool
	for _, note := range notes {
		urls, shapes, outdated = append(urls, note.url), append(shapes, note.shape), append(outdated, note.outdated)
	}
	return database.ExecForBulk(tx, `UPDATE kept_pages k SET shape = n.shape, settings = CASE WHEN NOT outdated THEN settings END
		FROM unnest(?::text[], ?::text[], ?::bool[]) n (url, shape, outdated)
		WHERE scraper_id = ? AND url_hash = md5(n.url) AND url_hash = ANY (ARRAY(SELECT md5(unnest(?::text[]))))`,
		database.Array(urls), database.Array(shapes), database.Array(outdated), run.ScraperID, database.Array(urls))
}
