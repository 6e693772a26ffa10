package sitemap

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"shelfmap/internal/platform/giveway"
	"shelfmap/internal/platform/panics"
	"shelfmap/internal/reader/fetch"
)

var (
	errRedirected = errors.New("redirected")
	errDropped    = errors.New("the connection broke")
)

// download fetches and parses one address on a goroutine of its own.
type download struct {
	client                fetcher
	url                   string
	maxBytes              int64
	timeout, answerWithin time.Duration
	impatient             bool
	shopAnswered          bool // earlier in the walk
	jar                   *fetch.Jar

	// Guarded by lookahead.mu.
	batches       []*batch
	done, dropped bool
	cancel        context.CancelFunc

	// The download's own until it is done.
	answer  answer
	content content
	clock   *fileClock
}

// usable reports whether the file counts as read, given how its fetch ended.
func (d *download) usable(a answer) bool {
	return d.content.isSitemap && a.panicked() == nil && (d.content.items > 0 || a.err == nil && a.succeeded())
}

func (d *download) run(ctx context.Context, deliver func(*batch)) {
	began := time.Now()
	var paused time.Duration
	out := newCollector(d.url, func(b *batch) { paused += d.clock.pauseFor(func() { giveway.Pause(); deliver(b) }) })
	withRetries(ctx, d.impatient, func() answer {
		hadEntries := out.items > 0
		out.rewind()
		a := d.attempt(ctx, out)
		// A retry that fails outright must not hide that the first try gave entries.
		if !hadEntries || a.succeeded() && out.caughtUp() {
			d.answer = a
		}
		return a
	})
	d.content, d.answer.duration = out.content, time.Since(began)-paused
}

func (d *download) attempt(ctx context.Context, out *collector) answer {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	expire := func() { cancel(errFileTimeout) }
	d.clock = startClock(d.timeout, expire)
	defer d.clock.stop()
	unanswered := time.AfterFunc(cmp.Or(d.answerWithin, d.timeout), expire)
	var a answer
	a.err = panics.Catch(func() error {
		var response *fetch.Response
		response, a = d.request(ctx)
		unanswered.Stop()
		if response != nil {
			a = answerTo(response)
			d.read(ctx, response, out, &a)
		}
		return a.err
	})
	if a.err != nil && ctx.Err() != nil {
		a.err = ctx.Err()
		if errors.Is(context.Cause(ctx), errFileTimeout) {
			a.err = errFileTimeout
		}
	}
	out.flush()
	return a
}

func (d *download) request(ctx context.Context) (*fetch.Response, answer) {
	var movedTo string
	response, err := d.client.Do(ctx, fetch.Request{
		URL: d.url,
		Jar: d.jar,
		// Asking for gzip by name leaves the unpacking to the faster reader here.
		Header: http.Header{"Accept-Encoding": {"gzip"}},
		OnRedirect: func(to string) error {
			movedTo = to
			return errRedirected
		},
	})
	if movedTo != "" {
		return nil, answer{movedTo: movedTo}
	}
	return response, answer{err: err, restarting: d.shopAnswered && fetch.ConnectionRefused(err)}
}

func (d *download) read(ctx context.Context, response *fetch.Response, out *collector, a *answer) {
	defer func() { _ = response.Body.Close() }()
	file := document{out: out, maxBytes: d.maxBytes, accepts: nothing}
	switch {
	case a.succeeded():
		file.accepts = anyFormat
	case a.status == http.StatusNotFound: // WordPress sends valid sitemaps with this status
		file.accepts = xmlSitemaps
	}
	a.err = file.read(ctx, connection{response.Body})
	a.bytes = file.bytes
	if !out.isSitemap || !a.succeeded() && out.items == 0 {
		a.noteIfBlocked(response, file.start)
	}
}

// connection marks its errors, so that they are not mistaken for a damaged file.
type connection struct{ body io.Reader }

func (c connection) Read(p []byte) (int, error) {
	n, err := c.body.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = errDropped
	}
	return n, err
}
