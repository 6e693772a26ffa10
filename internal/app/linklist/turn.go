package linklist

import (
	"context"
	"sync"
)

const (
	// A bulk change holds one connection and borrows another, so they must not be able to take the whole pool.
	changesAtOnce = 4
	// One account's changes, even those that only wait for one list, leave room for the others'.
	changesForAnAccount = 2
)

// turns bound the bulk changes in this process.
type turns struct {
	all       chan struct{}
	byAccount sync.Map
}

// during runs change once it is the account's turn.
func (t *turns) during(ctx context.Context, accountID string, change func() error) error {
	own, _ := t.byAccount.LoadOrStore(accountID, make(chan struct{}, changesForAnAccount))
	return holding(ctx, own.(chan struct{}), func() error { return holding(ctx, t.all, change) })
}

func holding(ctx context.Context, slots chan struct{}, work func() error) error {
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}
