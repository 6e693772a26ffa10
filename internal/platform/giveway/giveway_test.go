package giveway

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func paused() time.Duration {
	start := time.Now()
	Pause()
	return time.Since(start)
}

func TestWorkWaitsForTheLastPageButNeverLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		require.Zero(t, paused())
		time.AfterFunc(3*time.Millisecond, Claim())
		time.AfterFunc(5*time.Millisecond, Claim())
		require.Equal(t, 5*time.Millisecond, paused())

		release := Claim()
		require.Equal(t, longestPause, paused())
		time.Sleep(longestClaim)
		require.Zero(t, paused(), "a slow page has lost its claim")
		release()
		time.AfterFunc(time.Millisecond, Claim())
		require.Equal(t, time.Millisecond, paused(), "its late release took nothing from the next")
	})
}
