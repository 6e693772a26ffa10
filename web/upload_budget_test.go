package web

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnUploadIsRefusedExactlyWhenItDoesNotFit(t *testing.T) {
	type upload struct {
		account string
		size    int
		release func()
	}
	var budget uploadBudget
	var open []upload
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		if len(open) > 0 && random.IntN(3) == 0 {
			i := random.IntN(len(open))
			open[i].release()
			open = slices.Delete(open, i, i+1)
		}
		next := upload{account: []string{"a", "b", "c", "d"}[random.IntN(4)], size: (1 + random.IntN(8)) * uploadBytesForAnAccount / 8}
		own, all := next.size, next.size
		for _, other := range open {
			if all += other.size; other.account == next.account {
				own += other.size
			}
		}
		var err error
		next.release, err = budget.reserve(next.account, next.size)
		require.Equal(t, own <= uploadBytesForAnAccount && all <= uploadBytesAtOnce, err == nil)
		if err == nil {
			open = append(open, next)
		}
	}
	for _, left := range open {
		left.release()
	}
	require.Zero(t, budget.total)
	require.Empty(t, budget.byAccount)
}
