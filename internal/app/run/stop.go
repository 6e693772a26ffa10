package run

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// Stop ends a scraper's run, keeping its rows, and returns its id; with none running it returns "".
// A batch under way notices within a second, and pays only for the pages that it had read.
func (s *Service) Stop(ctx context.Context, actor models.Actor, scraperID string) (id string, err error) {
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if _, err := scraper.Lock(tx, actor, scraperID); err != nil {
			return err
		}
		active, err := database.Optional[models.Run](tx.Where("scraper_id = ? AND finished_at IS NULL", scraperID))
		if active == nil {
			return err
		}
		id = active.ID
		return s.stop(tx, id)
	})
	return id, err
}

// Halt ends a run without waiting for its worker, whose batch is then neither kept nor charged.
// It joins the transaction of a caller who has checked the right to do it.
func (s *Service) Halt(tx *gorm.DB, id string) error {
	return locked(tx, id, func(run *models.Run) error {
		if err := s.wallets.Release(tx, run.HoldID); err != nil {
			return err
		}
		return s.stop(tx, id)
	})
}

func (s *Service) stop(tx *gorm.DB, id string) error {
	return locked(tx, id, func(run *models.Run) error {
		if !run.State.Active() {
			return nil
		}
		run.StopReason = cmp.Or(run.StopReason, models.StopUser)
		if working, err := s.wallets.Holding(tx, run.HoldID); err != nil {
			return err
		} else if working {
			return save(tx, run)
		}
		return s.end(tx, run)
	})
}

// Revive queues again the batch of each run that has shown no life for a hold's lease, as after a crash.
// A second job for a batch is harmless: the first to claim it does it.
func (s *Service) Revive(ctx context.Context) error {
	return s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var silent []models.Run
		err := tx.Raw(`
			UPDATE runs SET touched_at = clock_timestamp() WHERE id IN (
				SELECT id FROM runs WHERE finished_at IS NULL AND touched_at < clock_timestamp() - make_interval(secs => ?)
				FOR NO KEY UPDATE SKIP LOCKED)
			RETURNING id, batch`, silence.Seconds()).Scan(&silent).Error
		for _, run := range silent {
			err = cmp.Or(err, s.queue.EnqueueRunBatch(tx, run.ID, run.Batch))
		}
		return err
	})
}
