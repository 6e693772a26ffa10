package localpg

import (
	"context"
	"time"
)

// restartPause also gives a killed postmaster's children time to end, as the next one demands.
const restartPause = time.Second

// supervise starts PostgreSQL again, on the same socket, whenever it ends before stop is called.
// Why it ended, or cannot start, is in its own log.
func supervise(running *postmaster) (stop func() error) {
	ctx, cancel := context.WithCancel(context.Background())
	last := make(chan *postmaster)
	go func() {
		defer func() { last <- running }()
		for {
			select {
			case <-ctx.Done():
				return
			case <-running.exited:
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(restartPause):
			}
			if again, err := running.cluster.spawn(ctx, running.socketDir, running.settings); err == nil {
				running = again
			}
		}
	}()
	return func() error {
		cancel()
		return (<-last).stop()
	}
}
