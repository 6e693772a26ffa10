package sitemap

import (
	"context"
	"sync"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/weburl"
)

const (
	maxHeldBytes = 16 << 20
	// Walks that run at once split this much. They share the processors too, so to read further ahead would gain them little.
	sharedHeldBytes = 3 * maxHeldBytes
	// The file being taken may queue this much even when later files hold all the memory.
	currentFileBatches = 8
)

// lookahead holds the downloads that run ahead of the walk, and pauses them
// when their entries fill its memory. Downloads are keyed by the address they
// request and follow no redirect, so a file reached twice is fetched once.
type lookahead struct {
	mu        sync.Mutex
	changed   sync.Cond
	downloads map[weburl.Key]*download
	current   *download
	running   int
	heldBytes int
	// walks counts those that are running in this process.
	walks func() int
}

func newLookahead(walks func() int) *lookahead {
	a := &lookahead{downloads: map[weburl.Key]*download{}, walks: walks}
	a.changed.L = &a.mu
	return a
}

// offer queues a batch, waiting for room.
func (a *lookahead) offer(d *download, b *batch) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for a.full() && !d.dropped && (d != a.current || len(d.batches) >= currentFileBatches) {
		a.changed.Wait()
	}
	if d.dropped {
		return
	}
	d.batches = append(d.batches, b)
	a.heldBytes += b.size
	if d == a.current {
		a.changed.Broadcast()
	}
}

func (a *lookahead) wake() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.changed.Broadcast()
}

// abandon stops a download and waits until its answer can be read.
func (a *lookahead) abandon(d *download) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.drop(d)
	for !d.done {
		a.changed.Wait()
	}
}

// discard forgets the downloads of a file that will not be taken.
func (a *lookahead) discard(keys []weburl.Key) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, key := range keys {
		if d := a.downloads[key]; d != nil {
			a.drop(d)
			delete(a.downloads, key)
		}
	}
}

// close returns when no download is left running.
func (a *lookahead) close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, d := range a.downloads {
		a.drop(d)
	}
	for a.running > 0 {
		a.changed.Wait()
	}
}

// The methods below need mu to be held.

func (a *lookahead) full() bool {
	return a.heldBytes >= min(maxHeldBytes, sharedHeldBytes/max(a.walks(), 1))
}

func (a *lookahead) start(ctx context.Context, key weburl.Key, d *download) {
	ctx, cancel := context.WithCancel(ctx)
	d.cancel = cancel
	a.downloads[key] = d
	a.running++
	go func() {
		defer cancel()
		d.run(ctx, func(b *batch) { a.offer(d, b) })
		a.mu.Lock()
		defer a.mu.Unlock()
		d.done = true
		a.running--
		a.changed.Broadcast()
	}()
}

// locate moves a listing along the redirects known so far, and returns the
// download at their end, or nil if that has not been started.
func (a *lookahead) locate(l *listing) *download {
	for !l.endless {
		d := a.downloads[l.key()]
		if !d.redirected() {
			return d
		}
		if l.endless = len(l.redirects) == maxRedirects; l.endless {
			break
		}
		// A shop that sends its visitor back has usually set a cookie, and will now answer differently.
		for _, key := range l.redirect(d.answer.movedTo) {
			if a.downloads[key].redirected() {
				delete(a.downloads, key)
			}
		}
	}
	return &download{done: true, answer: answer{err: fetch.ErrTooManyRedirects}}
}

func (d *download) redirected() bool { return d != nil && d.done && d.answer.movedTo != "" }

func (a *lookahead) promote(d *download) {
	if a.current != d {
		a.current = d
		a.changed.Broadcast()
	}
}

func (a *lookahead) pop(d *download) *batch {
	if len(d.batches) == 0 {
		return nil
	}
	b := d.batches[0]
	d.batches[0], d.batches = nil, d.batches[1:]
	a.heldBytes -= b.size
	a.changed.Broadcast()
	return b
}

func (a *lookahead) drop(d *download) {
	d.dropped = true
	d.cancel()
	for _, b := range d.batches {
		a.heldBytes -= b.size
	}
	d.batches = nil
	a.changed.Broadcast()
}
