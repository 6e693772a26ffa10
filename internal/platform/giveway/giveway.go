// Package giveway lets harvests and runs step aside while a page is being served. Go's scheduler has no priorities,
// so each of a page's queries would otherwise queue behind every goroutine that is parsing.
// Its state belongs to the process, as the cores do.
package giveway

import (
	"sync"
	"sync/atomic"
	"time"
)

const (
	// longestClaim keeps a page that waits for a shop, or is slow anyway, from holding anything back.
	longestClaim = 100 * time.Millisecond
	// longestPause lets background work go on, more slowly, when pages never stop coming.
	longestPause = 25 * time.Millisecond
)

var (
	mu     sync.Mutex
	claims int
	// served is closed when the last claim ends, and is nil while there is none.
	served atomic.Pointer[chan struct{}]
)

// Claim asks for the cores until release is called.
func Claim() (release func()) {
	mu.Lock()
	defer mu.Unlock()
	if claims++; claims == 1 {
		served.Store(new(make(chan struct{})))
	}
	expiry := time.AfterFunc(longestClaim, end)
	return func() {
		if expiry.Stop() {
			end()
		}
	}
}

func end() {
	mu.Lock()
	defer mu.Unlock()
	if claims--; claims == 0 {
		close(*served.Swap(nil))
	}
}

// Pause waits briefly if there is a claim. Call it between pieces of work that take a millisecond or so.
func Pause() {
	if done := served.Load(); done != nil {
		select {
		case <-*done:
		case <-time.After(longestPause):
		}
	}
}
