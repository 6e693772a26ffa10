package harvest

import (
	"context"
	"fmt"
	"slices"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/reader/urlgroup"
	"shelfmap/models"
)

var surveys = urlgroup.NewCache()

// Verdict groups all the stored entries, whatever the filter, and says which are product pages.
func (s *Selection) Verdict(ctx context.Context) (_ *urlgroup.Verdict, err error) {
	defer errwrap.While("finding the product pages", &err)
	// The key has the shop, since a set that has followed its shop to another host is grouped anew.
	survey, err := surveys.Take(ctx, s.Stored.ID+" "+s.Stored.Shop, s.set, s.Stored.Shop)
	if err != nil {
		return nil, explainGone(err)
	}
	var checks []models.PageCheck
	if err := s.db.WithContext(ctx).Where("set_id = ?", s.Stored.ID).Find(&checks).Error; err != nil {
		return nil, err
	}
	checked := map[string]bool{}
	for _, check := range checks {
		checked[check.URL] = check.Product
	}
	verdict := survey.Judge(checked, urlgroup.Wish{Chosen: s.market})
	if s.market != "" && verdict.Market != s.market && verdict.Products > 0 {
		return nil, models.Invalid("market", "The sitemap lists no products in the market “%s”. Choose one again under Sitemaps.", models.Shortened(s.market, 100))
	}
	if verdict.SureOfMarket {
		return verdict, nil
	}
	wish, err := s.wish(ctx, survey)
	if err != nil {
		return nil, err
	}
	return survey.Judge(checked, wish), nil
}

// linksSampled is how many of a list's links say which market it is in.
const linksSampled = 500

func (s *Selection) wish(ctx context.Context, survey *urlgroup.Survey) (wish urlgroup.Wish, err error) {
	db := s.db.WithContext(ctx)
	if wish.Country, err = scraper.CountryOf(db, s.Scraper.AccountID); err != nil || s.Scraper.List.LinkCount == 0 {
		return wish, err
	}
	var links []string
	err = db.Model(&models.Link{}).Where("list_id = ? AND state <> ?", s.Scraper.List.ID, models.LinkGone).Order("position").Limit(linksSampled).Pluck("url", &links).Error
	if err != nil {
		return wish, fmt.Errorf("sampling the link list: %w", err)
	}
	held := map[string]bool{}
	for _, link := range links {
		held[link] = true
	}
	wish.Held, err = survey.MarketOf(ctx, s.set, held)
	return wish, explainGone(err)
}

// Groups is the verdict on a scraper's stored entries, in a market or, with none, in the one that fits.
func (s *Service) Groups(ctx context.Context, actor models.Actor, scraperID, market string) (_ *urlgroup.Verdict, err error) {
	defer errwrap.While("grouping addresses", &err)
	selection, err := s.Select(ctx, actor, scraperID, "", Filter{Market: market})
	if err != nil {
		return nil, err
	}
	return selection.Verdict(ctx)
}

// keepGroups lets an unknown key match nothing: a saved filter may name a group that the shop has dropped.
func (s *Selection) keepGroups(ctx context.Context, filter Filter) error {
	if !filter.ProductsOnly && len(filter.Groups) == 0 {
		return nil
	}
	verdict, err := s.Verdict(ctx)
	if err != nil {
		return err
	}
	s.filter.Members = verdict.Members(func(group urlgroup.Group) bool {
		return (!filter.ProductsOnly || group.Kind == urlgroup.Products) && (len(filter.Groups) == 0 || slices.Contains(filter.Groups, group.Key) || slices.Contains(filter.Groups, group.WiderKey))
	})
	return nil
}
