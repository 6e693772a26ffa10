// Package heartbeat renews a lease in the background while its holder works.
package heartbeat

import "time"

// Every calls renew at an interval until stop is called. stop waits for a call under way.
func Every(interval time.Duration, renew func()) (stop func()) {
	stopped, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-stopped:
				return
			case <-time.After(interval):
				renew()
			}
		}
	}()
	return func() { close(stopped); <-done }
}
