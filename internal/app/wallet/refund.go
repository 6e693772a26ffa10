package wallet

import (
	"context"

	"gorm.io/gorm"

	"shelfmap/models"
)

// Refunded returns what staff gave back for a harvest, run, crawl or page.
func (s *Service) Refunded(db *gorm.DB, accountID, subjectID string) (amount models.Money, err error) {
	err = db.Model(&models.WalletLine{}).Select("coalesce(sum(amount), 0)::bigint").
		Where("account_id = ? AND kind = ? AND subject_id = ?", accountID, models.EntryRefund, subjectID).Scan(&amount).Error
	return amount, err
}

// RefundedFor is Refunded for the actor's own account.
func (s *Service) RefundedFor(ctx context.Context, actor models.Actor, subjectID string) (models.Money, error) {
	return s.Refunded(s.db.WithContext(ctx), actor.AccountID, subjectID)
}
