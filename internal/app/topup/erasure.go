package topup

import (
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// cardPaymentLife is the day that a checkout stays open, and the three days for which Stripe repeats an event.
const cardPaymentLife = 4 * 24 * time.Hour

// BeforeErasure fails while a payment is under way, so that no money arrives with no wallet to take it.
func BeforeErasure(tx *gorm.DB, accountID string) error {
	paying, err := database.Optional[models.TopUp](tx.Where("account_id = ? AND (status = 'processing' OR status = 'pending' AND (method = ? OR created_at > ?))",
		accountID, models.ByTransfer, tx.NowFunc().Add(-cardPaymentLife)))
	switch {
	case paying == nil:
		return err
	case paying.Method == models.ByTransfer:
		return models.Errorf(models.CodeInvalid, "The bank transfer %s is still expected. Cancel it under Top up, or wait until it has arrived.", paying.Reference)
	}
	return models.Errorf(models.CodeInvalid, "A card payment is still open. Delete the account once it has been paid or has expired.")
}
