package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/wait"
)

// Each kind of work that can be slow has a queue of its own, so that it holds up no other.
const (
	comparisonQueue = "comparisons"
	catalogueQueue  = "catalogues"
	scheduleQueue   = "schedules"
	syncQueue       = "syncs"
	webhookQueue    = "webhooks"
	messageQueue    = "messages"
	handoverQueue   = "handovers"
)

// River announces neither jobs that put themselves off nor all of a burst, and its own poll is one query for each queue.
// So one query announces what is due in all of them, and the poll only covers for a lost listener.
const (
	announceEvery = 250 * time.Millisecond
	pollEvery     = 5 * time.Second
)

var queues = map[string]river.QueueConfig{
	// Earlier releases put comparisons and scheduled runs here.
	river.QueueDefault: {MaxWorkers: 8},
	// These two hold a database connection for as long as they work.
	comparisonQueue: {MaxWorkers: 4},
	scheduleQueue:   {MaxWorkers: 8, FetchCooldown: river.FetchCooldownMin},
	// These two mostly wait, with no connection, and an account has only a share of each.
	syncQueue:    {MaxWorkers: 8 * syncsForAnAccount},
	webhookQueue: {MaxWorkers: 32 * webhooksForAnAccount},
	// One at a time, since matching holds a whole catalogue in memory.
	catalogueQueue: {MaxWorkers: 1},
	messageQueue:   {MaxWorkers: 2},
	handoverQueue:  {MaxWorkers: 2},
}

// Queue runs, on River, the work that is long or spreads over instances.
type Queue struct {
	client  *river.Client[database.SQLTx]
	workers *river.Workers
	release func()
	db      database.Tx
	log     *slog.Logger
	// announcing ends with Stop.
	announcing     context.Context
	stopAnnouncing context.CancelFunc
	// OnJobEnd hears of each attempt at a job. Set it before Start.
	OnJobEnd func(kind string, err error)
}

// NewQueue can enqueue at once. Add the workers, then Start.
func NewQueue(ctx context.Context, db database.Tx, databaseURL string, log *slog.Logger) (*Queue, error) {
	driver, release, err := database.QueueDriver(ctx, db, databaseURL)
	if err != nil {
		return nil, err
	}
	q := &Queue{workers: river.NewWorkers(), release: release, db: db, log: log, OnJobEnd: func(string, error) {}}
	q.client, err = river.NewClient(driver, &river.Config{
		Workers: q.workers,
		Queues:  queues,
		// In a rolling upgrade, a newer release's jobs are left for it.
		FetchOnlyKnownKinds: true,
		Logger:              slog.New(quiet{log.Handler()}),
		// A queue takes at most one job for each worker in this time.
		FetchCooldown:               10 * time.Millisecond,
		FetchPollInterval:           pollEvery,
		JobTimeout:                  5 * time.Minute,
		RescueStuckJobsAfter:        15 * time.Minute,
		CompletedJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		release()
		return nil, fmt.Errorf("setting up the queue: %w", err)
	}
	q.announcing, q.stopAnnouncing = context.WithCancel(context.Background())
	return q, nil
}

// quiet drops River's routine lines.
type quiet struct{ slog.Handler }

func (q quiet) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && q.Handler.Enabled(ctx, level)
}

// Start begins taking jobs.
func (q *Queue) Start() error {
	if err := q.client.Start(context.Background()); err != nil {
		return fmt.Errorf("starting the queue: %w", err)
	}
	names := slices.Collect(maps.Keys(queues))
	go func() {
		for wait.For(q.announcing, announceEvery) == nil {
			_ = database.AnnounceDueJobs(q.announcing, q.db, names) // River's poll finds the jobs all the same, and logs an outage
		}
	}()
	return nil
}

// Stop lets running jobs finish until the context ends, then cancels them and waits for what they commit.
func (q *Queue) Stop(ctx context.Context) error {
	defer q.release()
	q.stopAnnouncing()
	if q.client.Stop(ctx) == nil {
		return nil
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	return q.client.StopAndCancel(last)
}

// Rescue offers again the jobs that a dead instance had taken.
func (q *Queue) Rescue(ctx context.Context) error { return database.RescueJobs(ctx, q.db) }

// enqueue joins the caller's transaction, so that a job exists exactly when its reason does.
func (q *Queue) enqueue(tx database.Tx, jobs ...river.JobArgs) error {
	inner, ok := tx.Statement.ConnPool.(database.SQLTx)
	if !ok {
		return errors.New("a job must be enqueued inside a transaction")
	}
	ctx, inserts := tx.Statement.Context, make([]river.InsertManyParams, len(jobs))
	for i, args := range jobs {
		inserts[i] = river.InsertManyParams{Args: args, InsertOpts: tracedBy(ctx)}
	}
	if _, err := q.client.InsertManyTx(ctx, inner, inserts); err != nil {
		return fmt.Errorf("enqueueing jobs: %w", err)
	}
	return nil
}
