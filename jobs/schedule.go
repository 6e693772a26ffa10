package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/app/schedule"
	"shelfmap/internal/platform/database"
)

type scheduledRun struct {
	ScraperID string    `json:"scraperId"`
	Due       time.Time `json:"due"`
}

func (scheduledRun) Kind() string                 { return "scheduled_run" }
func (j scheduledRun) subject() string            { return j.ScraperID }
func (scheduledRun) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 8} }

// EnqueueScheduledRun has any instance sync and start one due run.
func (q *Queue) EnqueueScheduledRun(tx database.Tx, scraperID string, due time.Time) error {
	return q.enqueue(tx, scheduledRun{scraperID, due})
}

// WorkSchedules lets this instance start scheduled runs.
func (q *Queue) WorkSchedules(schedules *schedule.Service) {
	work(q, func(ctx context.Context, args scheduledRun) (time.Duration, error) {
		return schedules.Work(ctx, args.ScraperID, args.Due)
	})
}
