package polite

import (
	"sync"
	"time"
)

const (
	// outageTries is how often a page is asked for while it drops the connection or gives a gateway error.
	outageTries = 4
	// outageRests is how often a shop that answers nothing is waited for: 1, 2, 4 and 8 seconds.
	outageRests = 4
)

// outage tells a shop that is down for a moment from one with some broken pages, and from one that stays down.
type outage struct {
	mu sync.Mutex
	// Both count from the shop's last answer.
	rests, newFailures int
}

// end notes that the shop answered.
func (o *outage) end() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.rests, o.newFailures = 0, 0
}

// note counts a failed page. Only first tries suggest that the whole shop is down: pages that are
// broken for good come back side by side, and must not hold up the others.
func (o *outage) note(firstTry bool) (seemsDown, staysDown bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if firstTry {
		o.newFailures++
	}
	return firstTry && o.newFailures >= AtOnce, o.rests >= outageRests
}

// nextRest doubles for as long as the shop gives no answer.
func (o *outage) nextRest() time.Duration {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.rests++
	return time.Second << (o.rests - 1)
}
