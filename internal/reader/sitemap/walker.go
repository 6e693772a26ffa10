// Package sitemap finds a shop's sitemaps and reads their addresses.
//
// Files are fetched and parsed ahead, in parallel, but one goroutine takes
// them in sitemap order and makes every decision: what is a duplicate, what is
// billable, where a limit falls. So timing changes only how long a walk takes.
package sitemap

import (
	"context"
	"errors"
	"slices"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/weburl"
)

type fetcher interface {
	Do(ctx context.Context, request fetch.Request) (*fetch.Response, error)
}

// Walker reads sitemaps. It is safe for concurrent use.
type Walker struct {
	client fetcher
	slots  chan struct{}
}

// NewWalker returns a walker that runs at most walksAtOnce walks; others wait.
func NewWalker(client *fetch.Client, walksAtOnce int) *Walker {
	return &Walker{client: client, slots: make(chan struct{}, max(walksAtOnce, 1))}
}

// Walk reads one shop. The error is Emit's and no other: a limit, the deadline
// or a cancelled ctx gives a result that keeps what was read, so Emit may
// still be called just after ctx ends.
func (w *Walker) Walk(ctx context.Context, request Request) (Result, error) {
	request.Limits = request.Limits.withDefaults()
	ctx, cancel := context.WithTimeout(ctx, request.Limits.Deadline)
	defer cancel()
	state := newWalk(w.client, request, func() int { return len(w.slots) })
	select {
	case w.slots <- struct{}{}:
		defer func() { <-w.slots }()
		state.run(ctx)
	case <-ctx.Done():
		state.interrupt(ctx)
	}
	return state.conclude(), state.emitErr
}

// walk is the state of one Walk. Only the goroutine that called Walk uses it.
type walk struct {
	Request
	client fetcher
	ahead  *lookahead
	jar    fetch.Jar // shared with the downloads

	pending   []*listing            // the next file is last
	visited   map[weburl.Key]string // each file taken, with its failure if any
	addresses addressSet

	result   Result
	tally    tally
	evidence evidence
	ended    bool
	emitErr  error
}

// tally is what the limits and the look-ahead need beyond the result.
type tally struct {
	files, nested int
	leaves        int // files read that list no other
	addresses     int // from the files taken whole
	failedInARow  int
	bytes         int64
}

// evidence explains a walk that found nothing.
type evidence struct {
	answered bool // the shop gave some answer other than a server error
	down     bool // it failed just where a sitemap is most likely
	blocked  bool
	found    bool // some sitemap was read
}

func newWalk(client fetcher, request Request, walks func() int) *walk {
	return &walk{
		Request: request,
		client:  client,
		ahead:   newLookahead(walks),
		visited: map[weburl.Key]string{},
	}
}

func (w *walk) run(ctx context.Context) {
	defer w.ahead.close()
	defer context.AfterFunc(ctx, w.ahead.wake)()
	switch {
	case w.SitemapURL != "":
		w.readGiven(ctx)
	case w.Start != nil:
		w.discover(ctx)
	}
}

func (w *walk) reach(limit Limit) {
	if !slices.Contains(w.result.Limits, limit) {
		w.result.Limits = append(w.result.Limits, limit)
	}
}

func (w *walk) stopAt(limit Limit) {
	w.reach(limit)
	w.ended = true
}

// interrupt notes that ctx cut something. After a deadline the walk goes on
// through the files already fetched, so that one slow file does not lose them.
func (w *walk) interrupt(ctx context.Context) {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		w.reach(Deadline)
	} else {
		w.stopAt(Stopped)
	}
}

// mayReadAnother is asked only when another file is waiting, so a limit that
// it reports has really cut something.
func (w *walk) mayReadAnother() bool {
	if w.result.Addresses >= w.Limits.URLs {
		w.stopAt(MaxURLs)
		return false
	}
	if w.tally.files >= w.Limits.Files {
		w.stopAt(MaxFiles)
	} else if w.Budget >= 0 && w.result.Billable >= w.Budget {
		w.stopAt(WalletBudget)
	}
	if w.tally.bytes >= w.Limits.TotalBytes {
		w.stopAt(MaxBytes)
	}
	return !w.ended
}

func (w *walk) record(file File) {
	r := &w.result
	r.Files = append(r.Files, file)
	r.Skipped += file.Skipped
	w.tally.bytes += file.Bytes
	w.tally.addresses = r.Addresses
	if file.Kind != KindProbe && (file.Kind != KindRobots || file.Billable) {
		w.tally.files++
	}
	if file.Billable {
		r.Billable++
		w.tally.failedInARow = 0
	}
	if file.Failed {
		r.Failed++
		w.tally.failedInARow++
	}
	if file.Partial {
		r.Partial++
	}
	w.reportProgress()
}

func (w *walk) reportProgress() {
	if w.Progress != nil {
		w.Progress(Progress{Files: w.result.Billable, Addresses: w.result.Addresses})
	}
}

func (w *walk) conclude() Result {
	r := w.result
	r.NamedUnreadable = r.Failed > 0 && r.Addresses == 0 && w.tally.leaves == 0
	switch seen := w.evidence; {
	case r.Addresses > 0:
		r.Outcome = Read
	case seen.blocked && (r.NamedUnreadable || r.SitemapURL == ""):
		r.Outcome = Blocked
	case r.NamedUnreadable:
		r.Outcome = Unreachable
	case seen.found, len(r.Limits) > 0 && (seen.answered || !slices.Contains(r.Limits, Deadline)):
		r.Outcome = Empty
	case seen.down, !seen.answered:
		r.Outcome = Unreachable
	default:
		r.Outcome = NoSitemap
	}
	return r
}
