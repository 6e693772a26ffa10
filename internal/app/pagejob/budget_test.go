package pagejob

import (
	"bytes"
	"context"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (b *budget) inUse() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.used
}

func TestBodiesOfAnySizeAllArriveWithinTheBudgetAndOneOverdraft(t *testing.T) {
	const largest = 4 << 20
	b := &budget{limit: 2 * largest}
	page := make([]byte, largest-1)
	for i := range page {
		page[i] = byte(i / 1000)
	}
	var readers sync.WaitGroup
	for seed := range uint64(30) {
		readers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 5 {
				sent, body := page[:random.IntN(largest>>random.IntN(6))], b.newBody(t.Context())
				_, err := body.ReadFrom(bytes.NewReader(sent))
				assert.NoError(t, err)
				assert.True(t, bytes.Equal(sent, body.Bytes()))
				assert.LessOrEqual(t, b.inUse(), b.limit+largest)
				body.recycle()
				body.resize(0)
			}
		})
	}
	readers.Wait()
	require.Equal(t, []int{0, 0, 0}, []int{b.used, b.active, len(b.waiting)})
}

func TestLargePagesLeaveRoomForSmallOnesAndAWaitCanBeCancelled(t *testing.T) {
	b := &budget{limit: 8 * largeShare}
	require.NoError(t, b.newShare().growTo(t.Context(), 6*largeShare))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, b.newShare().growTo(cancelled, largeShare+1), context.Canceled)
	require.NoError(t, b.newShare().growTo(t.Context(), largeShare))
	require.Equal(t, 7*largeShare, b.inUse())
}
