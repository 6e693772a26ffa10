package harvest

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/reader/sitemap"
	"shelfmap/models"
)

// finish commits the charge, the entries and the record together. It fails if the hold was lost.
func (s *Service) finish(ctx context.Context, harvest models.Harvest, result sitemap.Result) error {
	return s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if err := lockAccount(tx, harvest.AccountID); err != nil {
			return err
		}
		old, err := storedFor(tx, sourceOfHarvest(harvest))
		if err != nil {
			return err
		}
		describe(&harvest, result)
		harvest.KeptOld = old != nil && worseThan(old.Harvest, result)
		pages := result.Billable
		if harvest.KeptOld {
			pages = 0
		}
		harvest.Cost, harvest.FinishedAt = harvest.PagePrice.Times(pages), new(tx.NowFunc())
		hold := wallet.Hold{ID: harvest.HoldID, AccountID: harvest.AccountID, Pages: harvest.MaxFiles, PagePrice: harvest.PagePrice}
		charge := wallet.Movement{Kind: models.EntryHarvest, SubjectID: harvest.ID, ScraperID: harvest.ScraperID, Key: harvest.ID, Reason: "Sitemap of " + harvest.Shop}
		if err := s.wallets.Settle(tx, hold, pages, charge); err != nil {
			return err
		}
		if err := tx.CreateInBatches(fileRecords(harvest, result), 500).Error; err != nil {
			return err
		}
		return conclude(tx, harvest)
	})
}

// conclude writes a harvest's end, keeps or drops its entries, and settles its idempotency key.
func conclude(tx *gorm.DB, harvest models.Harvest) error {
	if err := tx.Select("*").Omit("StopRequested").Updates(&harvest).Error; err != nil {
		return err
	}
	if err := publishOrDrop(tx, harvest); err != nil {
		return err
	}
	answer, err := answerOf(tx, harvest)
	if err != nil {
		return err
	}
	return settleKey(tx, answer)
}

// worseThan guards stored entries against a refresh on the shop's bad day, or one that the user gave up on.
func worseThan(old models.Harvest, result sitemap.Result) bool {
	brokenOff := slices.Contains(result.Limits, sitemap.Stopped) || slices.Contains(result.Limits, sitemap.Deadline) ||
		result.Partial > 0 && old.FilesPartial == 0 && len(result.Limits) == 0
	return result.Addresses == 0 || result.Failed > 0 && old.FilesFailed == 0 || brokenOff && result.Addresses < old.Addresses
}

func describe(harvest *models.Harvest, result sitemap.Result) {
	harvest.Outcome, harvest.NamedUnreadable = models.Outcome(result.Outcome), result.NamedUnreadable
	if result.Forbidden && result.Addresses == 0 {
		harvest.Outcome = models.OutcomeRefused
	}
	harvest.Addresses, harvest.Skipped = result.Addresses, result.Skipped
	harvest.FilesFetched, harvest.FilesFailed, harvest.FilesPartial = result.Billable, result.Failed, result.Partial
	for _, limit := range result.Limits {
		harvest.Limits = append(harvest.Limits, string(limit))
	}
}

func fileRecords(harvest models.Harvest, result sitemap.Result) []models.HarvestFile {
	records := make([]models.HarvestFile, len(result.Files))
	levels := map[string]int{} // of the files that each address lists
	for i, file := range result.Files {
		records[i] = models.HarvestFile{
			HarvestID: harvest.ID, Position: i, URL: models.Storable(file.URL), Level: levels[file.Parent], Kind: file.Kind,
			Status: file.Status, Redirects: storable(file.Redirects), Bytes: file.Bytes, Duration: file.Duration,
			Entries: file.Entries, Duplicates: file.Duplicates, Skipped: file.Skipped, Partial: file.Partial,
			Failed: file.Failed, Warnings: storable(file.Warnings), Failure: models.Storable(file.Failure),
		}
		levels[file.URL] = records[i].Level + 1
		if file.Billable && !harvest.KeptOld {
			records[i].Charge = harvest.PagePrice
		}
	}
	return records
}

func storable(texts []string) []string {
	clean := make([]string, len(texts))
	for i, text := range texts {
		clean[i] = models.Storable(text)
	}
	return clean
}
