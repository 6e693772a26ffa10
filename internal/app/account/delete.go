package account

import (
	"context"
	"strings"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/app/harvest"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// DeleteWord is what an admin types to confirm that the account should go.
const DeleteWord = "delete"

// erasure first takes the locks that running work takes, in the same order. That work then finds its rows gone, and ends.
// Foreign keys and triggers reach every table that is not named here.
var erasure = []string{
	"SELECT FROM scrapers WHERE account_id = @account ORDER BY id FOR UPDATE",
	"SELECT FROM runs WHERE account_id = @account AND finished_at IS NULL FOR UPDATE",
	"SELECT FROM crawls WHERE account_id = @account FOR UPDATE",
	"SELECT FROM top_ups WHERE account_id = @account FOR UPDATE",
	"SELECT FROM wallets WHERE account_id = @account FOR UPDATE",
	`DELETE FROM river_job WHERE id IN (SELECT job.id FROM river_job job, jsonb_each_text(job.args) arg WHERE arg.value IN (
		SELECT email FROM users WHERE account_id = @account
		UNION ALL SELECT CAST(@account AS text)
		UNION ALL SELECT id::text COLLATE "default" FROM runs WHERE account_id = @account))`,
	"DELETE FROM payment_reversals WHERE payment_id IN (SELECT payment_id FROM top_ups WHERE account_id = @account)",
	"DELETE FROM quotas WHERE caller = @account",
	"DELETE FROM quota_slots WHERE caller = @account",
	"DELETE FROM shop_turns WHERE holder IN (SELECT id FROM runs WHERE account_id = @account)",
	"DELETE FROM runs WHERE account_id = @account",
	"DELETE FROM accounts WHERE id = @account",
}

// Delete erases the account with all that it holds, its balance included. Only the audit log remains.
func (t *Team) Delete(ctx context.Context, actor models.Actor, password, confirmation string) error {
	if err := mayRestructure(actor); err != nil {
		return err
	}
	if !strings.EqualFold(strings.TrimSpace(confirmation), DeleteWord) {
		return models.Invalid("confirmation", "Type the word %s to go ahead.", DeleteWord)
	}
	if _, err := t.confirmPassword(ctx, actor, "own-password", password); err != nil {
		return err
	}
	return t.administer(ctx, actor, func(tx *gorm.DB) error {
		if err := keepStaff(tx, "account_id", actor.AccountID); err != nil {
			return err
		}
		if err := harvest.LockAccount(tx, actor.AccountID); err != nil {
			return err
		}
		if err := refusePaymentInFlight(tx, actor.AccountID); err != nil {
			return err
		}
		if err := scraper.TakeAllLocks(tx, actor.AccountID); err != nil {
			return err
		}
		var last models.Wallet
		if err := tx.Take(&last, "account_id = ?", actor.AccountID).Error; err != nil {
			return err
		}
		for _, statement := range erasure {
			if err := tx.Exec(statement, map[string]any{"account": actor.AccountID}).Error; err != nil {
				return err
			}
		}
		return audit.Admin(tx, actor, "Deleted the account, with a balance of %s and a debt of %s", last.Balance, last.Debt)
	})
}

// cardPaymentLife is the day that a checkout stays open, and the three days for which Stripe repeats an event.
const cardPaymentLife = 4 * 24 * time.Hour

// refusePaymentInFlight keeps money from arriving with no wallet to take it.
func refusePaymentInFlight(tx *gorm.DB, accountID string) error {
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
