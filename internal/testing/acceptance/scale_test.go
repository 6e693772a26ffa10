package acceptance

import (
	"io"
	"net/http"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/internal/testing/scaletest"
)

// seeded is a server on a filled account, with its queries counted.
type seeded struct {
	*apptest.App
	account scaletest.Account
	counter *scaletest.Counter
}

func startSeeded(t *testing.T, size scaletest.Size) seeded {
	databaseURL := apptest.Migrated(t)
	account, err := scaletest.Seed(t.Context(), databaseURL, size)
	require.NoError(t, err)
	counter, err := scaletest.NewCounter(databaseURL)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, counter.Close()) })
	return seeded{apptest.StartOn(t, counter.URL, clockwork.NewRealClock(), "--bank-details=Example Bank"), account, counter}
}

func (s seeded) queries(page scaletest.Page, tries int) int {
	return s.counter.Fewest(tries, func() {
		request, err := page.Request(s.URL, s.account.Header(0))
		require.NoError(s.T, err)
		response, err := http.DefaultTransport.RoundTrip(request)
		require.NoError(s.T, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(s.T, err)
		require.Equal(s.T, http.StatusOK, response.StatusCode, page.Name)
		require.Contains(s.T, string(body), page.Shows, page.Name)
	})
}

// The small account fills no page, so that a query for each row shown would be seen.
func TestNoPageMakesMoreQueriesForMoreRows(t *testing.T) {
	t.Parallel()
	few := startSeeded(t, scaletest.Size{Users: 1, Scrapers: 4, Runs: 2, Harvests: 1, Links: 5, Entries: 20})
	many := startSeeded(t, scaletest.Size{Users: 5, Scrapers: 60, Runs: 25, Harvests: 3, Links: 30, Entries: 5000})
	manyPages := many.account.Pages()
	for i, page := range few.account.Pages() {
		base, count := few.queries(page, 3), many.queries(manyPages[i], 3)
		if count > base {
			count = many.queries(manyPages[i], 50) // on a slow machine, one sweep can span the first tries
		}
		assert.Positive(t, base, page.Name)
		assert.LessOrEqual(t, count, base, page.Name)
	}
}
