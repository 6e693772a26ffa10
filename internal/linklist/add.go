package linklist

import (
	"context"
	"fmt"

	"shelfmap/internal/address"
	"shelfmap/internal/database"
	"shelfmap/internal/entries"
	"shelfmap/internal/harvest"
	"shelfmap/models"
)

const maxTitleLength = 500

// Link is a page to put on a list.
type Link struct {
	URL   string
	Title string
}

// Added counts what became of the links offered to a list.
type Added struct {
	Added            int
	AlreadyListed    int
	SkippedOtherHost int
	LinkCount        int
}

// feed offers links to a list, a batch at a time.
type feed func(offer func([]Link) error) error

// Add puts typed links on a list. One that cannot be used refuses them all, by name.
func (s *Service) Add(ctx context.Context, actor models.Actor, scraperID string, links []Link) (Added, error) {
	return s.add(ctx, actor, scraperID, func(scraper models.Scraper) (feed, error) {
		return checkedLinks(scraper, links)
	})
}

// FromSitemap says which stored entries to add.
type FromSitemap struct {
	ScraperID string
	// HarvestID, if given, is the reading that the user saw.
	HarvestID string
	Filter    harvest.Filter
	// Ticked, if not nil, narrows the entries to these addresses.
	Ticked []string
}

// AddFromSitemap adds stored entries. One on another host is skipped and counted.
func (s *Service) AddFromSitemap(ctx context.Context, actor models.Actor, input FromSitemap) (Added, error) {
	if err := actor.MayChange(); err != nil {
		return Added{}, err
	}
	selection, err := s.harvests.Select(ctx, actor, input.ScraperID, input.HarvestID, input.Filter)
	if err != nil {
		return Added{}, err
	}
	ticked := map[string]bool{}
	for _, addr := range input.Ticked {
		ticked[addr] = true
	}
	fromEntries := func(offer func([]Link) error) error {
		return selection.Each(ctx, func(batch []entries.Entry) error {
			links := make([]Link, 0, len(batch))
			for _, entry := range batch {
				if input.Ticked == nil || ticked[entry.URL] {
					links = append(links, Link{URL: entry.URL, Title: entry.ImageTitle})
				}
			}
			return offer(links)
		})
	}
	return s.add(ctx, actor, input.ScraperID, func(models.Scraper) (feed, error) { return fromEntries, nil })
}

func (s *Service) add(ctx context.Context, actor models.Actor, scraperID string, source func(models.Scraper) (feed, error)) (added Added, err error) {
	_, err = s.change(ctx, actor, scraperID, func(tx database.BulkTx, scraper *models.Scraper) error {
		links, err := source(*scraper)
		if err == nil {
			added, err = s.insert(ctx, tx, scraper, links)
		}
		return err
	})
	return added, err
}

func checkedLinks(scraper models.Scraper, typed []Link) (feed, error) {
	shop := address.Shop(scraper.URL)
	links := make([]Link, len(typed))
	for i, link := range typed {
		field := fmt.Sprintf("links[%d].url", i)
		parsed, err := address.Parse(link.URL)
		if err != nil {
			return nil, models.Invalid(field, "%q cannot be used: %v.", models.Shortened(link.URL, 200), err)
		}
		links[i] = Link{URL: parsed.String(), Title: models.Storable(link.Title)}
		if !address.OnShop(links[i].URL, shop) {
			return nil, models.Errorf(models.CodeLinkHostMismatch, "%s is not on %s, this scraper's shop.", links[i].URL, shop).On(field)
		}
	}
	return func(offer func([]Link) error) error { return offer(links) }, nil
}
