package wallet

import (
	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// post is the one write path to the ledger. The caller has locked the wallet.
func post(tx *gorm.DB, wallet *models.Wallet, amount models.Money, movement Movement) error {
	if amount == 0 {
		return nil
	}
	entry := models.WalletEntry{
		AccountID: wallet.AccountID, Number: wallet.EntryCount + 1,
		Key: movement.Key, Kind: movement.Kind, SubjectID: movement.SubjectID,
		Amount: amount, Balance: wallet.Balance + amount, Reason: movement.Reason,
		Address: models.Shortened(models.Storable(movement.Address), 500),
	}
	once := clause.OnConflict{Columns: []clause.Column{{Name: "account_id"}, {Name: "key"}}, DoNothing: true}
	if err := database.Changed(tx.Clauses(once).Create(&entry), ErrRepeated); err != nil {
		return err
	}
	wallet.EntryCount, wallet.Balance = entry.Number, entry.Balance
	if amount > 0 {
		wallet.Stretch = entry.Number
	}
	if err := addToLine(tx, wallet, entry); err != nil {
		return err
	}
	return tx.Select("*").Updates(wallet).Error
}

// addToLine never adds to a line from before the latest credit: that line would seem to spend money that had not come yet.
func addToLine(tx *gorm.DB, wallet *models.Wallet, entry models.WalletEntry) error {
	var number int
	err := tx.Raw(`
		WITH line AS (
			INSERT INTO wallet_lines (account_id, number, kind, subject_id, stretch, first_entry, amount, reason, created_at)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT (subject_id, kind, account_id, stretch) DO UPDATE SET amount = wallet_lines.amount + excluded.amount
			RETURNING account_id, number),
		summed AS (
			INSERT INTO wallet_line_sums SELECT account_id, number / 1000, ?::bigint FROM line
			ON CONFLICT (account_id, thousand) DO UPDATE SET amount = wallet_line_sums.amount + excluded.amount)
		SELECT number FROM line`,
		entry.AccountID, wallet.LineCount+1, entry.Kind, entry.SubjectID, wallet.Stretch, entry.Number,
		int64(entry.Amount), entry.Reason, entry.CreatedAt, int64(entry.Amount)).Scan(&number).Error
	wallet.LineCount = max(wallet.LineCount, number)
	return err
}
