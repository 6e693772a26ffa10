package isolate

import (
	"context"
	"sync"
)

// places lets a fixed number of calls work at once, first come first served, and gives no key more than half.
type places struct {
	all semaphore

	mu     sync.Mutex
	shares map[string]*share
}

// share is one key's places. It is dropped with its last caller.
type share struct {
	semaphore
	callers int
}

func newPlaces(count int) *places {
	return &places{all: make(semaphore, count), shares: map[string]*share{}}
}

func (p *places) enter(ctx context.Context, key string) (leave func(), err error) {
	own := p.join(key)
	if err := own.acquire(ctx); err != nil {
		p.part(key)
		return nil, err
	}
	if err := p.all.acquire(ctx); err != nil {
		own.release()
		p.part(key)
		return nil, err
	}
	return func() {
		p.all.release()
		own.release()
		p.part(key)
	}, nil
}

func (p *places) join(key string) *share {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shares[key] == nil {
		p.shares[key] = &share{semaphore: make(semaphore, cap(p.all)/2)}
	}
	p.shares[key].callers++
	return p.shares[key]
}

func (p *places) part(key string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shares[key].callers--; p.shares[key].callers == 0 {
		delete(p.shares, key)
	}
}

type semaphore chan struct{}

func (s semaphore) acquire(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s semaphore) release() { <-s }
