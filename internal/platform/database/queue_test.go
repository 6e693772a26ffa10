package database

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/riverqueue/river/riverdriver"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"
)

// slowExecutor counts the fetches that began, and ends one for each value on finish.
type slowExecutor struct {
	riverdriver.Executor
	began  atomic.Int64
	finish chan struct{}
}

func (e *slowExecutor) JobGetAvailable(context.Context, *riverdriver.JobGetAvailableParams) (*riverdriver.JobGetAvailableResult, error) {
	e.began.Add(1)
	<-e.finish
	return &riverdriver.JobGetAvailableResult{}, nil
}

func TestQueuesTakeTurnsToFetchJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := &slowExecutor{finish: make(chan struct{})}
		executor := frugalExecutor{slow, semaphore.NewWeighted(fetchesAtOnce)}
		ctx, stop := context.WithCancel(t.Context())
		results := make(chan error)
		for range fetchesAtOnce + 2 {
			go func() {
				_, err := executor.JobGetAvailable(ctx, nil)
				results <- err
			}()
		}
		synctest.Wait()
		require.EqualValues(t, fetchesAtOnce, slow.began.Load())

		slow.finish <- struct{}{}
		require.NoError(t, <-results)
		synctest.Wait()
		require.EqualValues(t, fetchesAtOnce+1, slow.began.Load(), "the next in line takes the free turn")

		stop()
		require.ErrorIs(t, <-results, context.Canceled, "a queue that stops does not wait for its turn")
		close(slow.finish)
		for range fetchesAtOnce {
			require.NoError(t, <-results)
		}
	})
}
