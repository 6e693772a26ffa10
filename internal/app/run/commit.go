package run

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/polite"
	"shelfmap/models"
)

// commit stores a batch's rows with their charge, and queues the next batch or ends the run.
// It fails if the hold was lost, so a page that another worker took over is never charged twice.
func (s *Service) commit(ctx context.Context, batch *claimed, read readBatch) error {
	return s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		return locked(tx, batch.run.ID, func(run *models.Run) error {
			tally(run, read)
			for _, store := range []func(*gorm.DB, *models.Run, []result) error{storeRows, queueNextPages} {
				if err := store(tx, run, read.results); err != nil {
					return err
				}
			}
			read.watch.conclude(run, len(batch.pages) == 0)
			pages, charged := bill(batch, read)
			if err := storePages(tx, run, pages); err != nil {
				return err
			}
			run.PagesCharged += charged
			run.Cost += batch.hold.PagePrice.Times(charged)
			charge := wallet.Movement{Kind: models.EntryRun, SubjectID: run.ID, Key: fmt.Sprint(run.ID, "/", run.Batch), Reason: "Run on " + run.Shop}
			if run.ScraperID != nil {
				charge.ScraperID = *run.ScraperID
			}
			if err := s.wallets.Settle(tx, batch.hold, charged, charge); err != nil {
				return err
			}
			if err := s.pages.Turns.Leave(tx, run.Shop, run.ID, read.rest); err != nil {
				return err
			}
			if run.StopReason != "" || run.Untried() == 0 {
				return s.end(tx, run)
			}
			return s.enqueueNext(tx, run)
		})
	})
}

// tally adds a batch to the run's counts, and stops the run if the shop keeps refusing.
func tally(run *models.Run, read readBatch) {
	// A sample is out of list order, so it does not move the cursor.
	gapless, gaveUp, turnedAway, answered := !read.watch.sampling, false, false, pagesAnswered(run)
	for _, r := range read.results {
		if r.failure != nil {
			gaveUp, turnedAway = gaveUp || r.failure.TurnedAway() && r.failure.Wait > polite.MaxRest, turnedAway || r.failure.TurnedAway()
		}
		if gapless = gapless && r.page.Code != models.PagePending; gapless {
			run.Cursor = r.page.Position + 1
		}
		switch r.page.Code {
		case models.PagePending:
		case models.PageRead:
			run.Succeeded++
		default:
			run.Failed++
		}
		if r.answered {
			answered, run.Refusals = answered+1, 0
		} else if r.failure.Unwelcome() {
			run.Refusals++
		}
	}
	if gaveUp || run.Refusals >= polite.RefusalLimit(answered) || turnedAway && run.Refusals >= run.Total {
		run.StopReason = cmp.Or(run.StopReason, models.StopShopBlocking)
	}
}

func pagesAnswered(run *models.Run) int { return run.PagesCharged + len(run.Repeats.Deferred) }

// bill returns the pages to store, and how many of them to charge: each that gave rows, then each with no product
// that is due, as far as the hold reaches.
func bill(batch *claimed, read readBatch) (pages []models.RunPage, charged int) {
	pages = slices.Clone(batch.deferred)
	for _, r := range read.results {
		if r.tried {
			pages = append(pages, r.page)
		}
	}
	for i := range pages {
		if pages[i].Code == models.PageRead {
			pages[i].Charged, charged = true, charged+1
		}
	}
	for i := range pages {
		if pages[i].Code == models.PageNoProduct && read.watch.judge(&pages[i]) && charged < batch.hold.Pages {
			pages[i].Charged, charged = true, charged+1
		}
	}
	return pages, charged
}

// storePages writes each page's result, and the same onto its link if that is still on the list.
func storePages(tx *gorm.DB, run *models.Run, pages []models.RunPage) error {
	var positions, tries, readers []int
	var codes, messages []string
	var charged []bool
	for _, page := range pages {
		positions, tries, charged = append(positions, page.Position), append(tries, page.Tries), append(charged, page.Charged)
		codes, messages, readers = append(codes, page.Code), append(messages, page.Message), append(readers, page.Reader)
	}
	if len(positions) == 0 {
		return nil
	}
	first, last := slices.Min(positions), slices.Max(positions)
	// A try leaves no date, since its rows are never carried over.
	// The ranges keep both updates on their indexes, whatever the planner thinks of a table that was just filled.
	return tx.Exec(`
		WITH done AS (
			UPDATE run_pages p SET tries = r.tries, code = r.code, message = r.message, charged = r.charged, reader = r.reader
			FROM unnest(?::bigint[], ?::int[], ?::text[], ?::text[], ?::bool[], ?::int[]) r (position, tries, code, message, charged, reader)
			WHERE p.run_id = ? AND p.position = r.position AND p.position BETWEEN ? AND ?
			RETURNING p.position, p.url, p.code)
		UPDATE links l SET state = CASE done.code WHEN 'OK' THEN 'SUCCESS' WHEN 'NO_PRODUCT' THEN 'NO_PRODUCT' ELSE 'ERROR' END,
			read_modified = CASE WHEN ? THEN 0 ELSE l.modified END
		FROM done WHERE l.list_id = (SELECT id FROM link_lists WHERE scraper_id = ?) AND l.position BETWEEN ? AND ?
			AND l.position = done.position AND l.url = done.url AND done.code <> 'PENDING'`,
		database.Array(positions), database.Array(tries), database.Array(codes), database.Array(messages), database.Array(charged),
		database.Array(readers), run.ID, first, last, run.Trial, run.ScraperID, first, last).Error
}

// storeRows keeps one row for a product that several category pages list.
func storeRows(tx *gorm.DB, run *models.Run, results []result) error {
	var rows []models.RunRow
	for _, r := range results {
		rows = append(rows, r.rows...)
	}
	if len(rows) == 0 || run.ScraperID == nil {
		return nil
	}
	stored := tx.Clauses(clause.OnConflict{DoNothing: true}).CreateInBatches(rows, 100)
	run.Items += int(stored.RowsAffected)
	return stored.Error
}

// queueNextPages follows each category to its next page, unless the run has that address already.
func queueNextPages(tx *gorm.DB, run *models.Run, results []result) error {
	var urls []string
	var steps []int
	for _, r := range results {
		if r.next != "" && !slices.Contains(urls, r.next) {
			urls, steps = append(urls, r.next), append(steps, r.page.Step+1)
		}
	}
	room := len(urls)
	if run.Trial {
		room = min(room, TrialLinks-run.Total)
	}
	if room < 1 {
		return nil
	}
	queued := tx.Exec(`
		INSERT INTO run_pages (run_id, position, url, step)
		SELECT ?::text, ?::bigint + row_number() OVER (ORDER BY place), url, step
		FROM unnest(?::text[], ?::int[]) WITH ORDINALITY next (url, step, place)
		WHERE url NOT IN (SELECT url FROM run_pages WHERE run_id = ? AND url = ANY(?)) ORDER BY place LIMIT ?`,
		run.ID, run.LastPosition, database.Array(urls), database.Array(steps), run.ID, database.Array(urls), room)
	run.LastPosition += int(queued.RowsAffected)
	run.Total += int(queued.RowsAffected)
	return queued.Error
}
