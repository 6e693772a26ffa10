package sitemap

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"shelfmap/internal/platform/panics"
	"shelfmap/internal/reader/fetch"
)

const (
	maxAttempts  = 4
	maxRetryWait = 15 * time.Second // for one file, all waits together
)

// firstBackoff grows fourfold with each try, so that the last comes after a restart of 4 seconds.
var firstBackoff = 200 * time.Millisecond

// answer is how a fetch went.
type answer struct {
	status     int // 0 if the shop did not answer
	movedTo    string
	retryAfter time.Duration
	blocked    bool
	restarting bool  // a shop that has answered before refused the connection
	err        error // why the request, or the reading of its body, ended early
	bytes      int64
	duration   time.Duration
}

func answerTo(response *fetch.Response) answer {
	return answer{status: response.Status, retryAfter: fetch.RetryAfter(response.Header, time.Now())}
}

func (a *answer) noteIfBlocked(response *fetch.Response, body []byte) {
	a.blocked = response.Challenged(body) || a.status == http.StatusTooManyRequests || a.status == http.StatusUnauthorized
}

func (a *answer) succeeded() bool { return a.status >= 200 && a.status < 300 }

func (a *answer) silent() bool { return a.status == 0 && a.err != nil }

// panicked returns the fault in Shelfmap itself that ended the reading, or nil.
func (a *answer) panicked() *panics.Error {
	caught, _ := errors.AsType[*panics.Error](a.err)
	return caught
}

// transient reports whether asking again might help. A timeout is not retried:
// it has already used the file's time.
func (a *answer) transient() bool {
	switch {
	case a.status == http.StatusTooManyRequests, a.restarting:
		return true
	case a.status == http.StatusInternalServerError, a.status == http.StatusServiceUnavailable, fetch.GatewayError(a.status):
		return !a.blocked
	}
	return errors.Is(a.err, errDropped) || fetch.Dropped(a.err) && !errors.Is(a.err, errDamaged)
}

// explain says why the file was of no use; wrongContent is for one that arrived whole.
func (a *answer) explain(wrongContent string) string {
	switch {
	case a.status == http.StatusTooManyRequests:
		return "The shop blocks automated visitors that ask this often (status 429)."
	case a.status == http.StatusUnauthorized:
		return "The shop asks for a password (status 401)."
	case a.blocked:
		return "The shop blocks automated visitors."
	case a.status == http.StatusNotFound, a.status == http.StatusGone:
		return fmt.Sprintf("The shop has no such file (status %d).", a.status)
	case a.status != 0 && !a.succeeded():
		return fmt.Sprintf("The shop answered with an error (status %d).", a.status)
	case a.panicked() != nil:
		return fmt.Sprintf("Shelfmap could not make sense of this file (%v).", a.panicked().Cause)
	case errors.Is(a.err, errTooLarge):
		return "The file is larger than the size limit."
	case errors.Is(a.err, errEndsEarly), errors.Is(a.err, errDropped):
		return "The file ends early."
	case errors.Is(a.err, errDamaged):
		return "The zipped file is damaged."
	case a.err != nil:
		return fetch.Explain(a.err)
	case a.bytes == 0:
		return "The file is empty."
	}
	return wrongContent
}

// withRetries calls try until it is worth calling no more. If impatient, it
// retries only when the shop says when to.
func withRetries(ctx context.Context, impatient bool, try func() answer) {
	var waited time.Duration
	for attempt := 1; ; attempt++ {
		a := try()
		wait := max(a.retryAfter, firstBackoff<<(2*(attempt-1)))
		waited += wait
		if !a.transient() || attempt == maxAttempts || waited > maxRetryWait || impatient && a.retryAfter == 0 {
			return
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}
