package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/app/run"
	"shelfmap/internal/platform/database"
)

type runBatch struct {
	RunID string `json:"runId"`
	Batch int    `json:"batch"`
}

func (runBatch) Kind() string      { return "run_batch" }
func (j runBatch) subject() string { return j.RunID }

// InsertOpts keeps retries few, since the sweep queues a silent run's batch again anyway.
func (runBatch) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 3} }

// EnqueueRunBatch has any instance do one batch of a run.
func (q *Queue) EnqueueRunBatch(tx database.Tx, runID string, batch int) error {
	return q.enqueue(tx, runBatch{runID, batch})
}

// WorkRuns lets this instance take run batches.
func (q *Queue) WorkRuns(runs *run.Service) {
	work(q, func(ctx context.Context, args runBatch) (time.Duration, error) {
		return runs.Work(ctx, args.RunID, args.Batch)
	})
}
