package pagejob

import (
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
)

// errJobLost means that the job was removed, or went to another worker. Nothing more of this turn may be stored.
var errJobLost = errors.New("the job is no longer this worker's")

const fullDiskWait = 10 * time.Second

// commit stores the results so far with their charge. It plans more pages, or if the turn is over hands the job back or ends it.
// It fails if the job or the hold was lost, so a page that another worker took over is never charged twice.
func (t *turn[T]) commit(tx *gorm.DB) (next []Target, over bool, err error) {
	if alive, err := t.job.Lock(tx); err != nil {
		return nil, false, err
	} else if !alive {
		return nil, false, errJobLost
	}
	renewed := tx.Exec("UPDATE page_jobs SET claims = 0, leased_until = clock_timestamp() + make_interval(secs => ?) WHERE id = ? AND worker = ?",
		jobLease.Seconds(), t.row.ID, t.worker)
	if err := database.Changed(renewed, errJobLost); err != nil {
		return nil, false, err
	}
	bill, err := t.job.Store(tx, Batch[T]{
		Results: t.results, Payable: t.hold.Pages - t.underWay, PagePrice: t.hold.PagePrice, Resume: t.resume(), Starved: t.starved,
	})
	if err != nil {
		return nil, false, fmt.Errorf("storing pages: %w", err)
	}
	ask := Ask{After: t.lastPlanned, Most: t.ahead - t.underWay, UnderWay: t.underWay, PagePrice: t.hold.PagePrice}
	if t.job.Over() {
		t.stopStarting()
	}
	if t.starting.Err() != nil {
		ask.Most = 0
	}
	plan, err := t.job.Next(tx, ask)
	if err != nil {
		return nil, false, fmt.Errorf("planning pages: %w", err)
	}
	if t.underWay+len(plan.Pages) == 0 {
		return nil, true, t.finish(tx, bill)
	}
	if err := t.job.Save(tx); err != nil {
		return nil, false, err
	}
	// The wallet comes last, since all of the account's work waits for its lock.
	if err := t.pay(tx, bill, t.underWay+plan.Owed+len(plan.Pages)); err != nil {
		return nil, false, err
	}
	return plan.Pages[:min(max(t.hold.Pages-t.underWay-plan.Owed, 0), len(plan.Pages))], false, nil
}

func (t *turn[T]) finish(tx *gorm.DB, bill Bill) error {
	if err := t.line.Leave(tx, t.row.Shop, t.row.ID, t.pace.End()); err != nil {
		return err
	}
	if err := postpone(tx, t.row.ID, 0); err != nil {
		return err
	}
	conclude := t.job.Save
	if t.job.Over() {
		conclude = func(tx *gorm.DB) error { return t.end(tx, Ending{}) }
	}
	if err := conclude(tx); err != nil {
		return err
	}
	return t.pay(tx, bill, 0)
}

// pay charges the bill, and leaves a hold for as many of the pages to keep as the wallet covers.
func (t *turn[T]) pay(tx *gorm.DB, bill Bill, keep int) (err error) {
	if t.row.AccountID == nil {
		t.hold.Pages = keep
		return nil
	}
	hold, err := t.Wallets.SettleAndKeep(tx, t.hold, bill.Pages, bill.Movement, keep)
	if err != nil {
		return fmt.Errorf("charging %d pages: %w", bill.Pages, err)
	}
	t.hold = hold
	return nil
}

// abandon gives back what a failed turn has taken. Its job waits longer after each failure.
func (t *turn[T]) abandon(tx *gorm.DB, cause error) error {
	row, err := findJob(tx, t.row.ID)
	if err != nil {
		return err
	}
	if row != nil && row.Worker == t.worker {
		wait := time.Duration(row.Claims*row.Claims) * time.Second
		if database.IsFull(cause) { // That is no fault of the job, which goes on when there is room.
			wait, row.Claims = fullDiskWait, 0
		}
		if err := tx.Exec("UPDATE page_jobs SET claims = ? WHERE id = ?", row.Claims, row.ID).Error; err != nil {
			return err
		}
		if err := postpone(tx, row.ID, wait); err != nil {
			return err
		}
	}
	// The job's place in the shop's line belongs to whoever has the job now.
	if row == nil || row.Worker == t.worker {
		if err := t.line.Leave(tx, t.row.Shop, t.row.ID, t.pace.End()); err != nil {
			return err
		}
	}
	return t.Wallets.Release(tx, t.hold.ID)
}
