// Package comparison holds the use cases that set the user's prices against their rivals'.
package comparison

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/mail"
	"shelfmap/internal/reader/fetch"
	"shelfmap/models"
)

// Service compares prices.
type Service struct {
	DB     *gorm.DB
	Client *fetch.Client
	Mails  *mail.Service
	Log    *slog.Logger
	// RatesURL has the bank's daily rates. If it is empty, only the user's own rates convert.
	RatesURL string
}

// HasProducts reports whether the account has anything to compare.
func (s *Service) HasProducts(ctx context.Context, actor models.Actor) (has bool, err error) {
	if err := s.DB.WithContext(ctx).Raw("SELECT EXISTS (SELECT FROM catalogue_products WHERE account_id = ?)", actor.AccountID).Scan(&has).Error; err != nil {
		return false, fmt.Errorf("looking for the user's products: %w", err)
	}
	return has, nil
}

// Shop is a scraper as the comparison needs it.
type Shop struct {
	ID, Name string
	Terms    models.Terms `gorm:"serializer:json"`
	Health   models.Health
}

// market is all that prices are judged by, at one moment.
type market struct {
	catalogue models.Catalogue
	now       time.Time
	shops     map[string]Shop
	// rates has the currencies that can be converted.
	rates map[string]Rate
}

// marketOf knows no shop until loadShops has been called.
func marketOf(db *gorm.DB, found models.Catalogue) (m *market, err error) {
	zone, err := scraper.ZoneOf(db, found.AccountID)
	if err != nil {
		return nil, fmt.Errorf("reading the account's time zone: %w", err)
	}
	m = &market{catalogue: found, now: db.NowFunc().In(zone), shops: map[string]Shop{}}
	m.rates, err = ratesFor(db, found)
	return m, err
}

// loadShops loads those of the shops that it does not know yet.
func (m *market) loadShops(db *gorm.DB, ids []string) error {
	ids = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool { return m.shops[id].ID != "" })
	if len(ids) == 0 {
		return nil
	}
	var shops []Shop
	err := db.Table("scrapers").Select("id, name, terms, health").Where("account_id = ? AND id = ANY(?)", m.catalogue.AccountID, database.Array(ids)).Scan(&shops).Error
	if err != nil {
		return fmt.Errorf("loading the rivals: %w", err)
	}
	for _, shop := range shops {
		m.shops[shop.ID] = shop
	}
	return nil
}

// outdatedOwnRun is nil unless the products come from a shop whose last run is too old.
func (m *market) outdatedOwnRun(db *gorm.DB) (*time.Time, error) {
	if m.catalogue.OwnScraperID == nil {
		return nil, nil
	}
	var last []time.Time
	err := db.Table("runs").Where("scraper_id = ? AND NOT trial AND finished_at IS NOT NULL", *m.catalogue.OwnScraperID).Order("number DESC").Limit(1).Pluck("finished_at", &last).Error
	if err != nil {
		return nil, fmt.Errorf("finding the last run of the user's shop: %w", err)
	}
	if len(last) == 0 || m.now.Sub(last[0]) <= FreshFor {
		return nil, nil
	}
	return new(last[0].UTC().Truncate(time.Second)), nil
}

// rivals lists the shops with a match, by name.
func (m *market) rivals(db *gorm.DB) (rivals []Shop, err error) {
	if err := m.loadShops(db, m.catalogue.Summary.Rivals); err != nil {
		return nil, err
	}
	for _, id := range m.catalogue.Summary.Rivals {
		if shop, found := m.shops[id]; found {
			rivals = append(rivals, shop)
		}
	}
	slices.SortStableFunc(rivals, func(a, b Shop) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return rivals, nil
}
