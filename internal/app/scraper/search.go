package scraper

import (
	"context"
	"fmt"
	"math"
	"strings"

	"gorm.io/gorm"

	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

const newestFirst = "scrapers.created_at DESC, scrapers.id"

// Search returns a page of the scrapers whose name or address holds the text, newest first.
func (s *Service) Search(ctx context.Context, actor models.Actor, text string, paging models.Paging) (_ models.Page[models.Scraper], err error) {
	defer errwrap.While("searching scrapers", &err)
	matching := s.db.WithContext(ctx).Model(&models.Scraper{}).Where("account_id = ?", actor.AccountID)
	if text = strings.TrimSpace(text); text != "" {
		// The subquery lowers the text once, and not for each row.
		matching = matching.Where("strpos(search_text, (SELECT lower(?))) > 0", models.Storable(text))
	}
	return s.pageOf(ctx, matching, paging)
}

// pageOf counts and skips on the scrapers alone, and joins their lists only to the rows of the page.
func (s *Service) pageOf(ctx context.Context, matching *gorm.DB, paging models.Paging) (page models.Page[models.Scraper], err error) {
	if page.Paging, err = paging.Checked(models.DefaultPageSize); err != nil {
		return page, err
	}
	// One pass gives both, since a search reads every scraper of the account.
	var found struct {
		Total int
		IDs   []string `gorm:"column:ids;serializer:json"`
	}
	skipped := min(page.Offset(), math.MaxInt32-page.Size) // An array counts in 32 bits.
	err = matching.Select("count(*) AS total, to_json((array_agg(id::text ORDER BY "+newestFirst+"))[?:?]) AS ids", skipped+1, skipped+page.Size).Scan(&found).Error
	if page.Total = found.Total; err != nil || len(found.IDs) == 0 {
		return page, err
	}
	err = s.db.WithContext(ctx).Joins("List").Where("scrapers.id IN ?", found.IDs).Order(newestFirst).Find(&page.Items).Error
	return page, err
}

func (s *Service) categories(ctx context.Context, actor models.Actor, beside models.Scraper) *gorm.DB {
	return s.db.WithContext(ctx).Model(&models.Scraper{}).Where("account_id = ? AND url_shop = ? AND type = ? AND scrapers.id <> ?",
		actor.AccountID, weburl.Shop(beside.URL), models.TypeCategory, beside.ID)
}

// Categories returns the category scrapers that read the same shop as another scraper, newest first.
//
// Deprecated: it grows with the account. Use CategoryPage.
func (s *Service) Categories(ctx context.Context, actor models.Actor, beside models.Scraper) (scrapers []models.Scraper, err error) {
	defer errwrap.While("listing category scrapers", &err)
	err = s.categories(ctx, actor, beside).Joins("List").Order(newestFirst).Find(&scrapers).Error
	return scrapers, err
}

// CategoryPage is one page of Categories.
func (s *Service) CategoryPage(ctx context.Context, actor models.Actor, beside models.Scraper, paging models.Paging) (_ models.Page[models.Scraper], err error) {
	defer errwrap.While("paging category scrapers", &err)
	return s.pageOf(ctx, s.categories(ctx, actor, beside), paging)
}

// CategoryChoices is Categories for a menu: only the ids and names.
func (s *Service) CategoryChoices(ctx context.Context, actor models.Actor, beside models.Scraper) (choices []models.Scraper, err error) {
	defer errwrap.While("listing categories to choose from", &err)
	err = s.categories(ctx, actor, beside).Select("id, name").Order(newestFirst).Find(&choices).Error
	return choices, err
}

// CategoryAt returns the newest category scraper beside another that can run and reads just this address, or nil.
func (s *Service) CategoryAt(ctx context.Context, actor models.Actor, beside models.Scraper, addr string) (*models.Scraper, error) {
	var candidates []models.Scraper
	err := s.categories(ctx, actor, beside).Joins("List").Where(`NOT disabled AND "List".link_count = 0`).Order(newestFirst).Find(&candidates).Error
	if err != nil {
		return nil, fmt.Errorf("look for a category's scraper: %w", err)
	}
	for _, candidate := range candidates {
		if weburl.KeyOf(candidate.URL) == weburl.KeyOf(addr) {
			return &candidate, nil
		}
	}
	return nil, nil
}
