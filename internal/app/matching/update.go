package matching

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/matcher"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/giveway"
	"shelfmap/models"
)

const (
	offersAtOnce   = 2000
	productsAtOnce = 500
)

var errProductsChanged = errors.New("the products changed meanwhile")

// scan is how far one scraper's offers have been looked through. The JSON names are the columns.
type scan struct {
	ScraperID string `json:"scraper_id"`
	// Products is the hash of the products, or 0 if the scraper is no rival.
	Products int64 `json:"products"`
	Revision int64 `json:"revision"`
	Through  int64 `json:"through"`
	Done     bool  `json:"done"`
}

func (s scan) save(tx *gorm.DB) error {
	return database.Store(tx, "match_scans", "scraper_id", []scan{s})
}

// update is one turn's work on one catalogue.
type update struct {
	db        *gorm.DB
	catalogue models.Catalogue
	products  int64 // their hash
	// index is made when the first offer needs it. skus names its products.
	index *matcher.Index
	skus  []string
}

// Update is the catalogue's step that brings its matches up to date.
func (s *Service) Update(ctx context.Context, found models.Catalogue) (more bool, err error) {
	defer errwrap.While("matching offers", &err)
	u, until := update{db: s.DB.WithContext(ctx), catalogue: found}, time.Now().Add(s.Turn)
	scans, err := u.dueScans()
	if err != nil {
		return false, err
	}
	for _, at := range scans {
		for scanned := false; !at.Done; {
			giveway.Pause()
			before, settling := at, scanned
			if settling {
				err = u.db.Transaction(func(tx *gorm.DB) error { return u.settleNext(tx, &at) })
			} else {
				scanned, err = u.scanNext(&at)
			}
			if errors.Is(err, errScraperGone) {
				break
			}
			if errors.Is(err, errProductsChanged) {
				return true, nil
			}
			if err != nil {
				return false, fmt.Errorf("matching the offers of %s: %w", at.ScraperID, err)
			}
			// A turn that only found its scan finished goes on, or the backlog might never be reached.
			if (settling || at != before) && time.Now().After(until) {
				return true, nil
			}
		}
	}
	return false, nil
}

// productsHash covers all that matches depend on but prices, which change too often to start afresh for. It is 0 with no products.
func productsHash(db *gorm.DB, accountID string) (hash int64, err error) {
	err = db.Raw(`SELECT coalesce(hashtextextended(sum(hashtextextended(concat_ws(chr(31), sku, name, brand, gtin, mpn), 0))::text, ?) | 1, 0)
		FROM catalogue_products WHERE account_id = ?`, matcher.Version, accountID).Scan(&hash).Error
	if err != nil {
		return 0, fmt.Errorf("hashing the products: %w", err)
	}
	return hash, nil
}

// dueScans lists the scans to go on with. One starts again if the products or its offers have changed.
func (u *update) dueScans() (due []scan, err error) {
	if u.products, err = productsHash(u.db, u.catalogue.AccountID); err != nil {
		return nil, err
	}
	var shops []struct {
		ID      string
		Current int64
		Stored  scan `gorm:"embedded"`
	}
	err = u.db.Raw(`SELECT s.id, r.revision AS current, m.* FROM scrapers s JOIN offer_revisions r ON r.scraper_id = s.id
		LEFT JOIN match_scans m ON m.scraper_id = s.id WHERE account_id = ? ORDER BY s.id`, u.catalogue.AccountID).Scan(&shops).Error
	if err != nil {
		return nil, fmt.Errorf("finding the shops to match: %w", err)
	}
	for _, shop := range shops {
		wanted := scan{ScraperID: shop.ID, Products: u.products, Revision: shop.Current}
		if u.products == 0 || isOwnShop(u.catalogue, shop.ID) {
			wanted.Products, wanted.Revision = 0, 0 // One scan withdraws its offers, if it ever was a rival.
		}
		switch stored := shop.Stored; {
		case stored.Products != wanted.Products || stored.Revision != wanted.Revision:
			due = append(due, wanted)
		case stored.ScraperID != "" && !stored.Done:
			due = append(due, stored)
		}
	}
	return due, nil
}

// settleNext takes some products off the backlog.
func (u *update) settleNext(tx *gorm.DB, at *scan) error {
	if err := lockShop(tx, at.ScraperID); err != nil {
		return err
	}
	var skus []string
	if err := tx.Table("match_backlog").Where("scraper_id = ?", at.ScraperID).Order("sku").Limit(productsAtOnce).Pluck("sku", &skus).Error; err != nil {
		return fmt.Errorf("reading the backlog: %w", err)
	}
	if at.Done = len(skus) < productsAtOnce; len(skus) > 0 {
		if err := settle(tx, u.catalogue, at.ScraperID, skus); err != nil {
			return err
		}
		if err := tx.Exec("DELETE FROM match_backlog WHERE scraper_id = ? AND sku <= ?", at.ScraperID, skus[len(skus)-1]).Error; err != nil {
			return fmt.Errorf("shortening the backlog: %w", err)
		}
	}
	return at.save(tx)
}
