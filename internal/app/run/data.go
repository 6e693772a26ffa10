package run

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/format/sheet"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// Record is a row as JSON: every column, null when unknown, with prices as exact numbers.
type Record map[string]any

func recordOf(run models.Run, columns []Column, row models.RunRow) Record {
	record := Record{"scraperId": run.ScraperID, "runId": run.ID, "scrapedAt": row.ReadAt.UTC().Truncate(time.Second), "sources": row.Sources}
	for _, column := range columns {
		value := column.Value(row)
		if number, ok := value.(sheet.Number); ok {
			value = json.Number(number)
		}
		record[column.Field] = value
	}
	return record
}

// DataQuery asks for the rows of a group's scrapers, or of one of them.
type DataQuery struct {
	GroupID     string
	ScraperID   string
	LastRunOnly bool
	Paging      models.Paging
}

// Data returns one page of rows, the newest run's first.
func (s *Service) Data(ctx context.Context, actor models.Actor, query DataQuery) (page models.Page[Record], err error) {
	if page.Paging, err = query.Paging.Checked(models.DefaultPageSize); err != nil {
		return page, err
	}
	db := s.db.WithContext(ctx)
	runs, err := runsOf(db, actor, query)
	if err != nil {
		return page, err
	}
	var shares []share
	if shares, page.Total, err = sharesOf(db, runs, page.Paging); err != nil || len(shares) == 0 {
		return page, err
	}
	page.Items, err = recordsOf(db, shares)
	return page, err
}

func runsOf(db *gorm.DB, actor models.Actor, query DataQuery) (*gorm.DB, error) {
	if _, err := scraper.FindGroup(db, actor, "groupId", query.GroupID); err != nil {
		return nil, err
	}
	scrapers := db.Model(&models.Scraper{}).Select("id").Where("group_id = ?", query.GroupID)
	if query.ScraperID != "" {
		if _, err := scraper.Find(db, actor, query.ScraperID); err != nil {
			return nil, err
		}
		scrapers = scrapers.Where("id = ?", query.ScraperID)
	}
	if query.LastRunOnly {
		return lastOfEach(db, scrapers, "NOT pruned"), nil
	}
	return db.Model(&models.Run{}).Where("scraper_id IN (?) AND NOT pruned", scrapers), nil
}

// share is the rows that one run gives to a page.
type share struct {
	models.Run
	Skip, Take, AllRows int
}

// sharesOf goes by each run's count, so that only the runs that the page falls in are read. It also returns the sum of the counts.
func sharesOf(db, runs *gorm.DB, paging models.Paging) (shares []share, total int, err error) {
	// The oldest run is always taken, to carry the sum to a page beyond the last.
	err = db.Raw(`
		SELECT runs.*, greatest(@first - before, 0) AS skip, least(@beyond - before, counted.items) - greatest(@first - before, 0) AS take,
			before + counted.items AS all_rows
		FROM (SELECT id, items, (sum(items) OVER newest)::bigint - items AS before, lead(number) OVER newest IS NULL AS oldest
			FROM ( @runs ) runs WHERE items > 0 WINDOW newest AS (ORDER BY number DESC ROWS UNBOUNDED PRECEDING)) counted
		JOIN runs USING (id) WHERE oldest OR before < @beyond AND before + counted.items > @first ORDER BY number DESC`,
		map[string]any{"runs": runs, "first": paging.Offset(), "beyond": paging.Offset() + paging.Size}).Scan(&shares).Error
	if len(shares) == 0 {
		return nil, 0, err
	}
	total = shares[len(shares)-1].AllRows
	return slices.DeleteFunc(shares, func(s share) bool { return s.Take <= 0 }), total, err
}

func recordsOf(db *gorm.DB, shares []share) (records []Record, err error) {
	var ids []string
	var skips, takes []int
	runs, columns := map[string]models.Run{}, map[string][]Column{}
	for _, s := range shares {
		ids, skips, takes = append(ids, s.ID), append(skips, s.Skip), append(takes, s.Take)
		runs[s.ID], columns[s.ID] = s.Run, Columns(s.Type, s.Mapping)
	}
	var rows []models.RunRow
	err = db.Raw(`
		SELECT taken.* FROM unnest(?::text[], ?::bigint[], ?::bigint[]) WITH ORDINALITY shares (id, skip, take, turn),
			LATERAL (SELECT * FROM run_rows WHERE run_id = shares.id ORDER BY position, item OFFSET skip LIMIT take) taken
		ORDER BY turn, position, item`, database.Array(ids), database.Array(skips), database.Array(takes)).Scan(&rows).Error
	for _, row := range rows {
		records = append(records, recordOf(runs[row.RunID], columns[row.RunID], row))
	}
	return records, err
}

// Sample returns up to 100 rows of a scraper's last run.
func (s *Service) Sample(ctx context.Context, actor models.Actor, scraperID string) ([]Record, error) {
	found, err := s.scrapers.Get(ctx, actor, scraperID)
	if err != nil {
		return nil, err
	}
	page, err := s.Data(ctx, actor, DataQuery{GroupID: found.GroupID, ScraperID: found.ID, LastRunOnly: true, Paging: models.Paging{Size: 100}})
	return page.Items, err
}
