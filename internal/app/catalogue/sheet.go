package catalogue

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"shelfmap/internal/format/grid"
	"shelfmap/internal/format/productsheet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/models"
)

// largeSheetBytes is the size from which sheets take turns.
const largeSheetBytes = 4 << 20

// Preview is what a sheet would do.
type Preview struct {
	Plan
	Sheet productsheet.Sheet
	// Missing are the stored products that the sheet does not name.
	Missing Some[string]
	// Full means that the catalogue would be too large, unless the missing are removed.
	Full bool
	// Fingerprint differs if any effect of the sheet does.
	Fingerprint string
	missing     []string
}

// Usable counts the rows that stand for a product.
func (p Preview) Usable() int { return p.New.Count + p.Changed.Count + p.Unchanged }

// Confirmation is the user's answer to a preview. Removing needs its Fingerprint.
type Confirmation struct {
	Fingerprint   string
	RemoveMissing bool
}

var errOutdated = models.Invalid("fingerprint", "Your products have changed since this preview. Nothing was stored. Look at the preview again.")

// PreviewSheet changes nothing.
func (s *Service) PreviewSheet(ctx context.Context, actor models.Actor, data string, chosen productsheet.Choices) (preview Preview, err error) {
	defer errwrap.While("previewing a product sheet", &err)
	err = s.withSheet(ctx, actor, data, chosen, func(db *gorm.DB, sheet productsheet.Sheet) error {
		found, err := Load(db, actor.AccountID)
		if err == nil {
			preview, err = previewOf(db, found, sheet)
		}
		return err
	})
	return preview, err
}

// StoreSheet does what the preview showed, or nothing.
func (s *Service) StoreSheet(ctx context.Context, actor models.Actor, data string, chosen productsheet.Choices, answer Confirmation) (done Preview, err error) {
	defer errwrap.While("storing a product sheet", &err)
	if answer.RemoveMissing && answer.Fingerprint == "" {
		return done, models.Invalid("fingerprint", "To remove products, preview the sheet first and send its fingerprint.")
	}
	err = s.withSheet(ctx, actor, data, chosen, func(db *gorm.DB, sheet productsheet.Sheet) error {
		return db.Transaction(func(tx *gorm.DB) error {
			found, err := LockForChange(tx, actor)
			if err != nil {
				return err
			}
			switch done, err = previewOf(tx, found, sheet); {
			case err != nil:
				return err
			case answer.Fingerprint != "" && answer.Fingerprint != done.Fingerprint:
				return errOutdated
			case done.Usable() == 0 && done.Unusable.Count > 0:
				first := done.Unusable.First[0]
				return models.Invalid("columns", "No row of this sheet can be used. Row %d: %s Check its columns in the preview.", first.Row, first.Text)
			case done.Usable() == 0:
				return models.Invalid("columns", "No row of this sheet can be used. Check its columns in the preview.")
			case answer.RemoveMissing && len(done.missing) > 0:
				if err := removable(tx, found).Where("sku = ANY(?)", database.Array(done.missing)).Delete(&Product{}).Error; err != nil {
					return fmt.Errorf("removing the missing products: %w", err)
				}
			}
			return done.store(tx, actor.AccountID)
		})
	})
	return done, err
}

// withSheet reads before any lock is taken.
func (s *Service) withSheet(ctx context.Context, actor models.Actor, data string, chosen productsheet.Choices, use func(*gorm.DB, productsheet.Sheet) error) error {
	if err := actor.MayChange(); err != nil {
		return err
	}
	work := func(ctx context.Context) error {
		db := s.DB.WithContext(ctx)
		found, err := Load(db, actor.AccountID)
		if err != nil {
			return err
		}
		sheet, err := productsheet.Read(data, chosen, found.Currency, db.NowFunc())
		if err != nil {
			return err
		}
		return use(db, sheet)
	}
	if grid.UnpackedBytes(data) > largeSheetBytes {
		return s.InLargeTurn(ctx, actor.AccountID, work)
	}
	return work(ctx)
}

func previewOf(db *gorm.DB, found models.Catalogue, sheet productsheet.Sheet) (p Preview, err error) {
	if p.Plan, err = planFor(db, found, sheet.Currency, sheet.Entries); err != nil {
		return p, err
	}
	p.Sheet, p.Notes = sheet, slices.Concat(sheet.Notes, p.Notes)
	if found.OwnScraperID != nil {
		p.Notes = append(p.Notes, "Products from your shop take only their cost from a sheet, and a brand or code that they lack.")
	}
	if err := removable(db, found).Order("sku").Pluck("sku", &p.missing).Error; err != nil {
		return p, fmt.Errorf("finding the missing products: %w", err)
	}
	p.missing = slices.DeleteFunc(p.missing, func(sku string) bool { return p.named[sku] > 0 })
	p.Missing = Some[string]{len(p.missing), p.missing[:min(len(p.missing), mostShown)]}
	stored, err := countOf(db, found.AccountID)
	if err != nil {
		return p, err
	}
	p.Full = stored+p.New.Count > MaxProducts
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{found.Currency, p.Currency, p.New.Count, p.writes, p.missing}); err != nil {
		return p, fmt.Errorf("summing up the preview: %w", err)
	}
	p.Fingerprint = hex.EncodeToString(hash.Sum(nil)[:16])
	return p, nil
}
