package run

import (
	"context"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// CollectCategory makes a category scraper beside a product scraper, and runs it.
func (s *Service) CollectCategory(ctx context.Context, actor models.Actor, besideID, typed string, maxPages int) error {
	beside, err := s.scrapers.Get(ctx, actor, besideID)
	if err != nil {
		return err
	}
	addr, err := s.addressOnShop(beside, typed)
	if err != nil {
		return err
	}
	if err := s.wallets.RequireAPage(s.db.WithContext(ctx), actor.AccountID); err != nil {
		return err
	}
	category, err := s.scrapers.Save(ctx, actor, scraper.Settings{
		Name: models.Shortened("Category "+weburl.Path(addr), 200), URL: addr, Type: models.TypeCategory, MaxPages: maxPages, GroupID: beside.GroupID,
	})
	if err == nil {
		_, err = s.Start(ctx, actor, category.ID, AllLinks)
	}
	return err
}

func (s *Service) addressOnShop(owner models.Scraper, typed string) (string, error) {
	addr, err := s.scrapers.CheckedAddress("url", typed)
	if shop := weburl.Shop(owner.URL); err == nil && !weburl.OnShop(addr, shop) {
		return "", models.Errorf(models.CodeLinkHostMismatch, "Use a page of %s, this scraper's shop.", shop).On("url")
	}
	return addr, err
}

// Category is a category scraper with the run that links would be taken from, if it has one.
type Category struct {
	Scraper models.Scraper
	Last    *models.Run
}

// Categories lists the category scrapers that can feed a scraper's list, newest first.
//
// Deprecated: it grows with the account. Use CategoryPage.
func (s *Service) Categories(ctx context.Context, actor models.Actor, beside models.Scraper) ([]Category, error) {
	scrapers, err := s.scrapers.Categories(ctx, actor, beside)
	if err != nil {
		return nil, err
	}
	return s.withLastRuns(ctx, scrapers)
}

// CategoryPage is one page of Categories.
func (s *Service) CategoryPage(ctx context.Context, actor models.Actor, beside models.Scraper, paging models.Paging) (models.Page[Category], error) {
	scrapers, err := s.scrapers.CategoryPage(ctx, actor, beside, paging)
	if err != nil {
		return models.Page[Category]{}, err
	}
	categories, err := s.withLastRuns(ctx, scrapers.Items)
	return models.Page[Category]{Paging: scrapers.Paging, Items: categories, Total: scrapers.Total}, err
}

func (s *Service) withLastRuns(ctx context.Context, scrapers []models.Scraper) ([]Category, error) {
	ids := make([]string, len(scrapers))
	for i := range scrapers {
		ids[i] = scrapers[i].ID
	}
	var runs []models.Run
	if err := lastOfEach(s.db.WithContext(ctx), ids).Find(&runs).Error; err != nil {
		return nil, err
	}
	last := map[string]*models.Run{}
	for i := range runs {
		last[*runs[i].ScraperID] = &runs[i]
	}
	categories := make([]Category, len(scrapers))
	for i, found := range scrapers {
		categories[i] = Category{found, last[found.ID]}
	}
	return categories, nil
}
