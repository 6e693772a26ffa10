package schedule

import (
	"cmp"
	"context"
	"encoding/json"
	"math"

	"gorm.io/gorm"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/app/harvest"
	"shelfmap/internal/app/run"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/calendar"
	"shelfmap/models"
)

// SyncSettings say where a list's links come from before each scheduled run. With neither source, the list is left alone.
type SyncSettings struct {
	Filter      *harvest.Filter
	CategoryID  string
	OnlyChanged bool
}

// Settings are all that the Schedule tab chooses.
type Settings struct {
	StartType   models.StartType
	Schedule    models.Schedule
	SpendingCap models.Money
	KeepRuns    int
	Sync        SyncSettings
	// TimeZone is the whole account's. "" leaves it.
	TimeZone string
}

// Save keeps all of the settings, or none.
func (s *Service) Save(ctx context.Context, actor models.Actor, scraperID string, settings Settings) error {
	return s.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		// The zone comes first, since the account's row is locked before any scraper.
		within := Service{DB: tx}
		if settings.TimeZone != "" {
			if err := within.SetTimeZone(ctx, actor, settings.TimeZone); err != nil {
				return err
			}
		}
		if err := within.SetSync(ctx, actor, scraperID, settings.Sync); err != nil {
			return err
		}
		_, err := s.Scrapers.EditIn(tx, actor, scraperID, func(edited *scraper.Settings) {
			edited.StartType, edited.Schedule, edited.SpendingCap, edited.KeepRuns = settings.StartType, settings.Schedule, settings.SpendingCap, settings.KeepRuns
		})
		return err
	})
}

// SetSync saves what is done before each scheduled run.
func (s *Service) SetSync(ctx context.Context, actor models.Actor, scraperID string, settings SyncSettings) error {
	return s.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		found, err := scraper.Lock(tx, actor, scraperID)
		if err != nil {
			return err
		}
		found.Sync = models.Sync{CategoryID: settings.CategoryID, OnlyChanged: settings.OnlyChanged}
		if settings.CategoryID != "" {
			err = checkCategory(tx, actor, found)
		} else if settings.Filter != nil {
			if err := settings.Filter.Check(found); err != nil {
				return models.Invalid("source", "The filter cannot be used. %v", err)
			}
			found.Sync.Filter, err = json.Marshal(settings.Filter)
		}
		if err != nil {
			return err
		}
		return tx.Select("Sync").Updates(&found).Error
	})
}

func checkCategory(tx *gorm.DB, actor models.Actor, fed models.Scraper) error {
	if fed.Sync.OnlyChanged {
		return models.Invalid("onlyChanged", "This goes by the sitemap's dates, which a category does not have.")
	}
	source, err := scraper.Find(tx, actor, fed.Sync.CategoryID)
	if err == nil && (source.Type != models.TypeCategory || source.ID == fed.ID) {
		return models.Invalid("source", "Choose another scraper, one that reads a category.")
	}
	return err
}

// SetTimeZone moves every schedule of the account to the same hour in another zone.
func (s *Service) SetTimeZone(ctx context.Context, actor models.Actor, name string) error {
	return s.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if err := cmp.Or(actor.MayAdminister(), actor.MayChange()); err != nil {
			return err
		}
		if _, err := calendar.Zone(name); err != nil {
			return err
		}
		changed := tx.Model(&models.Account{ID: actor.AccountID}).Where("time_zone <> ?", name).Update("time_zone", name)
		if changed.RowsAffected == 0 {
			return changed.Error
		}
		var scheduled []models.Scraper
		if err := tx.Where("account_id = ? AND next_run_at > ?", actor.AccountID, tx.NowFunc()).Order("id").Find(&scheduled).Error; err != nil {
			return err
		}
		if err := moveOn(tx, scheduled); err != nil {
			return err
		}
		return audit.Admin(tx, actor, "Set the time zone to %s", name)
	})
}

// Outlook is what a scraper's schedule will do.
type Outlook struct {
	// TimeZone is empty until an admin has set one, which means UTC.
	TimeZone string
	// MonthlyCost is the most that its runs cost in an average month at the list's present size, without sitemap files.
	MonthlyCost models.Money
	Filter      *harvest.Filter
	// Categories has the id and name of each.
	Categories []run.Category
}

// Outlook spends nothing.
func (s *Service) Outlook(ctx context.Context, actor models.Actor, scraperID string) (outlook Outlook, err error) {
	quote, err := s.Runs.Quote(ctx, actor, scraperID)
	if err != nil {
		return outlook, err
	}
	found := quote.Scraper
	outlook.MonthlyCost = quote.MostCost().Times(int(math.Round(calendar.RunsAMonth(found.StartType, found.Schedule)*10))) / 10
	if found.Sync.Filter != nil {
		if err := json.Unmarshal(found.Sync.Filter, &outlook.Filter); err != nil {
			return outlook, err
		}
	}
	choices, err := s.Scrapers.CategoryChoices(ctx, actor, found)
	if err != nil {
		return outlook, err
	}
	for _, choice := range choices {
		outlook.Categories = append(outlook.Categories, run.Category{Scraper: choice})
	}
	err = s.DB.WithContext(ctx).Model(&models.Account{}).Where("id = ?", actor.AccountID).Select("time_zone").Scan(&outlook.TimeZone).Error
	return outlook, err
}
