package wallet

import (
	"context"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/format/sheet"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// StatementHeader names a statement's columns.
var StatementHeader = []string{"Time (UTC)", "What", "Kind", "Reference", "Amount (EUR)", "Balance (EUR)"}

// Statement returns a writer of the entries of one UTC month, given as 2026-12, or of all entries for "".
func (s *Service) Statement(actor models.Actor, month string) (func(context.Context, sheet.Table) error, error) {
	entries := s.db.Where("account_id = ?", actor.AccountID)
	if month != "" {
		from, err := time.Parse("2006-01", month)
		if err != nil {
			return nil, models.Invalid("month", "Write the month as 2026-12.")
		}
		entries = entries.Where("created_at >= ? AND created_at < ?", from, from.AddDate(0, 1, 0))
	}
	return func(ctx context.Context, table sheet.Table) error {
		if err := writeEntries(entries.WithContext(ctx), table); err != nil {
			return err
		}
		// Entries go only with their wallet.
		if err := database.StillThere(s.db.WithContext(ctx).Model(&models.Wallet{}).Where("account_id = ?", actor.AccountID)); err != nil {
			return err
		}
		return table.Close()
	}, nil
}

func writeEntries(entries *gorm.DB, table sheet.Table) error {
	return database.InBatches(entries, "number", func(e models.WalletEntry) []any { return []any{e.Number} }, func(batch []models.WalletEntry) error {
		for _, e := range batch {
			if err := table.Row(e.CreatedAt, e.Reason, string(e.Kind), e.SubjectID, sheet.Number(e.Amount.Decimal()), sheet.Number(e.Balance.Decimal())); err != nil {
				return err
			}
		}
		return nil
	})
}
