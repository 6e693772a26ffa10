package run

import (
	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// place numbers an account's runs 1, 2, 3 without gaps, in the order in which they commit.
// It must be a transaction's last step, so that its lock is short and is the last one taken.
func place(tx *gorm.DB, run *models.Run) error {
	if err := database.Lock(tx, "run places "+run.AccountID); err != nil {
		return err
	}
	return tx.Exec(`UPDATE runs SET place = 1 + coalesce((
		SELECT place FROM runs WHERE account_id = ? AND place IS NOT NULL ORDER BY place DESC LIMIT 1), 0) WHERE id = ?`, run.AccountID, run.ID).Error
}
