package polite

import (
	"bytes"
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"shelfmap/internal/platform/giveway"
)

const (
	// AtOnce is the most requests open to one shop.
	AtOnce = 4
	// turnTime is how long a batch goes on starting pages, which is how long others wait for a shop or a worker.
	turnTime = 2 * time.Second
	// MaxTries is how often a page is asked for while the shop says that it is busy.
	MaxTries = 3
	// MaxRest is the longest that a shop is waited for.
	MaxRest = 10 * time.Minute
)

// Target is a page to read, and how often the shop has already been too busy for it, or down.
type Target struct {
	URL   string
	Tries int
}

// batch is the state that the readers of one Batch share.
type batch struct {
	mu        sync.Mutex
	next, end int
	closes    time.Time
	// nextRequest is the earliest start that the crawl delay or a busy shop allows.
	nextRequest time.Time
	halted      bool
	// metOutage means that a page will be asked for again, after a rest.
	metOutage atomic.Bool
}

// Batch reads targets in order until its time is up, the shop is busy or down, or the context ends, and returns
// how long the shop should rest afterwards. The caller must have the shop's turn.
//
// handle is called, on several goroutines, for each target that got a result; the page's body is valid only
// during the call. If it returns false, no further page is started.
func (v *Visit) Batch(ctx context.Context, targets []Target, handle func(i int, page Page) bool) time.Duration {
	b := &batch{end: len(targets), closes: time.Now().Add(turnTime)}
	var readers sync.WaitGroup
	for range min(AtOnce, len(targets)) {
		readers.Go(func() {
			var buffer bytes.Buffer
			for i, more := b.take(); more; i, more = b.take() {
				giveway.Pause()
				page, tried := v.attempt(ctx, b, targets[i], &buffer)
				if !tried || !survive(handle, i, page) {
					b.halt(0)
				}
			}
		})
	}
	readers.Wait()
	if b.metOutage.Load() {
		b.halt(v.outage.nextRest())
	}
	return max(time.Until(b.nextRequest), 0)
}

// survive turns a panic over one page into that page's failure. It would otherwise end the process, at every retry.
func survive(handle func(int, Page) bool, i int, page Page) (goOn bool) {
	defer func() {
		if cause := recover(); cause != nil {
			goOn = handle(i, Page{URL: page.URL, Failure: &Failure{Code: NotHTML, Message: fmt.Sprintf("Shelfmap could not make sense of this page (%v).", cause)}})
		}
	}()
	return handle(i, page)
}

func (v *Visit) attempt(ctx context.Context, b *batch, target Target, buffer *bytes.Buffer) (page Page, tried bool) {
	delay, failure := v.permit(ctx, target.URL)
	if failure != nil {
		return Page{URL: target.URL, Failure: v.backOff(b, target, failure)}, ctx.Err() == nil
	}
	if delay > 0 && !b.pace(ctx, delay) {
		return page, false
	}
	page = v.read(ctx, target.URL, buffer)
	if page.Failure == nil || page.Status != 0 && !page.Failure.outage {
		v.outage.end()
	}
	if page.Failure != nil && page.Failure.Code == Busy {
		b.halt(min(max(page.Failure.Wait, time.Second<<min(target.Tries, MaxTries)), MaxRest))
	}
	page.Failure = v.backOff(b, target, page.Failure)
	return page, page.Failure == nil || ctx.Err() == nil
}

// backOff has the shop rest after a sign of an outage, or makes the failure final if resting has not helped.
func (v *Visit) backOff(b *batch, target Target, failure *Failure) *Failure {
	if failure == nil || !failure.outage {
		return failure
	}
	seemsDown, staysDown := v.outage.note(target.Tries == 0)
	if staysDown || failure.Wait > MaxRest {
		final := *failure // that of a robots.txt is shared
		final.gaveUp = true
		return &final
	}
	if failure.WorthAnotherTry(target.Tries + 1) {
		b.metOutage.Store(true)
		if seemsDown || failure.Wait > 0 {
			b.halt(failure.Wait)
		}
	}
	return failure
}

func (b *batch) take() (int, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.next++
	return b.next - 1, b.next <= b.end && !b.halted && (b.next == 1 || time.Now().Before(b.closes))
}

// pace waits for the next start that the crawl delay allows, unless that falls after the batch.
func (b *batch) pace(ctx context.Context, delay time.Duration) bool {
	b.mu.Lock()
	first, wait := b.nextRequest.IsZero(), max(time.Until(b.nextRequest), 0)
	inTime := first || b.nextRequest.Before(b.closes)
	if inTime {
		b.nextRequest = time.Now().Add(wait + delay)
	}
	b.mu.Unlock()
	return inTime && sleep(ctx, wait)
}

func (b *batch) halt(rest time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.halted = true
	if until := time.Now().Add(rest); rest > 0 && until.After(b.nextRequest) {
		b.nextRequest = until
	}
}
