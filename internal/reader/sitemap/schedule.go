package sitemap

import (
	"context"
	"slices"
)

const (
	maxRequests = 8
	// maxFilesAhead bounds how far the fetches run on past one slow file.
	maxFilesAhead = 64
	// After this many failures in a row, retries would only prolong the walk.
	failuresBeforeImpatience = 8
)

// await returns the download for the next file once it has begun to give
// entries or is over. It returns nil if the file redirects to one already
// taken, or if ctx ended before it could be fetched.
func (w *walk) await(ctx context.Context, l *listing) *download {
	a := w.ahead
	a.mu.Lock()
	defer a.mu.Unlock()
	for {
		w.schedule(ctx)
		d := a.locate(l)
		if _, visited := w.visited[l.key()]; visited || d == nil && ctx.Err() != nil {
			return nil
		}
		if d != nil && (d.done || len(d.batches) > 0) {
			return d
		}
		a.promote(d)
		a.changed.Wait()
	}
}

// nextBatch returns nil at the end of the file.
func (w *walk) nextBatch(ctx context.Context, d *download) *batch {
	a := w.ahead
	a.mu.Lock()
	defer a.mu.Unlock()
	a.promote(d)
	for {
		w.schedule(ctx)
		if len(d.batches) > 0 || d.done {
			return a.pop(d)
		}
		a.changed.Wait()
	}
}

// schedule starts downloads strictly in sitemap order, and keeps a request
// free for the children of a finished index. Together these mean that paused
// downloads can never hold every request while the next file waits for one.
func (w *walk) schedule(ctx context.Context) {
	a, requests, position := w.ahead, maxRequests, 0
	reach := w.filesWorthFetching()
	for _, l := range slices.Backward(w.pending) {
		if a.running >= requests || position >= reach || l.isOverflow() || ctx.Err() != nil {
			return
		}
		d := a.locate(l)
		_, visited := w.visited[l.key()]
		switch {
		case d == nil && !visited:
			if position > 0 && (a.full() || l.depth > 0 && w.tally.nested+position >= w.Limits.Nested) {
				return
			}
			a.start(ctx, l.key(), w.newDownload(l))
		case d != nil && d.done && d.content.isIndex:
			requests = maxRequests - 1
		}
		position++
	}
}

// filesWorthFetching is how many of the waiting files the limits leave room for.
func (w *walk) filesWorthFetching() int {
	files := min(maxFilesAhead, w.Limits.Files-w.tally.files)
	if w.Budget >= 0 {
		affordable := w.Budget - w.result.Billable
		// Where money binds, files are fetched one at a time: any of them may prove to
		// be an index whose children use up the money meant for the files after it.
		if w.Budget < w.Limits.Files {
			return 1
		}
		files = min(files, affordable)
	}
	if taken := w.tally.addresses; taken > 0 && w.tally.leaves > 0 {
		perFile := max(taken/w.tally.leaves, 1)
		files = min(files, (w.Limits.URLs-taken-1)/perFile+1)
	}
	return max(files, 1)
}

func (w *walk) newDownload(l *listing) *download {
	return &download{
		client:       w.client,
		jar:          &w.jar,
		shopAnswered: w.evidence.answered,
		url:          l.target(),
		maxBytes:     min(w.Limits.FileBytes, w.Limits.TotalBytes),
		timeout:      w.Limits.FileTimeout,
		answerWithin: l.answerWithin,
		impatient:    l.once || w.tally.failedInARow >= failuresBeforeImpatience,
	}
}
