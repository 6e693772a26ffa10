// Package sample sets up the comparison of demo mode: made-up products, and rivals that are read like any shop.
package sample

import (
	"context"
	"slices"
	"sync"

	"shelfmap/internal/app/catalogue"
	"shelfmap/internal/app/linklist"
	"shelfmap/internal/app/run"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/demoshop"
	"shelfmap/internal/format/productsheet"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// Rival is a sample shop that is being served.
type Rival struct {
	demoshop.Rival
	URL string
}

// Service has no rivals outside demo mode.
type Service struct {
	Rivals    []Rival
	PagePrice models.Money
	Catalogue *catalogue.Service
	Scrapers  *scraper.Service
	Links     *linklist.Service
	Runs      *run.Service
	// turn makes a second click see the first one's work. The rivals live in this process, so a lock in it is enough.
	turn sync.Mutex
}

// Quote is what Add does, and the most that it costs.
type Quote struct {
	Products, Rivals, Pages int
	Cost                    models.Money
}

// Quote is the same for every account.
func (s *Service) Quote() Quote {
	quote := Quote{Products: len(demoshop.OwnProducts()), Rivals: len(s.Rivals)}
	for _, rival := range s.Rivals {
		quote.Pages += len(rival.Paths())
	}
	quote.Cost = s.PagePrice * models.Money(quote.Pages)
	return quote
}

// Add does what is left to do, and counts the runs that it started.
func (s *Service) Add(ctx context.Context, actor models.Actor, quoted models.Money) (started int, err error) {
	defer errwrap.While("adding the sample comparison", &err)
	if len(s.Rivals) == 0 {
		return 0, models.Errorf(models.CodeInvalid, "This server has no sample shops. They come with --demo.")
	} else if quoted < s.Quote().Cost {
		return 0, models.Errorf(models.CodeInvalid, "The price has changed. Nothing was started. Look at it again.")
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	if err := s.addProducts(ctx, actor); err != nil {
		return 0, err
	}
	scrapers, err := s.Scrapers.All(ctx, actor)
	if err != nil {
		return 0, err
	}
	for _, rival := range s.Rivals {
		began, err := s.read(ctx, actor, rival, scrapers)
		if err != nil {
			return started, err
		} else if began {
			started++
		}
	}
	return started, nil
}

// addProducts never mixes made-up products with the user's.
func (s *Service) addProducts(ctx context.Context, actor models.Actor) error {
	state, err := s.Catalogue.State(ctx, actor)
	if err != nil {
		return err
	}
	if state.Products > 0 || state.OwnScraperID != nil {
		own, err := s.Catalogue.List(ctx, actor, demoshop.OwnSKUPrefix, models.Paging{Size: 1})
		if err == nil && own.Total == 0 {
			return models.Errorf(models.CodeInvalid, "You have products of your own, so the sample was not added.")
		}
		return err
	}
	var entries []productsheet.Entry
	for i, p := range demoshop.OwnProducts() {
		entries = append(entries, productsheet.Entry{
			Row: i + 1, SKU: p.SKU, Name: &p.Name, Brand: &p.Brand, GTIN: &p.GTIN, Price: &p.Price, Cost: &p.Cost, Image: new(s.Rivals[0].URL + p.Picture()),
		})
	}
	_, err = s.Catalogue.Put(ctx, actor, "EUR", entries)
	return err
}

// read leaves a rival that has run alone, so that no page is paid for twice.
func (s *Service) read(ctx context.Context, actor models.Actor, rival Rival, scrapers []models.Scraper) (started bool, err error) {
	var shop models.Scraper
	if at := slices.IndexFunc(scrapers, func(s models.Scraper) bool { return weburl.Shop(s.URL) == weburl.Shop(rival.URL) }); at >= 0 {
		shop = scrapers[at]
	} else if shop, err = s.Scrapers.Save(ctx, actor, scraper.Settings{Name: rival.Name, Description: "A made-up rival for the sample comparison.", URL: rival.URL}); err != nil {
		return false, err
	}
	if last, err := s.Runs.Last(ctx, actor, shop.ID); err != nil || last != nil {
		return false, err
	}
	var links []linklist.Link
	for _, path := range rival.Paths() {
		links = append(links, linklist.Link{URL: rival.URL + path})
	}
	if _, err := s.Links.Add(ctx, actor, shop.ID, links); err != nil {
		return false, err
	}
	_, err = s.Runs.Start(ctx, actor, shop.ID, run.AllLinks)
	return err == nil, err
}
