package throttle

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/models"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func migrate(address string) error {
	db, err := database.Open(address, time.Now)
	if err != nil {
		return err
	}
	defer database.Close(db)
	return database.Migrate(context.Background(), db)
}

func open(t *testing.T) (*gorm.DB, *clockwork.FakeClock) {
	t.Parallel()
	clock := clockwork.NewFakeClockAt(time.Date(2031, 3, 3, 10, 0, 0, 0, time.UTC))
	db, err := database.Open(pgtest.Prepared(t, migrate), clock.Now)
	require.NoError(t, err)
	t.Cleanup(func() { database.Close(db) })
	return db, clock
}

func TestALimitHoldsUntilItsWindowEnds(t *testing.T) {
	db, clock := open(t)
	ann, bob := Allow("ann", 2), Allow("bob", 2)
	for range 2 {
		require.NoError(t, Attempt(db, ann))
		require.NoError(t, Attempt(db, ann))
		require.ErrorContains(t, Attempt(db, ann), "in 15 min")
		require.Equal(t, models.CodeThrottled, models.CodeOf(Attempt(db, bob, ann)), "one spent allowance is enough")
		require.NoError(t, Attempt(db, bob))
		clock.Advance(window - time.Second)
		require.ErrorContains(t, Attempt(db, ann), "in 1 min", "refusals do not prolong the wait")
		clock.Advance(time.Second)
	}
}

func TestForgiveTakesBackOneAttempt(t *testing.T) {
	db, _ := open(t)
	ann, office, bob := Allow("ann", 2), Allow("office", 2), Allow("bob", 2)
	for range 2 {
		require.NoError(t, Attempt(db, ann, office, bob))
	}
	require.NoError(t, Forgive(db, ann, office))
	require.NoError(t, Attempt(db, ann, office))
	for _, spent := range []Allowance{ann, office, bob} {
		require.Equal(t, models.CodeThrottled, models.CodeOf(Attempt(db, spent)), spent.name)
	}
}

func TestParallelAttemptsKeepToTheLimit(t *testing.T) {
	db, _ := open(t)
	var allowed atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if Attempt(db, Allow("ann", 3)) == nil {
				allowed.Add(1)
			}
		})
	}
	callers.Wait()
	require.EqualValues(t, 3, allowed.Load())
}
