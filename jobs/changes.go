package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/app/changes"
	"shelfmap/internal/platform/database"
)

type compareJob struct {
	RunID string `json:"runId"`
}

func (compareJob) Kind() string      { return "compare_run" }
func (j compareJob) subject() string { return j.RunID }

func (compareJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: comparisonQueue} }

type webhookJob struct{ changes.Alert }

func (webhookJob) Kind() string      { return "webhook" }
func (j webhookJob) subject() string { return j.RunID }

// webhooksForAnAccount is how many workers an account can tie up with receivers that never answer.
const webhooksForAnAccount = 8

func (webhookJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: attemptsInADay, Queue: webhookQueue}
}

// EnqueueRunEnded has any instance work out what a finished run changed.
func (q *Queue) EnqueueRunEnded(tx database.Tx, runID string) error {
	return q.enqueue(tx, compareJob{runID})
}

// EnqueueWebhook has any instance post a digest.
func (q *Queue) EnqueueWebhook(tx database.Tx, alert changes.Alert) error {
	return q.enqueue(tx, webhookJob{alert})
}

// WorkChanges lets this instance compare runs and post digests.
func (q *Queue) WorkChanges(service *changes.Service) {
	work(q, func(ctx context.Context, job compareJob) (time.Duration, error) {
		return 0, service.Compare(ctx, job.RunID)
	})
	webhooks := newAccountShare(webhooksForAnAccount)
	work(q, func(ctx context.Context, job webhookJob) (time.Duration, error) {
		accountID, err := service.AccountOf(ctx, job.Alert)
		if err != nil {
			return 0, err
		}
		return webhooks.run(accountID, func() (time.Duration, error) { return 0, service.Deliver(ctx, job.Alert) })
	})
}
