package pagejob

import (
	"context"
	"slices"
	"sync"
)

// largeShare is the size past which a page may not use the last quarter of the budget, so that huge ones never hold up the rest.
const largeShare = 2 << 20

// budget bounds the bytes of the pages in a process. A page's size is not known until it has arrived, so shares grow as they are needed.
// If every holder is waiting to grow, the oldest may overdraw, so that one can always finish.
type budget struct {
	limit int

	mu           sync.Mutex
	used, shares int
	// active counts the shares that hold bytes and wait for none.
	active int
	// waiting has the oldest share first.
	waiting []*share
}

// share is one page's part of the budget.
type share struct {
	budget      *budget
	number      int
	size, wants int
	granted     chan struct{}
}

func (b *budget) newShare() *share {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.shares++
	return &share{budget: b, number: b.shares}
}

// growTo waits until the share can be so large. It never shrinks it.
func (s *share) growTo(ctx context.Context, size int) error {
	b := s.budget
	b.mu.Lock()
	if size <= s.size {
		b.mu.Unlock()
		return nil
	}
	if s.size > 0 {
		b.active--
	}
	s.wants, s.granted = size, make(chan struct{})
	at, _ := slices.BinarySearchFunc(b.waiting, s.number, func(other *share, number int) int { return other.number - number })
	b.waiting = slices.Insert(b.waiting, at, s)
	b.grant()
	b.mu.Unlock()
	select {
	case <-s.granted:
		return nil
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if at := slices.Index(b.waiting, s); at >= 0 {
		if b.waiting = slices.Delete(b.waiting, at, at+1); s.size > 0 {
			b.active++
		}
		b.grant()
	}
	return ctx.Err()
}

// resize does not wait, since it is for memory that is already in use or free.
func (s *share) resize(size int) {
	b := s.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.active += min(size, 1) - min(s.size, 1)
	b.used, s.size = b.used+size-s.size, size
	b.grant()
}

func (b *budget) grant() {
	largeWaits := false // A younger large share must not overtake, or the oldest might never find room.
	b.waiting = slices.DeleteFunc(b.waiting, func(s *share) bool {
		fits := b.used+s.wants-s.size <= b.limit
		if s.wants > largeShare {
			fits = !largeWaits && b.used+s.wants-s.size <= b.limit*3/4
		}
		if !fits && b.active > 0 {
			largeWaits = largeWaits || s.wants > largeShare
			return false
		}
		b.used, s.size = b.used+s.wants-s.size, s.wants
		b.active++
		close(s.granted)
		return true
	})
}
