package sitemap

import (
	"os"
	"time"
)

// errFileTimeout is a timeout, but not the context's: the walk goes on after it.
var errFileTimeout = os.ErrDeadlineExceeded

// fileClock times a file, leaving out the waits that the shop did not cause.
type fileClock struct {
	timer *time.Timer
	due   time.Time
}

func startClock(timeout time.Duration, expire func()) *fileClock {
	return &fileClock{timer: time.AfterFunc(timeout, expire), due: time.Now().Add(timeout)}
}

// pauseFor stops the clock during wait and returns how long that took.
func (c *fileClock) pauseFor(wait func()) time.Duration {
	began, running := time.Now(), c.timer.Stop()
	wait()
	paused := time.Since(began)
	if c.due = c.due.Add(paused); running {
		c.timer.Reset(time.Until(c.due))
	}
	return paused
}

func (c *fileClock) stop() { c.timer.Stop() }
