package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/heartbeat"
	"shelfmap/internal/platform/trace"
	"shelfmap/models"
)

const (
	batchPages = 1000
	// A batch that has failed so often will not succeed, and each try fetches its pages again.
	maxClaims      = 10
	heartbeatEvery = 300 * time.Millisecond
	// silence is a little over a hold's lease, so that a revived batch finds the dead worker's hold gone.
	silence = wallet.HoldLease + time.Second
)

// claimed is a batch that this worker has the money and the shop's turn for.
type claimed struct {
	run   models.Run
	hold  wallet.Hold
	pages []models.RunPage
	// deferred were read by earlier batches, and are still to be charged or found blocked.
	deferred []models.RunPage
}

// Work does one batch of a run and queues the next. It returns a wait when the batch must be tried again later.
// If the context ends, the pages read so far are still stored and charged.
func (s *Service) Work(ctx context.Context, runID string, number int) (wait time.Duration, err error) {
	batch, wait, err := s.claim(ctx, runID, number)
	if batch == nil || err != nil {
		return wait, err
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Minute)
	defer cancel()
	defer heartbeat.Every(heartbeatEvery, func() {
		if !s.heartbeat(lasting, batch) {
			stop()
		}
	})()
	read, err := s.read(reading, batch)
	if err == nil {
		err = s.commit(lasting, batch, read)
	}
	if err != nil {
		return 0, errors.Join(err, s.wallets.Release(s.db.WithContext(lasting), batch.hold.ID))
	}
	return 0, nil
}

func (s *Service) claim(ctx context.Context, runID string, number int) (batch *claimed, wait time.Duration, err error) {
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		return locked(tx, runID, func(run *models.Run) error {
			if !run.State.Active() || run.Batch != number {
				return nil
			}
			if taken, err := s.wallets.Holding(tx, run.HoldID); taken || err != nil {
				return err
			}
			if run.ScraperID == nil {
				run.StopReason = models.StopUser
			}
			if run.StopReason != "" || run.Claims >= maxClaims {
				return s.end(tx, run)
			}
			batch, wait, err = s.prepare(tx, run)
			return err
		})
	})
	return batch, wait, err
}

func (s *Service) prepare(tx *gorm.DB, run *models.Run) (*claimed, time.Duration, error) {
	if wait, err := s.pages.Turns.Take(tx, run.Shop, run.ID); wait > 0 || err != nil {
		return nil, wait, errors.Join(err, save(tx, run))
	}
	pages := min(batchPages, run.Untried()) + len(run.Repeats.Deferred)
	if price := s.wallets.PagePrice(); run.SpendingCap > 0 && price > 0 {
		if pages = min(pages, int((run.SpendingCap-run.Cost)/price)); pages < 1 {
			run.StopReason = models.StopSpendingCap
			return nil, 0, s.end(tx, run)
		}
	}
	hold, err := s.wallets.Reserve(tx, run.AccountID, pages)
	if errors.Is(err, wallet.ErrAllHeld) {
		return nil, time.Second, errors.Join(s.pages.Turns.Leave(tx, run.Shop, run.ID, 0), save(tx, run))
	}
	if models.CodeOf(err) != "" {
		run.StopReason = models.StopWalletBudget
		return nil, 0, s.end(tx, run)
	}
	if err != nil {
		return nil, 0, err
	}
	run.State, run.HoldID, run.Claims = models.RunRunning, hold.ID, run.Claims+1
	batch := &claimed{run: *run, hold: hold}
	if batch.deferred, err = deferredPages(tx, run); err != nil {
		return nil, 0, fmt.Errorf("loading the pages still to be charged: %w", err)
	}
	// With no room left the batch only charges the deferred pages, unless they may be a block.
	room := hold.Pages - len(batch.deferred)
	if run.Repeats.InARow > 1 {
		room = max(room, 1)
	}
	if room > 0 {
		if batch.pages, err = pendingPages(tx, run, min(room, batchPages)); err != nil {
			return nil, 0, fmt.Errorf("choosing a batch's pages: %w", err)
		}
	}
	return batch, 0, save(tx, run)
}

func deferredPages(tx *gorm.DB, run *models.Run) (pages []models.RunPage, err error) {
	var positions []int
	for _, page := range run.Repeats.Deferred {
		positions = append(positions, page.Position)
	}
	if len(positions) > 0 {
		err = tx.Where("run_id = ? AND position IN ?", run.ID, positions).Find(&pages).Error
	}
	return pages, err
}

// pendingPages goes in list order, or while a block is suspected takes a sample from all over the list.
func pendingPages(tx *gorm.DB, run *models.Run, limit int) (pages []models.RunPage, err error) {
	order := "position"
	if suspectsBlock(run.Repeats) {
		order, limit = fmt.Sprintf("hashint8extended(position, %d)", run.Batch), min(limit, sampleSize(run)-run.Repeats.Sampled)
	}
	// Untried links come before retried ones, or a block of refusals could hide them for ever.
	for _, run.Cursor = range []int{run.Cursor, 0} {
		err = tx.Where("run_id = ? AND position >= ? AND code = ?", run.ID, run.Cursor, models.PagePending).Order(order).Limit(limit).Find(&pages).Error
		if err != nil || len(pages) > 0 {
			break
		}
	}
	return pages, err
}

// heartbeat keeps the hold and the shop's turn. It reports false when the batch should stop.
func (s *Service) heartbeat(ctx context.Context, batch *claimed) (goOn bool) {
	db := s.db.WithContext(ctx)
	if err := s.wallets.Renew(db, batch.hold.ID); err != nil {
		return !errors.Is(err, wallet.ErrHoldLost)
	}
	var stopping bool
	err := errors.Join(s.pages.Turns.Keep(db, batch.run.Shop, batch.run.ID), db.Raw(`
		UPDATE runs SET touched_at = clock_timestamp() WHERE id = ? RETURNING stop_reason <> '' OR scraper_id IS NULL`,
		batch.run.ID).Scan(&stopping).Error)
	if err != nil {
		s.log.Warn("run heartbeat failed", trace.Field, batch.run.CorrelationID, "run", batch.run.ID, "error", err)
	}
	return !stopping
}
