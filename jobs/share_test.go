package jobs

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnAccountIsTurnedAwayExactlyWhenItsOwnShareIsTaken(t *testing.T) {
	const limit = 3
	random, share, running := rand.New(rand.NewPCG(1, 2)), newAccountShare(limit), map[string]int{}
	for range 5000 {
		account := []string{"a", "b", "c"}[random.IntN(3)]
		if running[account] > 0 && random.IntN(3) == 0 {
			share.leave(account)
			running[account]--
			continue
		}
		wait := share.enter(account)
		require.Equal(t, running[account] == limit, wait > 0)
		require.LessOrEqual(t, wait, longestWait)
		if wait == 0 {
			running[account]++
		}
	}
	for account, count := range running {
		for range count {
			share.leave(account)
		}
	}
	require.Empty(t, share.accounts)
}
