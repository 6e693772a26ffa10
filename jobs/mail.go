package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/mail"
)

type mailJob struct{ mail.Message }

func (mailJob) Kind() string    { return "mail" }
func (mailJob) subject() string { return "" }

// attemptsInADay follows from River's wait: the fourth power of the attempt, in seconds.
const attemptsInADay = 14

func (mailJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: attemptsInADay, Queue: messageQueue}
}

// EnqueueMail has any instance deliver a mail.
func (q *Queue) EnqueueMail(tx database.Tx, message mail.Message) error {
	return q.enqueue(tx, mailJob{message})
}

// ForgetSentMail wipes the text of each mail that needs no further try, since it can hold a link that still works.
func (q *Queue) ForgetSentMail(ctx context.Context) error {
	return database.ForgetJobArgument(ctx, q.db, mailJob{}.Kind(), "text")
}

// WorkMail lets this instance deliver mail.
func (q *Queue) WorkMail(mails *mail.Service) {
	work(q, func(ctx context.Context, job mailJob) (time.Duration, error) {
		return 0, mails.Deliver(ctx, job.Message)
	})
}
