// Package jobs runs the use cases that no request waits on.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/jonboulle/clockwork"

	"shelfmap/internal/app/harvest"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/panics"
)

// With a hold's lease of 30 seconds, this picks up after a crashed worker well within a minute.
const sweepEvery = 5 * time.Second

// Scheduler runs harvests and housekeeping on gocron. Every job is safe to run on several instances at once.
type Scheduler struct {
	cron     gocron.Scheduler
	log      *slog.Logger
	harvests *harvest.Service
	// work outlives gocron's own contexts, which end as soon as shutdown starts, so that harvests can drain.
	work      context.Context
	interrupt context.CancelFunc
	launched  sync.WaitGroup
}

// NewScheduler returns a scheduler that runs nothing until Start.
func NewScheduler(clock clockwork.Clock, log *slog.Logger) (*Scheduler, error) {
	cron, err := gocron.NewScheduler(gocron.WithLocation(time.UTC), gocron.WithClock(clock))
	s := &Scheduler{cron: cron, log: log}
	s.work, s.interrupt = context.WithCancel(context.Background())
	return s, err
}

// Chores is the recurring work.
type Chores struct {
	// Sweeps pick up after a crash, every 5 seconds.
	Sweeps map[string]func(context.Context) error
	// Punctual chores run every second, since users wait for them.
	Punctual map[string]func(context.Context) error
	// Nightly chores run at 02:00 UTC.
	Nightly map[string]func(context.Context) error
}

// Start begins the chores. Each also runs at once, to catch up on downtime.
func (s *Scheduler) Start(harvests *harvest.Service, chores Chores) error {
	s.harvests = harvests
	kinds := []struct {
		chores map[string]func(context.Context) error
		when   gocron.JobDefinition
	}{
		{chores.Punctual, gocron.DurationJob(time.Second)},
		{chores.Sweeps, gocron.DurationJob(sweepEvery)},
		{chores.Nightly, gocron.DailyJob(1, gocron.NewAtTimes(gocron.NewAtTime(harvest.WipeHour, 0, 0)))},
	}
	for _, kind := range kinds {
		for name, chore := range kind.chores {
			// Counting from the last run's end spares gocron a step for each second that a sleeping machine has missed.
			options := []gocron.JobOption{gocron.WithName(name), gocron.WithIntervalFromCompletion(), gocron.WithSingletonMode(gocron.LimitModeReschedule)}
			if _, err := s.cron.NewJob(kind.when, gocron.NewTask(func() { s.run(name, chore) }), options...); err != nil {
				return fmt.Errorf("scheduling %q: %w", name, err)
			}
		}
	}
	s.cron.Start()
	// They catch up in turn, the most urgent first, or they would take most of the connections while the first requests arrive.
	return s.once(func() {
		for _, kind := range kinds {
			for name, chore := range kind.chores {
				s.run(name, chore)
			}
		}
	})
}

func (s *Scheduler) once(task func()) (err error) {
	defer errwrap.While("starting a job", &err)
	// The limit makes gocron forget the job once it has run.
	_, err = s.cron.NewJob(gocron.OneTimeJob(gocron.OneTimeJobStartImmediately()), gocron.NewTask(task), gocron.WithLimitedRuns(1))
	return err
}

// LaunchHarvest runs a recorded harvest as a one-time job.
func (s *Scheduler) LaunchHarvest(id string) error {
	s.launched.Add(1)
	err := s.once(func() {
		defer s.launched.Done()
		s.run("harvest "+id, func(ctx context.Context) error { return s.harvests.Execute(ctx, id) })
	})
	if err != nil {
		s.launched.Done()
	}
	return err
}

func (s *Scheduler) run(name string, job func(context.Context) error) {
	if err := panics.Catch(func() error { return job(s.work) }); err != nil && s.work.Err() == nil {
		s.log.Error("job failed", "job", name, "error", err)
	}
}

// InterruptAfter gives running harvests until the context ends.
func (s *Scheduler) InterruptAfter(ctx context.Context) { context.AfterFunc(ctx, s.interrupt) }

// Stop waits for the launched harvests, then ends every job. Nothing may be launched meanwhile.
func (s *Scheduler) Stop() error {
	s.launched.Wait()
	s.interrupt()
	return s.cron.Shutdown()
}
