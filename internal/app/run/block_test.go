package run

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/app/pagejob"
	"shelfmap/models"
)

// However batches cut a list of products and articles that ends in a block, each page before it is charged once and none of it is.
func TestABlockIsFreeWhereverBatchesEnd(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		run, blockFrom := &models.Run{Total: 200}, random.IntN(100)
		pages, charges := make([]models.RunPage, run.Total), make([]int, run.Total)
		for next := 0; run.StopReason == ""; {
			var billed []models.RunPage
			for _, deferred := range run.Repeats.Deferred {
				billed = append(billed, pages[deferred.Position])
			}
			watch, lookout, size := newBlockWatch(run.Repeats), newBlockWatch(run.Repeats), 1+random.IntN(15)
			batch := pagejob.Batch[outcome]{Payable: size + len(billed)}
			for goOn := true; goOn && len(batch.Results) < size; next++ {
				r := result{Target: pagejob.Target{Position: next, Order: len(batch.Results)}, Value: outcome{fingerprint: models.Fingerprint{Hash: 1}}}
				if next < blockFrom {
					if r.Value.fingerprint.Hash = random.Uint64N(2) * uint64(2+next); r.Value.fingerprint.Hash == 0 {
						r.Value.rows = make([]models.RunRow, 1)
					}
				}
				batch.Results, goOn = append(batch.Results, r), lookout.see(r.Order, next, r.Value.fingerprint)
			}
			billed = append(billed, tally(run, watch, batch)...)
			watch.conclude(run, false)
			markCharged(billed, watch, batch.Payable)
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
