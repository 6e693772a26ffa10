package run

import (
	"context"
	"encoding/json"
	"time"

	"shelfmap/internal/scraper"
	"shelfmap/internal/sheet"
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
	runs, err := s.runsOf(ctx, actor, query)
	if err != nil {
		return page, err
	}
	// Each run knows its count, so only the runs that the page falls in are read.
	for _, run := range runs {
		skip, room := max(page.Offset()-page.Total, 0), page.Size-len(page.Items)
		if page.Total += run.Items; skip >= run.Items || room == 0 {
			continue
		}
		var rows []models.RunRow
		err := s.db.WithContext(ctx).Where("run_id = ?", run.ID).Order("position, item").Offset(skip).Limit(min(room, run.Items-skip)).Find(&rows).Error
		if err != nil {
			return page, err
		}
		columns := Columns(run.Type, run.Mapping)
		for _, row := range rows {
			page.Items = append(page.Items, recordOf(run, columns, row))
		}
	}
	return page, nil
}

func (s *Service) runsOf(ctx context.Context, actor models.Actor, query DataQuery) (runs []models.Run, err error) {
	db := s.db.WithContext(ctx)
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
	chosen := db.Model(&models.Run{}).Where("scraper_id IN (?) AND NOT pruned", scrapers)
	if query.LastRunOnly {
		chosen = lastOfEach(chosen)
	}
	err = db.Table("(?) AS runs", chosen).Select("id, scraper_id, type, mapping, items").Order("number DESC").Find(&runs).Error
	return runs, err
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
