package wallet

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// HoldLease is how long a hold lasts unless renewed. It runs on the database's clock, which all instances share.
const HoldLease = 30 * time.Second

// ErrHoldLost means that a hold lapsed or was released. Its work must not be committed.
var ErrHoldLost = errors.New("the money held for this work was released")

// ErrAllHeld means that the balance covers a page, but running work has set all of it aside.
var ErrAllHeld = models.Errorf(models.CodeInsufficientBalance,
	"All of the wallet's money is set aside for work that is running. Nothing was fetched. Wait for it to end, or top up.")

// Hold is money set aside for pages about to be fetched. It is also the worker's lease, even when pages are free.
type Hold struct {
	ID        string
	AccountID string
	Pages     int
	PagePrice models.Money
}

// Reserve sets aside the price of as many of the pages as the wallet covers, and refuses when it covers none.
func (s *Service) Reserve(tx *gorm.DB, accountID string, pages int) (Hold, error) {
	wallet, err := lock(tx, accountID)
	if err != nil {
		return Hold{}, err
	}
	if suspended, err := database.Optional[models.Account](tx.Where("id = ? AND suspended", accountID)); suspended != nil || err != nil {
		return Hold{}, cmp.Or(err, models.Actor{Suspended: true}.MayChange())
	}
	held, err := heldAmount(tx, accountID)
	if err != nil {
		return Hold{}, err
	}
	if s.price > 0 {
		pages = min(pages, int((wallet.Balance-held)/s.price))
	}
	if pages < 1 {
		return Hold{}, cmp.Or(Summary{Balance: wallet.Balance, PagePrice: s.price}.CoversAPage(), error(ErrAllHeld))
	}
	hold := Hold{ID: models.NewID("hld"), AccountID: accountID, Pages: pages, PagePrice: s.price}
	return hold, tx.Exec("INSERT INTO wallet_holds VALUES (?, ?, ?, clock_timestamp() + make_interval(secs => ?))",
		hold.ID, accountID, int64(s.price.Times(pages)), HoldLease.Seconds()).Error
}

// RequireAPage refuses work that the balance could not pay one page of. It holds nothing.
func (s *Service) RequireAPage(db *gorm.DB, accountID string) error {
	wallet, err := find(db, accountID)
	if err != nil {
		return err
	}
	return Summary{Balance: wallet.Balance, PagePrice: s.price}.CoversAPage()
}

// heldAmount deletes lapsed holds rather than leaving them out of the sum, so that a late renewal cannot revive one.
// It passes over one that is being released, since that transaction may be waiting for this wallet.
func heldAmount(tx *gorm.DB, accountID string) (models.Money, error) {
	err := tx.Exec(`DELETE FROM wallet_holds WHERE id IN (
		SELECT id FROM wallet_holds WHERE account_id = ? AND expires_at <= clock_timestamp() FOR UPDATE SKIP LOCKED)`, accountID).Error
	if err != nil {
		return 0, err
	}
	var held int64
	err = tx.Raw("SELECT coalesce(sum(amount), 0) FROM wallet_holds WHERE account_id = ?", accountID).Scan(&held).Error
	return models.Money(held), err
}

// Renew keeps a hold for another lease.
func (s *Service) Renew(db *gorm.DB, holdID string) error {
	return database.Changed(db.Exec(`
		UPDATE wallet_holds SET expires_at = clock_timestamp() + make_interval(secs => ?)
		WHERE id = ? AND expires_at > clock_timestamp()`, HoldLease.Seconds(), holdID), ErrHoldLost)
}

// Holding reports whether a hold still stands.
func (s *Service) Holding(db *gorm.DB, holdID string) (bool, error) {
	var standing bool
	err := db.Raw("SELECT EXISTS (SELECT FROM wallet_holds WHERE id = ? AND expires_at > clock_timestamp())", holdID).Scan(&standing).Error
	return standing, err
}

// Settle charges for the pages that were read and frees the rest of the hold.
func (s *Service) Settle(tx *gorm.DB, hold Hold, pages int, movement Movement) error {
	if pages < 0 || pages > hold.Pages {
		return fmt.Errorf("cannot settle %d pages against a hold for %d", pages, hold.Pages)
	}
	wallet, err := lock(tx, hold.AccountID)
	if err != nil {
		return err
	}
	taken := tx.Exec("DELETE FROM wallet_holds WHERE id = ? AND expires_at > clock_timestamp()", hold.ID)
	if err := database.Changed(taken, ErrHoldLost); err != nil {
		return err
	}
	cost := hold.PagePrice.Times(pages)
	if err := post(tx, &wallet, -cost, movement); err != nil {
		return err
	}
	return noteSpending(tx, hold.AccountID, movement.ScraperID, cost)
}

// Release frees a hold with no charge. Releasing it again does nothing.
func (s *Service) Release(db *gorm.DB, holdID string) error {
	return db.Exec("DELETE FROM wallet_holds WHERE id = ?", holdID).Error
}
