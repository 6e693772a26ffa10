package linklist

import (
	"context"
	"strings"

	"shelfmap/internal/app/run"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// FromScraper names the category scraper whose last run gives the links.
type FromScraper struct {
	ScraperID, SourceScraperID string
	// URLField is the field that holds each link: "url" unless it names a mapped one.
	URLField string
}

// AddFromScraper adds the links that another scraper's last run found. One on another host is skipped and counted.
func (s *Service) AddFromScraper(ctx context.Context, actor models.Actor, input FromScraper) (Added, error) {
	if err := actor.MayChange(); err != nil {
		return Added{}, err
	}
	links, err := s.feedOfRun(ctx, actor, input.SourceScraperID, input.URLField)
	if err != nil {
		return Added{}, err
	}
	return s.add(ctx, actor, input.ScraperID, collected, func(models.Scraper) (feed, error) { return links, nil })
}

func (s *Service) feedOfRun(ctx context.Context, actor models.Actor, sourceID, urlField string) (feed, error) {
	last, err := s.runs.Last(ctx, actor, sourceID)
	if err != nil {
		return nil, err
	}
	if last == nil || last.State.Active() {
		return nil, models.Invalid("sourceScraperId", "That scraper has no finished run yet. Run it, then try again.")
	}
	results, err := s.runs.Results(ctx, actor, last.ID, "")
	if err != nil {
		return nil, err
	}
	column, err := urlColumn(results, urlField)
	if err != nil {
		return nil, err
	}
	return func(offer func([]Link) error) error {
		return results.Each(ctx, func(rows []models.RunRow) error {
			links := make([]Link, len(rows))
			for i, row := range rows {
				if addr, _ := column.Value(row).(string); !weburl.TooLong(addr) {
					links[i] = Link{URL: addr, Title: row.Name}
				}
			}
			return offer(links)
		})
	}, nil
}

func urlColumn(results *run.Results, field string) (run.Column, error) {
	for _, column := range results.Columns {
		if strings.EqualFold(column.Field, field) || field == "" && column.Field == "url" {
			return column, nil
		}
	}
	return run.Column{}, models.Invalid("urlFieldName", "That scraper's last run has no such field. Leave it out to use url.")
}
