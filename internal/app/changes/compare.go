package changes

import (
	"context"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// Run is a run with how far its comparison has come.
type Run struct {
	models.Run
	ComparedAt *time.Time
	// Baseline means that there was nothing to compare it with.
	Baseline bool
	// Afresh counts the products that were not compared, since another version of the reader had read them last.
	Afresh int
}

// Compare works through every ended run of this run's scraper that is still to be compared, oldest first.
func (s *Service) Compare(ctx context.Context, runID string) error {
	db := s.db.WithContext(ctx)
	ended, err := database.Optional[models.Run](db.Where("id = ? AND scraper_id IS NOT NULL", runID))
	for more := ended != nil; more && err == nil; {
		err = db.Transaction(func(tx *gorm.DB) error {
			next, err := claimNext(tx, *ended.ScraperID)
			if more = next != nil; !more {
				return err
			}
			return s.compare(tx, next)
		})
	}
	return err
}

// claimNext does without the scraper's own lock, so that a long comparison holds up no run and no edit.
// The row lock only makes a deletion wait, so that it finds all that is written here.
func claimNext(tx *gorm.DB, scraperID string) (*Run, error) {
	if err := database.Lock(tx, "changes "+scraperID); err != nil {
		return nil, err
	}
	if err := tx.Exec("SELECT FROM scrapers WHERE id = ? FOR KEY SHARE", scraperID).Error; err != nil {
		return nil, err
	}
	return database.Optional[Run](tx.Where("scraper_id = ? AND finished_at IS NOT NULL AND compared_at IS NULL", scraperID).Order("number"))
}

func (s *Service) compare(tx *gorm.DB, run *Run) error {
	if !run.Trial {
		told, err := lastNumber(tx, run.ID)
		if err != nil {
			return err
		}
		if err := record(tx, run); err != nil {
			return err
		}
		if err := s.alert(tx, run.Run, told); err != nil {
			return err
		}
	}
	// A run that was retried meanwhile has moved on to another batch, and is compared again.
	return tx.Exec("UPDATE runs SET baseline = ?, afresh = ?, compared_at = CASE WHEN batch = ? THEN ?::timestamptz END WHERE id = ?",
		run.Baseline, run.Afresh, run.Batch, tx.NowFunc(), run.ID).Error
}

func lastNumber(tx *gorm.DB, runID string) (number int, err error) {
	err = tx.Raw("SELECT coalesce(max(number), 0) FROM changes WHERE run_id = ?", runID).Scan(&number).Error
	return number, err
}
