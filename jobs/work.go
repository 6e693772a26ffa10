package jobs

import (
	"context"
	"encoding/json"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/heartbeat"
	"shelfmap/internal/platform/trace"
)

// job is a kind of work. Logs name it by its subject alone, since a mail's arguments are private.
type job interface {
	river.JobArgs
	subject() string
}

// metadata travels beside a job's arguments.
type metadata struct {
	CorrelationID string `json:"correlationId,omitempty"`
}

func tracedBy(ctx context.Context) *river.InsertOpts {
	encoded, _ := json.Marshal(metadata{trace.ID(ctx)})
	return &river.InsertOpts{Metadata: encoded}
}

// work registers a job that returns how long to wait before it is tried again, or 0 when it is done.
func work[Args job](q *Queue, do func(context.Context, Args) (time.Duration, error)) {
	river.AddWorker(q.workers, river.WorkFunc(func(ctx context.Context, job *river.Job[Args]) error {
		var about metadata
		_ = json.Unmarshal(job.Metadata, &about) // the column is jsonb
		ctx, began := trace.With(ctx, about.CorrelationID), time.Now()
		defer heartbeat.Every(database.JobLease/3, func() {
			_ = database.KeepJob(ctx, q.db, job.ID, job.Attempt) // a lapse only has the job done twice, which every job allows
		})()
		wait, err := do(ctx, job.Args)
		if err == nil && wait > 0 {
			return river.JobSnooze(wait)
		}
		log := q.log.With(trace.Attr(ctx), "job", job.Kind, "subject", job.Args.subject(), "attempt", job.Attempt, "ms", time.Since(began).Milliseconds())
		if err != nil {
			log.Error("job failed", "error", err)
		} else {
			log.Info("job done")
		}
		q.OnJobEnd(job.Kind, err)
		return err
	}))
}
