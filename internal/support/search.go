package support

import (
	"context"
	"strings"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/address"
	"shelfmap/internal/audit"
	"shelfmap/internal/database"
	"shelfmap/models"
)

// AccountLine is an account in a list, named by its first admin.
type AccountLine struct {
	models.Account
	Email   string
	Balance models.Money
}

// Findings is what one search text matches.
type Findings struct {
	Accounts models.Page[AccountLine]
	// These are set when the text is their id or correlation id.
	Harvest *models.Harvest
	Run     *models.Run
	Error   *models.RequestError
}

const firstAdmin = "(SELECT email FROM users WHERE users.account_id = %s ORDER BY role, created_at LIMIT 1) AS email"

func emailOf(accountColumn string) string { return strings.Replace(firstAdmin, "%s", accountColumn, 1) }

// shopOf lets staff paste a whole address where a shop is asked for.
func shopOf(typed string) string {
	if parsed, err := address.Parse(typed); err == nil {
		return address.Shop(parsed.String())
	}
	return strings.ToLower(typed)
}

// Find looks for accounts by mail address, shop, or the id of the account, a harvest, a run or an error. With no text it lists all.
func (s *Service) Find(ctx context.Context, actor models.Actor, typed string, paging models.Paging) (found Findings, err error) {
	text := strings.ToLower(models.Storable(strings.TrimSpace(typed)))
	err = s.as(ctx, actor, func(tx *gorm.DB) error {
		accounts := tx.Table("accounts").Joins("JOIN wallets ON wallets.account_id = accounts.id")
		if text != "" {
			if err := found.byReference(tx, text); err != nil {
				return err
			}
			accounts = accounts.Where(`accounts.id = @text OR accounts.id IN (
				SELECT account_id FROM users WHERE strpos(email, @text ) > 0
				UNION SELECT account_id FROM scrapers WHERE strpos(lower(url), @shop ) > 0
				UNION SELECT account_id FROM harvests WHERE id = @text OR correlation_id = @text OR shop = @shop
				UNION SELECT account_id FROM runs WHERE id = @text OR correlation_id = @text
				UNION SELECT account_id FROM request_errors WHERE correlation_id = @text )`, map[string]any{"text": text, "shop": shopOf(text)})
		}
		lines := tx.Table("(?) AS lines", accounts.Select("accounts.*, balance, "+emailOf("accounts.id")))
		if found.Accounts, err = database.Paginate[AccountLine](lines, "created_at DESC, id", paging); err != nil {
			return err
		}
		return audit.Staff(tx, actor, "", "Listed accounts matching %q", text)
	})
	return found, err
}

func (f *Findings) byReference(tx *gorm.DB, text string) (err error) {
	if f.Harvest, err = database.Optional[models.Harvest](tx.Where("id = ? OR correlation_id = ?", text, text)); err != nil {
		return err
	}
	if f.Run, err = database.Optional[models.Run](tx.Where("id = ? OR correlation_id = ?", text, text)); err != nil {
		return err
	}
	f.Error, err = database.Optional[models.RequestError](tx.Where("correlation_id = ?", text))
	return err
}

// WorkFilter narrows a list of harvests or runs. From and To are UTC days as 2026-12-31, both included.
type WorkFilter struct {
	AccountID, Shop, From, To string
	// Outcome is a harvest's outcome or a run's state, or "running".
	Outcome string
}

func (f WorkFilter) on(query *gorm.DB, outcomeColumn string) (*gorm.DB, error) {
	if f.AccountID != "" {
		query = query.Where("account_id = ?", f.AccountID)
	}
	if shop := strings.TrimSpace(f.Shop); shop != "" {
		query = query.Where("strpos(shop, ?) > 0", shopOf(shop))
	}
	if f.Outcome == "running" {
		query = query.Where("finished_at IS NULL")
	} else if f.Outcome != "" {
		query = query.Where(outcomeColumn+" = ?", f.Outcome)
	}
	for condition, typed := range map[string]string{"created_at >= ?": f.From, "created_at < ?::timestamptz + interval '24 hours'": f.To} {
		if typed == "" {
			continue
		}
		day, err := time.Parse(time.DateOnly, typed)
		if err != nil {
			return nil, models.Invalid("from", "Write a date as 2026-12-31.")
		}
		query = query.Where(condition, day)
	}
	return query, nil
}

// HarvestLine is a harvest with its account's first admin.
type HarvestLine struct {
	models.Harvest
	Email string
}

// RunLine is a run with its account's first admin.
type RunLine struct {
	models.Run
	Email string
}

// Harvests lists harvests across accounts, newest first.
func (s *Service) Harvests(ctx context.Context, actor models.Actor, filter WorkFilter, paging models.Paging) (models.Page[HarvestLine], error) {
	return listWork[HarvestLine](ctx, s, actor, "harvests", "outcome", filter, paging)
}

// Runs lists runs across accounts, newest first.
func (s *Service) Runs(ctx context.Context, actor models.Actor, filter WorkFilter, paging models.Paging) (models.Page[RunLine], error) {
	return listWork[RunLine](ctx, s, actor, "runs", "state", filter, paging)
}

func listWork[T any](ctx context.Context, s *Service, actor models.Actor, table, outcomeColumn string, filter WorkFilter, paging models.Paging) (page models.Page[T], err error) {
	err = s.as(ctx, actor, func(tx *gorm.DB) error {
		query, err := filter.on(tx.Table(table), outcomeColumn)
		if err != nil {
			return err
		}
		lines := tx.Table("(?) AS lines", query.Select("*, "+emailOf(table+".account_id")))
		if page, err = database.Paginate[T](lines, "created_at DESC, id", paging); err != nil {
			return err
		}
		return audit.Staff(tx, actor, filter.AccountID, "Listed %s", table)
	})
	return page, err
}
