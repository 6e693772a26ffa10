package wallet

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"shelfmap/internal/platform/heartbeat"
	"shelfmap/models"
)

// PayForPage holds one page's price while fetch runs, and charges it only if fetch succeeds.
// What fetch returns, if not nil, stores the page in the same transaction as the charge.
func (s *Service) PayForPage(ctx context.Context, accountID string, charge Movement, fetch func() (store func(*gorm.DB) error, err error)) error {
	db := s.db.WithContext(ctx)
	var hold Hold
	err := db.Transaction(func(tx *gorm.DB) (err error) {
		hold, err = s.Reserve(tx, accountID, 1)
		return err
	})
	if err != nil {
		return err
	}
	stop := heartbeat.Every(HoldLease/3, func() { _ = s.Renew(db, hold.ID) }) // Settle reports a lost hold
	store, err := fetch()
	stop()
	if err == nil {
		charge.SubjectID = models.NewID("pag")
		charge.Key = charge.SubjectID
		err = db.Transaction(func(tx *gorm.DB) error {
			if err := s.Settle(tx, hold, 1, charge); err != nil || store == nil {
				return err
			}
			return store(tx)
		})
	}
	if err != nil {
		return errors.Join(err, s.Release(s.db.WithContext(context.WithoutCancel(ctx)), hold.ID))
	}
	return nil
}
