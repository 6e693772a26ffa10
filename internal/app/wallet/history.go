package wallet

import (
	"context"

	"gorm.io/gorm"

	"shelfmap/models"
)

// Summary is what an account has, and what a page costs it.
type Summary struct {
	Balance models.Money
	// Held is the part of the balance that running work has set aside.
	Held      models.Money
	PagePrice models.Money
	Debt      models.Money
	LowLevel  models.Money
}

// Free is what new work can spend.
func (s Summary) Free() models.Money { return s.Balance - s.Held }

// CoversAPage refuses a balance below the price of one page.
func (s Summary) CoversAPage() error {
	if s.Balance >= s.PagePrice {
		return nil
	}
	return models.Errorf(models.CodeInsufficientBalance,
		"The wallet has %s, and one page costs %s. Nothing was fetched. Top up the wallet, then try again.", s.Balance, s.PagePrice)
}

// Pages is how many pages the balance buys; it means nothing while pages are free.
func (s Summary) Pages() int { return int(s.Balance / max(s.PagePrice, 1)) }

// Summary returns the actor's balance.
func (s *Service) Summary(ctx context.Context, actor models.Actor) (Summary, error) {
	summary := Summary{PagePrice: s.PagePrice()}
	err := s.db.WithContext(ctx).Raw(`
		SELECT balance, debt, low_level, (SELECT coalesce(sum(amount), 0)::bigint FROM wallet_holds h
		                 WHERE h.account_id = w.account_id AND expires_at > clock_timestamp())
		FROM wallets w WHERE account_id = ?`, actor.AccountID).Row().Scan(&summary.Balance, &summary.Debt, &summary.LowLevel, &summary.Held)
	return summary, err
}

// Entries lists every movement, newest first.
func (s *Service) Entries(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[models.WalletEntry], error) {
	return numbered[models.WalletEntry](s.db.WithContext(ctx), actor.AccountID, paging, func(w models.Wallet) int { return w.EntryCount })
}

// History lists one line for each thing that moved money, newest first.
func (s *Service) History(ctx context.Context, actor models.Actor, paging models.Paging) (models.Page[models.WalletLine], error) {
	return numbered[models.WalletLine](s.db.WithContext(ctx), actor.AccountID, paging, func(w models.Wallet) int { return w.LineCount })
}

// numbered pages by row number, so that the last page of a million rows is as quick as the first.
func numbered[T any](db *gorm.DB, accountID string, paging models.Paging, count func(models.Wallet) int) (models.Page[T], error) {
	paging, err := paging.Checked(models.DefaultPageSize)
	if err != nil {
		return models.Page[T]{}, err
	}
	wallet, err := find(db, accountID)
	if err != nil {
		return models.Page[T]{}, err
	}
	page := models.Page[T]{Paging: paging, Total: count(wallet)}
	return page, db.Where("account_id = ? AND number <= ?", accountID, page.Total-paging.Offset()).
		Order("number DESC").Limit(paging.Size).Find(&page.Items).Error
}
