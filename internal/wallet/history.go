package wallet

import (
	"context"

	"gorm.io/gorm"

	"shelfmap/models"
)

// Summary is what an account has, and what a page costs it.
type Summary struct {
	Balance   models.Money
	PagePrice models.Money
}

// Pages is how many pages the balance buys; it means nothing while pages are free.
func (s Summary) Pages() int { return int(s.Balance / max(s.PagePrice, 1)) }

// Summary returns the actor's balance.
func (s *Service) Summary(ctx context.Context, actor models.Actor) (Summary, error) {
	wallet, err := find(s.db.WithContext(ctx), actor.AccountID)
	return Summary{Balance: wallet.Balance, PagePrice: s.price}, err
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
