// Package sheetfeed holds the secret addresses from which a spreadsheet reads the comparison, or a scraper's offers.
package sheetfeed

import (
	"context"
	"fmt"
	"strings"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/app/comparison"
	"shelfmap/internal/app/offers"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/secret"
	"shelfmap/models"
)

const (
	// Path is where feeds are served. The secret and ".csv" follow it.
	Path = "/sheet/"
	// MostFeeds bounds an account's, and with ReadsAnHour the work that it gets for free.
	MostFeeds = 50
)

// Service keeps feeds.
type Service struct {
	DB         *gorm.DB
	Comparison *comparison.Service
	Offers     offers.Service
	BaseURL    string
}

// Filters pick a feed's rows. Of the comparison's, only Search applies to offers. They are stored as JSON, so the tags must stay.
type Filters struct {
	comparison.Query
	OnlyStale bool `json:"stale,omitempty"`
}

// Feed is one address, without its secret.
type Feed struct {
	ID, AccountID string
	// One of these made it, and it ends with them.
	UserID, KeyID *string
	// ConnectionID is set if an assistant made it for the user. Revoking the connection ends it.
	ConnectionID *string
	// ScraperID is nil for the comparison.
	ScraperID *string
	Name      string
	Filters   Filters `gorm:"serializer:json"`
	Hash      []byte
	// Large means that it was over LargeBytes when it was last written.
	Large      bool
	CreatedAt  time.Time
	LastReadAt *time.Time
	// Maker and Shop are names, which only List fills in.
	Maker, Shop string `gorm:"->"`
}

// TableName tells GORM.
func (Feed) TableName() string { return "sheet_feeds" }

// Request describes a new feed. With no scraper it gives the comparison.
type Request struct {
	Name, ScraperID string
	Filters         Filters
}

// Made is a new feed with its address, which is not stored.
type Made struct {
	Feed
	URL string
}

// Formula is for a cell in Google Sheets. It names a locale, or a sheet with decimal commas would take 19.90 for a date or for text.
func (m Made) Formula() string { return `=IMPORTDATA("` + m.URL + `"; ","; "en_US")` }

// Create makes a feed. It is free.
func (s *Service) Create(ctx context.Context, actor models.Actor, request Request) (made Made, err error) {
	defer errwrap.While("creating a sheet feed", &err)
	if err := actor.MayChange(); err != nil {
		return made, err
	}
	token := secret.New()
	made = Made{URL: s.BaseURL + Path + token + ".csv", Feed: Feed{
		ID: models.NewID("fed"), AccountID: actor.AccountID, UserID: orNil(actor.UserID), KeyID: orNil(actor.KeyID),
		ConnectionID: orNil(actor.ConnectionID), ScraperID: orNil(request.ScraperID), Hash: secret.Hash(token),
	}}
	if made.Filters, err = request.checkedFilters(); err != nil {
		return made, err
	}
	table, err := s.tableOf(ctx, made.Feed)
	if err != nil {
		return made, err
	}
	if strings.TrimSpace(request.Name) == "" {
		request.Name = table.title
	}
	if made.Name, err = models.CheckedName("name", request.Name); err != nil {
		return made, err
	}
	if made.Large, err = table.isLarge(ctx); err != nil {
		return made, err
	}
	// The table fills in a week ago by itself. Kept as a date, that would recede for ever.
	if made.Filters.Since == table.weekAgo {
		made.Filters.Since = ""
	}
	err = s.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error { return store(tx, actor, &made.Feed) })
	return made, err
}

func (r Request) checkedFilters() (Filters, error) {
	f := r.Filters
	switch {
	case r.ScraperID == "" && f.OnlyStale:
		return f, models.Invalid("stale", "Only a feed of a scraper's offers takes this filter.")
	case r.ScraperID != "" && f.Query != comparison.Query{Search: f.Search}:
		return f, models.Invalid("scraperId", "A feed of a scraper's offers takes only the filters search and stale.")
	}
	for field, text := range map[string]*string{"search": &f.Search, "brand": &f.Brand} {
		var err error
		if *text, err = models.CheckedText(field, *text, 200); err != nil {
			return f, err
		}
	}
	return f, nil
}

func store(tx *gorm.DB, actor models.Actor, feed *Feed) error {
	if err := database.Lock(tx, "sheet feeds "+actor.AccountID); err != nil {
		return err
	}
	var count int64
	if err := tx.Model(&Feed{}).Where("account_id = ?", actor.AccountID).Count(&count).Error; err != nil {
		return fmt.Errorf("counting the feeds: %w", err)
	}
	if count >= MostFeeds {
		return models.Errorf(models.CodeInvalid, "An account can have %d feeds. Revoke one first.", MostFeeds)
	}
	if err := tx.Create(feed).Error; err != nil {
		return fmt.Errorf("storing a feed: %w", err)
	}
	return audit.Admin(tx, actor, "Created the spreadsheet feed %s", feed.Name)
}

// List returns the account's feeds, newest first.
func (s *Service) List(ctx context.Context, actor models.Actor) (feeds []Feed, err error) {
	err = s.DB.WithContext(ctx).Raw(`SELECT f.*, coalesce(u.email, 'The key ' || k.name, '') AS maker, coalesce(s.name, '') AS shop
		FROM sheet_feeds f LEFT JOIN users u ON u.id = user_id LEFT JOIN api_keys k ON k.id = key_id LEFT JOIN scrapers s ON s.id = scraper_id
		WHERE f.account_id = ? ORDER BY f.created_at DESC, f.id`, actor.AccountID).Scan(&feeds).Error
	if err != nil {
		return nil, fmt.Errorf("listing the feeds: %w", err)
	}
	return feeds, nil
}

// Revoke ends a feed at once, and returns what it was.
func (s *Service) Revoke(ctx context.Context, actor models.Actor, id string) (feed Feed, err error) {
	defer errwrap.While("revoking a sheet feed", &err)
	if err := actor.MayChange(); err != nil && actor.ReadOnly { // A suspended account may still close an address.
		return feed, err
	}
	err = s.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		deleted := tx.Clauses(clause.Returning{}).Where("id = ? AND account_id = ?", models.Storable(id), actor.AccountID).Delete(&feed)
		if err := database.Changed(deleted, errNoFeed); err != nil {
			return err
		}
		return audit.Admin(tx, actor, "Revoked the spreadsheet feed %s", feed.Name)
	})
	return feed, err
}

var errNoFeed = models.Errorf(models.CodeNotFound, "There is no such feed. It may have been revoked.")

func orNil(id string) *string {
	if id == "" {
		return nil
	}
	return &id
}
