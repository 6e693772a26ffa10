package web

import (
	"sync"

	"shelfmap/handlers/door"
	"shelfmap/models"
)

// An account has half of the budget, so however slowly it sends, the largest upload of another still fits.
const (
	uploadBytesForAnAccount = door.MaxLinksBytes
	uploadBytesAtOnce       = 2 * uploadBytesForAnAccount
)

var (
	errOwnUploads = models.Errorf(models.CodeThrottled,
		"Your account has another large upload under way. Nothing was changed. Send this one again when that has finished.")
	errOtherUploads = models.Errorf(models.CodeThrottled,
		"Shelfmap is busy with other large uploads. Nothing was changed. Send this one again in a moment.")
)

// uploadBudget bounds the bytes of large bodies that this process holds, from their first byte to their answer.
type uploadBudget struct {
	mu        sync.Mutex
	total     int
	byAccount map[string]int
}

// reserve never waits.
func (b *uploadBudget) reserve(accountID string, size int) (release func(), err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byAccount[accountID]+size > uploadBytesForAnAccount {
		return nil, errOwnUploads
	}
	if b.total+size > uploadBytesAtOnce {
		return nil, errOtherUploads
	}
	if b.byAccount == nil {
		b.byAccount = map[string]int{}
	}
	b.total += size
	b.byAccount[accountID] += size
	return func() { b.release(accountID, size) }, nil
}

func (b *uploadBudget) release(accountID string, size int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.total -= size
	if b.byAccount[accountID] -= size; b.byAccount[accountID] == 0 {
		delete(b.byAccount, accountID)
	}
}
