package harvest

import (
	"context"
	"slices"

	"shelfmap/internal/reader/urlgroup"
	"shelfmap/models"
)

var surveys urlgroup.Cache

// Verdict groups all the stored entries, whatever the filter, and says which are product pages.
func (s *Selection) Verdict(ctx context.Context) (*urlgroup.Verdict, error) {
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
	return survey.Judge(checked), nil
}

// Groups is the verdict on a scraper's stored entries.
func (s *Service) Groups(ctx context.Context, actor models.Actor, scraperID string) (*urlgroup.Verdict, error) {
	selection, err := s.Select(ctx, actor, scraperID, "", Filter{})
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
		return (!filter.ProductsOnly || group.Kind == urlgroup.Products) && (len(filter.Groups) == 0 || slices.Contains(filter.Groups, group.Key))
	})
	return nil
}
