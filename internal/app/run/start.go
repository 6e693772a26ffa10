package run

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"shelfmap/internal/app/pagejob"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// TrialLinks is how many pages a try reads.
const TrialLinks = 3

// Quote is what a run would read and cost.
type Quote struct {
	Scraper models.Scraper
	Wallet  wallet.Summary
	Links   int
	// MostPages exceeds Links when each link is a category with pages of its own.
	MostPages int
	// Obstacle is why the run cannot start, or nil.
	Obstacle error
}

// MostCost is the price if every page is read, or the scraper's cap if that is less.
func (q Quote) MostCost() models.Money {
	all := q.Wallet.PagePrice.Times(q.MostPages)
	return min(all, cmp.Or(q.Scraper.SpendingCap, all))
}

// Quote spends nothing.
func (s *Service) Quote(ctx context.Context, actor models.Actor, scraperID string) (quote Quote, err error) {
	if quote.Scraper, err = scraper.Find(s.db.WithContext(ctx), actor, scraperID); err != nil {
		return quote, err
	}
	if quote.Wallet, err = s.wallets.Summary(ctx, actor); err != nil {
		return quote, err
	}
	var gone int64
	if err := s.db.WithContext(ctx).Model(&models.Link{}).Where("list_id = ? AND state = ?", quote.Scraper.List.ID, models.LinkGone).Count(&gone).Error; err != nil {
		return quote, err
	}
	quote.Links = max(quote.Scraper.List.LinkCount, 1) - int(gone)
	quote.MostPages = quote.Links * pagesPerLink(quote.Scraper)
	if quote.Obstacle = obstacle(quote.Scraper); quote.Obstacle == nil {
		quote.Obstacle = quote.Wallet.CoversAPage()
	}
	return quote, nil
}

func pagesPerLink(s models.Scraper) int {
	if s.Type == models.TypeCategory {
		return s.MaxPages
	}
	return 1
}

func obstacle(s models.Scraper) error {
	if s.List.LinkCount == 0 && s.Type == models.TypeAutomatic && !s.Disabled && !s.LastRunState.Active() {
		return models.Errorf(models.CodeInvalid, "The link list is empty, so there is nothing to read. Add links first.")
	}
	return Unavailable(s)
}

// Unavailable refuses a scraper that is switched off or running.
func Unavailable(s models.Scraper) error {
	switch {
	case s.Disabled:
		return models.Errorf(models.CodeScraperDisabled, "This scraper is switched off. Switch it on to run it.")
	case s.LastRunState.Active():
		return models.Errorf(models.CodeAlreadyRunning, "This scraper is already running. Wait for that run, or stop it.")
	}
	return nil
}

// Scope says which of the list's links a run reads. Links marked as gone are never read.
type Scope int

const (
	AllLinks Scope = iota
	// FewLinks is a try.
	FewLinks
	// ChangedLinks leaves out those whose sitemap date is unchanged, and carries their rows over.
	ChangedLinks
)

// Start queues a run of the links that are on the list now.
// With an empty list, a single-product or category scraper reads its own address.
func (s *Service) Start(ctx context.Context, actor models.Actor, scraperID string, scope Scope) (run models.Run, err error) {
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		found, err := scraper.Lock(tx, actor, scraperID)
		if err != nil {
			return err
		}
		if err := obstacle(found); err != nil {
			return err
		}
		run = models.Run{
			ID: models.NewID("run"), AccountID: actor.AccountID, ScraperID: &found.ID, GroupID: found.GroupID,
			CorrelationID: actor.CorrelationID, Shop: weburl.Shop(found.URL), Type: found.Type, Mapping: found.Mapping,
			MaxPages: found.MaxPages, Currency: found.Currency, Trial: scope == FewLinks, SpendingCap: found.SpendingCap, LastPosition: found.List.LastPosition,
		}
		if err := s.wallets.RequireAPage(tx, actor.AccountID); err != nil {
			return err
		}
		if scope == ChangedLinks {
			if err := s.carryOver(tx, &run, found); err != nil {
				return err
			}
		}
		if err := copyLinks(tx, &run, found); err != nil {
			return err
		}
		if err := tx.Create(&run).Error; err != nil {
			return err
		}
		if run.Total == 0 {
			err = s.end(tx, &run)
		} else {
			err = s.enqueue(tx, &run)
		}
		if err != nil {
			return err
		}
		return place(tx, &run)
	})
	return run, err
}

func copyLinks(tx *gorm.DB, run *models.Run, from models.Scraper) error {
	if from.List.LinkCount == 0 {
		run.Total = 1
		return tx.Exec("INSERT INTO run_pages (run_id, position, url) VALUES (?, 0, ?)", run.ID, from.URL).Error
	}
	links := tx.Model(&models.Link{}).Select("?, position, url", run.ID).Where("list_id = ? AND state <> ?", from.List.ID, models.LinkGone)
	if run.Unchanged > 0 {
		links = links.Where("NOT EXISTS (SELECT FROM run_rows r WHERE r.run_id = ? AND r.position = links.position)", run.ID)
	}
	if run.Trial {
		links = links.Order("position").Limit(TrialLinks)
	}
	copied := tx.Exec("INSERT INTO run_pages (run_id, position, url) ?", links)
	run.Total = int(copied.RowsAffected)
	return copied.Error
}

func (s *Service) enqueue(tx *gorm.DB, run *models.Run) error {
	run.State, run.StopReason, run.FinishedAt, run.NoPrice = models.RunQueued, "", nil, nil
	run.Batch++
	if err := save(tx, run); err != nil {
		return err
	}
	return s.pages.Enqueue(tx, pagejob.Entry{ID: run.ID, Kind: jobKind, AccountID: &run.AccountID, Shop: run.Shop, PageKind: models.PlainPage})
}

// Retry takes up a scraper's newest run again, for its failed and untried links only.
// The run keeps its rows, and a page that was paid for is not read again, even if it held no product.
func (s *Service) Retry(ctx context.Context, actor models.Actor, id string) error {
	return s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		run, err := find(tx, actor, id)
		if err != nil {
			return err
		}
		if run.ScraperID == nil {
			return scraper.ErrNotFound
		}
		found, err := scraper.Lock(tx, actor, *run.ScraperID)
		if err != nil {
			return err
		}
		if err := Unavailable(found); err != nil {
			return err
		}
		return locked(tx, id, func(run *models.Run) error { return s.reopen(tx, run, found) })
	})
}

func (s *Service) reopen(tx *gorm.DB, run *models.Run, found models.Scraper) error {
	if newer, err := database.Optional[models.Run](tx.Where("scraper_id = ? AND number > ?", run.ScraperID, run.Number)); err != nil {
		return err
	} else if newer != nil {
		return models.Errorf(models.CodeInvalid, "The scraper has run again since. Only its newest run can be retried.")
	}
	if run.Retriable() == 0 {
		return models.Errorf(models.CodeInvalid, "Every page of this run was read, so there is nothing to retry.")
	}
	if err := s.wallets.RequireAPage(tx, run.AccountID); err != nil {
		return err
	}
	reset := tx.Model(&models.RunPage{}).Where("run_id = ? AND NOT charged AND code <> ?", run.ID, models.PagePending).
		Updates(map[string]any{"code": models.PagePending, "message": "", "tries": 0})
	if reset.Error != nil {
		return reset.Error
	}
	if err := forgetEnd(tx, run); err != nil {
		return err
	}
	run.Failed -= int(reset.RowsAffected)
	run.Repeats = models.Repeats{Block: run.Repeats.Block}
	run.Refusals, run.MaxPages, run.SpendingCap = 0, found.MaxPages, found.SpendingCap
	return s.enqueue(tx, run)
}
