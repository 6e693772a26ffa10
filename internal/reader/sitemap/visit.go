package sitemap

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"shelfmap/internal/reader/fetch"
)

// readPending takes the waiting files in sitemap order: depth first.
func (w *walk) readPending(ctx context.Context) {
	for len(w.pending) > 0 && !w.ended {
		next := w.pending[len(w.pending)-1]
		var listed *children
		if w.admit(ctx, next) {
			listed = w.visit(ctx, next)
		}
		w.pending = w.pending[:len(w.pending)-1]
		if listed != nil {
			w.follow(listed)
		}
	}
}

func (w *walk) admit(ctx context.Context, l *listing) bool {
	if !l.isOverflow() {
		if _, visited := w.visited[l.keys[0]]; visited {
			return false
		}
	}
	if l.depth > 0 && w.tally.nested >= w.Limits.Nested {
		w.reach(MaxNested)
		w.ahead.discard(l.keys)
		return false
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		w.interrupt(ctx)
	}
	if w.ended || !w.mayReadAnother() {
		return false
	}
	if l.isOverflow() && ctx.Err() == nil {
		w.reach(MaxFiles)
	}
	return !l.isOverflow()
}

// visit takes one file and returns the files that it lists.
func (w *walk) visit(ctx context.Context, l *listing) *children {
	d := w.await(ctx, l)
	failure, repeated := w.visited[l.key()]
	if d == nil && !repeated {
		w.interrupt(ctx)
		return nil
	}
	file := File{URL: l.url, Parent: l.parent, Depth: l.depth, Kind: KindUnknown, Redirects: l.redirects}
	if l.probe {
		file.Kind = KindProbe
	}
	listed := w.newChildren(l.url, l.depth+1)
	w.markVisited(l, failure)
	if repeated {
		describeRepeat(&file, failure)
	} else {
		cut := w.take(ctx, d, &file, listed)
		l.answer = d.answer
		w.judge(ctx, d, cut, &file)
		w.markVisited(l, file.Failure)
	}
	if l.depth > 0 {
		w.tally.nested++
	}
	w.record(file)
	return listed
}

func (w *walk) markVisited(l *listing, failure string) {
	for _, key := range l.keys {
		w.visited[key] = failure
	}
}

func describeRepeat(file *File, failure string) {
	file.Failure, file.Failed = failure, failure != "" && file.Kind != KindProbe
	if failure == "" {
		file.Warnings = []string{"It redirects to a file that was already read."}
	}
}

// take drains a download. It reports whether the walk ended before the file did.
func (w *walk) take(ctx context.Context, d *download, file *File, listed *children) (cut bool) {
	for b := w.nextBatch(ctx, d); b != nil; b = w.nextBatch(ctx, d) {
		file.Skipped += b.skipped
		for _, child := range b.sitemaps {
			listed.add(child, file)
		}
		w.emit(b, file)
		b.release()
		if w.ended {
			w.ahead.abandon(d)
			return true
		}
	}
	return false
}

func (w *walk) emit(b *batch, file *File) {
	w.addresses.prefetch(b.hashes)
	fresh := b.entries[:0]
	for i, hash := range b.hashes {
		if !w.addresses.add(hash) {
			file.Duplicates++
			continue
		}
		if w.result.Addresses+len(fresh) == w.Limits.URLs {
			w.stopAt(MaxURLs)
			break
		}
		fresh = append(fresh, b.entries[i])
	}
	if len(fresh) == 0 {
		return
	}
	if w.Emit != nil {
		if w.emitErr = w.Emit(file.URL, fresh); w.emitErr != nil {
			w.ended = true
			return
		}
	}
	file.Entries += len(fresh)
	w.result.Addresses += len(fresh)
	w.reportProgress()
}

// judge fills in how a file went, and whether it is billable.
func (w *walk) judge(ctx context.Context, d *download, cut bool, file *File) {
	a := d.answer
	if cut {
		a.err = nil // whatever happened past the cut was only look-ahead
	}
	file.Status, file.Bytes, file.Duration = a.status, a.bytes, a.duration
	w.weigh(a)
	interrupted := ctx.Err() != nil && (errors.Is(a.err, ctx.Err()) || a.transient())
	if interrupted {
		w.interrupt(ctx)
	}
	usable := d.usable(a)
	if errors.Is(a.err, errTooLarge) && (d.content.isSitemap || file.Kind != KindProbe) {
		w.reach(MaxBytes)
	}
	if usable {
		w.accept(a, d.content, file)
		return
	}
	if file.Kind == KindProbe && d.content.isSitemap && a.succeeded() {
		file.Kind = KindUnknown // the usual path does hold a sitemap, but a broken one
		w.result.SitemapURL = cmp.Or(w.result.SitemapURL, file.URL)
	}
	file.Failure = a.explain("The address holds a web page or other content, not a sitemap.")
	file.Failed = file.Kind != KindProbe && !interrupted
	if w.SitemapURL != "" && file.Depth == 0 && len(file.Redirects) == 0 {
		w.result.Forbidden = errors.Is(a.err, fetch.ErrForbiddenAddress)
	}
}

func (w *walk) accept(a answer, found content, file *File) {
	file.Kind, file.Billable = KindURLs, true
	if found.isIndex {
		file.Kind = KindIndex
	}
	if !found.isIndex || file.Entries == 0 {
		w.tally.leaves++
	}
	w.evidence.found = true
	w.result.SitemapURL = cmp.Or(w.result.SitemapURL, file.URL)
	if a.status == http.StatusNotFound {
		file.Warnings = append(file.Warnings, "The shop sent this sitemap with status 404 (not found); it was read all the same.")
	}
	if a.err != nil {
		cause := answer{err: a.err}
		file.Partial = true
		file.Warnings = append(file.Warnings, cause.explain("")+" The entries up to that point were kept.")
	}
}
