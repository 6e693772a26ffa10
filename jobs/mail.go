package jobs

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/app/account"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/mail"
)

type mailJob struct{ mail.Message }

func (mailJob) Kind() string    { return "mail" }
func (mailJob) subject() string { return "" }

// linkMailJob is a kind of its own, so that an older release cannot send it with its secret missing.
type linkMailJob struct{ mailJob }

func (linkMailJob) Kind() string { return "link_mail" }

// attemptsInADay follows from River's wait: the fourth power of the attempt, in seconds.
const attemptsInADay = 14

func (mailJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: attemptsInADay, Queue: messageQueue}
}

// EnqueueMail has any instance deliver a mail.
func (q *Queue) EnqueueMail(tx database.Tx, message mail.Message) error {
	if message.Link != nil {
		return q.enqueue(tx, linkMailJob{mailJob{message}})
	}
	return q.enqueue(tx, mailJob{message})
}

// ForgetSentMail wipes the text of each mail that needs no further try, since one from an older release can hold a link that still works.
func (q *Queue) ForgetSentMail(ctx context.Context) error {
	return database.ForgetJobArgument(ctx, q.db, mailJob{}.Kind(), "text")
}

// WorkMail lets this instance deliver mail.
func (q *Queue) WorkMail(mails *mail.Service) {
	work(q, func(ctx context.Context, job mailJob) (time.Duration, error) {
		return 0, cancelIfRefused(mails.Deliver(ctx, job.Message))
	})
}

// WorkLinkMail lets this instance deliver invitations and password links.
func (q *Queue) WorkLinkMail(mailer account.LinkMailer) {
	work(q, func(ctx context.Context, job linkMailJob) (time.Duration, error) {
		return 0, cancelIfRefused(mailer.Deliver(ctx, job.Message))
	})
}

func cancelIfRefused(err error) error {
	if errors.Is(err, mail.ErrRefused) {
		return river.JobCancel(err)
	}
	return err
}
