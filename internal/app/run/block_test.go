package run

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/models"
)

// However batches cut a list of products and articles that ends in a block, each page before it is charged once and none of it is.
func TestABlockIsFreeWhereverBatchesEnd(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		run, blockFrom := &models.Run{Total: 200}, random.IntN(100)
		pages, charges := make([]models.RunPage, run.Total), make([]int, run.Total)
		for next := 0; run.StopReason == ""; {
			batch := &claimed{}
			for _, deferred := range run.Repeats.Deferred {
				batch.deferred = append(batch.deferred, pages[deferred.Position])
			}
			read, size := readBatch{watch: newBlockWatch(run.Repeats)}, 1+random.IntN(15)
			batch.hold.Pages = size + len(batch.deferred)
			for goOn := true; goOn && len(read.results) < size; next++ {
				page, fingerprint := models.RunPage{Position: next, Code: models.PageNoProduct}, models.Fingerprint{Hash: 1}
				if next < blockFrom {
					if fingerprint.Hash = random.Uint64N(2) * uint64(2+next); fingerprint.Hash == 0 {
						page.Code = models.PageRead
					}
				}
				read.results, goOn = append(read.results, result{page: page, tried: true, answered: true}), read.watch.see(len(read.results), next, fingerprint)
			}
			tally(run, read)
			read.watch.conclude(run, false)
			billed, _ := bill(batch, read)
			for _, page := range billed {
				if pages[page.Position] = page; page.Charged {
					charges[page.Position]++
				}
			}
		}
		require.Less(t, run.Attempted(), blockFrom+60, "seed %d", seed)
		for position, page := range pages[:run.Attempted()] {
			require.Equal(t, position >= blockFrom, page.Code == models.PageRepeated, "seed %d, page %d", seed, position)
			require.Equal(t, map[bool]int{true: 1}[position < blockFrom], charges[position], "seed %d, page %d", seed, position)
		}
	}
}

func TestASlowProductDoesNotBreakTheStreakThatOvertookIt(t *testing.T) {
	watch := newBlockWatch(models.Repeats{})
	for turn := 1; turn <= blockStreak; turn++ {
		if turn == 5 {
			watch.see(0, 0, models.Fingerprint{})
		}
		watch.see(turn, turn, models.Fingerprint{Hash: 1})
	}
	require.Len(t, watch.blocked, blockStreak)
}
