// Package schedule holds the use cases that run a scraper by itself, after bringing its link list up to date.
package schedule

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/app/harvest"
	"shelfmap/internal/app/linklist"
	"shelfmap/internal/app/run"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/calendar"
	"shelfmap/models"
)

// Queue has Work called, on any instance, once the transaction commits.
type Queue interface {
	EnqueueScheduledRun(tx *gorm.DB, scraperID string, due time.Time) error
}

// Service fires schedules.
type Service struct {
	DB       *gorm.DB
	Scrapers *scraper.Service
	Harvests *harvest.Service
	Links    *linklist.Service
	Runs     *run.Service
	Queue    Queue
}

// FireDue queues each schedule that is due and moves it on, in one transaction, so that only one instance fires it.
// The next time is counted from now, so any length of downtime gives one catch-up.
func (s *Service) FireDue(ctx context.Context) error {
	return s.DB.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		var due []models.Scraper
		err := tx.Clauses(clause.Locking{Strength: "NO KEY UPDATE", Options: "SKIP LOCKED"}).
			Where("next_run_at <= ?", tx.NowFunc()).Order("next_run_at").Limit(500).Find(&due).Error
		if err != nil {
			return err
		}
		for _, found := range due {
			if err := s.Queue.EnqueueScheduledRun(tx, found.ID, *found.NextRunAt); err != nil {
				return err
			}
			if err := moveOn(tx, found); err != nil {
				return err
			}
		}
		return nil
	})
}

func moveOn(tx *gorm.DB, found models.Scraper) error {
	zone, err := scraper.ZoneOf(tx, found.AccountID)
	if err != nil {
		return err
	}
	next := calendar.Next(found.StartType, found.Schedule, zone, tx.NowFunc(), found.NextRunAt)
	return tx.Model(&models.Scraper{ID: found.ID}).Update("next_run_at", next).Error
}
