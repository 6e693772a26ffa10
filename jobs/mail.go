package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/database"
	"shelfmap/internal/mail"
)

type mailJob struct{ mail.Message }

func (mailJob) Kind() string    { return "mail" }
func (mailJob) subject() string { return "" }

// InsertOpts retries for about a day: River waits the fourth power of the attempt, in seconds.
func (mailJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: 14, Queue: messageQueue}
}

// EnqueueMail has any instance deliver a mail.
func (q *Queue) EnqueueMail(tx database.Tx, message mail.Message) error {
	return q.enqueue(tx, mailJob{message})
}

// WorkMail lets this instance deliver mail.
func (q *Queue) WorkMail(mails *mail.Service) {
	work(q, func(ctx context.Context, job mailJob) (time.Duration, error) {
		return 0, mails.Deliver(ctx, job.Message)
	})
}
