package acceptance

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func eveningClock() *clockwork.FakeClock {
	return clockwork.NewFakeClockAt(time.Date(2031, 3, 4, 22, 0, 0, 0, time.UTC))
}

func TestEntriesAreWipedAtTwo(t *testing.T) {
	t.Parallel()
	clock, shop := eveningClock(), smallShop(t)
	app := apptest.StartAt(t, clock)
	account := app.Account("1")
	id := account.Scraper(shop.URL)
	account.HarvestAs("k", id, "").Int()
	account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap", nil).Object()

	clock.Advance(4*time.Hour - time.Second)
	require.Equal(t, 5, account.Get("/scraper/"+id+"/sitemaps").Total())
	clock.Advance(time.Second)
	require.Zero(t, account.Get("/scraper/"+id+"/sitemaps").Total())
	require.Contains(t, account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap", nil).Refused(400, "INVALID_REQUEST"), "wiped")
	apptest.Eventually(t, "the purge", func() bool { return app.Count("SELECT count(*) FROM entry_blocks") == 0 })
	require.Len(t, account.Links(id), 5)
	require.Equal(t, 4, app.Count("SELECT count(*) FROM harvest_files"))

	account.HarvestAs("k", id, "").Int()
	require.Equal(t, euro-4*page, account.Balance(), "a replay")
	clock.Advance(20 * time.Hour)
	account.HarvestAs("k", id, "").Int()
	require.Equal(t, euro-8*page, account.Balance(), "the key is forgotten after 24 hours")
}

func TestPurgeCatchesUpAfterDowntime(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	app := apptest.StartAt(t, clock)
	account := app.Account("1")
	account.Harvest(account.Scraper(smallShop(t).URL), "").Int()
	app.Close()
	clock.Advance(9 * time.Hour)
	require.Positive(t, app.Count("SELECT count(*) FROM entry_blocks"))
	app.Another()
	apptest.Eventually(t, "the purge", func() bool { return app.Count("SELECT count(*) FROM entry_blocks") == 0 })
}

func TestSweepEndsAHarvestWhoseWorkerDied(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	app := apptest.StartAt(t, clock)
	account := app.Account("1")
	account.HarvestAs("k", account.Scraper(smallShop(t).URL), "").Int()
	// As a crash leaves it: unfinished, with no hold that stands.
	app.Exec("UPDATE harvests SET finished_at = NULL")
	app.Exec("UPDATE idempotency_keys SET answer = NULL")
	apptest.Eventually(t, "the sweep", func() bool {
		clock.Advance(5 * time.Second)
		return app.Count("SELECT count(*) FROM harvests WHERE outcome = 'interrupted'") == 1
	})
	require.Zero(t, app.Count("SELECT count(*) FROM idempotency_keys"))
}
