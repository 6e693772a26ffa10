package jobs

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/platform/database"
)

// batchWorkers bounds the shops that one instance reads at once. Each holds a connection only to claim and to commit.
const batchWorkers = 8

// messageQueue keeps a slow mail server from holding up runs, and runs from holding up a password reset.
const messageQueue = "messages"

// Queue runs, on River, the work that is long or spreads over instances.
type Queue struct {
	client  *river.Client[database.SQLTx]
	workers *river.Workers
	release func()
	db      database.Tx
	log     *slog.Logger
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
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: batchWorkers, FetchPollInterval: 250 * time.Millisecond},
			messageQueue:       {MaxWorkers: 2}, webhookQueue: {MaxWorkers: 4}, handoverQueue: {MaxWorkers: 2},
		},
		// In a rolling upgrade, a newer release's jobs are left for it.
		FetchOnlyKnownKinds: true,
		Logger:              slog.New(quiet{log.Handler()}),
		// A run's batches follow one another, so the pause between them is lost time.
		FetchCooldown:               10 * time.Millisecond,
		JobTimeout:                  5 * time.Minute,
		RescueStuckJobsAfter:        15 * time.Minute,
		CompletedJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		release()
		return nil, err
	}
	return q, nil
}

// quiet drops River's routine lines.
type quiet struct{ slog.Handler }

func (q quiet) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && q.Handler.Enabled(ctx, level)
}

// Start begins taking jobs.
func (q *Queue) Start() error { return q.client.Start(context.Background()) }

// Stop lets running jobs finish until the context ends, then cancels them and waits for what they commit.
func (q *Queue) Stop(ctx context.Context) error {
	defer q.release()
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
func (q *Queue) enqueue(tx database.Tx, args river.JobArgs) error {
	inner, ok := tx.Statement.ConnPool.(database.SQLTx)
	if !ok {
		return errors.New("a job must be enqueued inside a transaction")
	}
	_, err := q.client.InsertTx(tx.Statement.Context, inner, args, tracedBy(tx.Statement.Context))
	return err
}
