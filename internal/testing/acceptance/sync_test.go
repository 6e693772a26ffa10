package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/testing/apptest"
)

// syncedShop has three products, and an account whose scrapers follow its sitemap.
type syncedShop struct {
	*apptest.Account
	shop  *apptest.Shop
	admin *apptest.Visitor
}

func newSyncedShop(t *testing.T) syncedShop {
	shop, paths := productShop(t, 3)
	shop.Set("/sitemap.xml", apptest.URLSet(paths...))
	account := apptest.Start(t).Account("1")
	return syncedShop{account, shop, account.SignIn()}
}

func (s syncedShop) follow(id string) string {
	require.Equal(s.App.T, 200, s.admin.Post("/scrapers/"+id+"/schedule", "startType", "DAILY", "source", "sitemap", "filter", "{}").Status)
	return id
}

func (s syncedShop) makeDue() {
	s.App.Exec("UPDATE scrapers SET next_run_at = now() WHERE next_run_at IS NOT NULL")
}

func (s syncedShop) awaitRuns(n int) {
	apptest.Eventually(s.App.T, "the scheduled runs", func() bool { return s.App.Count("SELECT count(*) FROM runs WHERE state = 'COMPLETED'") == n })
}

func TestScrapersDueTogetherShareOneSitemapRead(t *testing.T) {
	t.Parallel()
	s := newSyncedShop(t)
	first, second := s.follow(s.Scraper(s.shop.URL)), s.follow(s.Scraper(s.shop.URL))
	s.makeDue()
	s.awaitRuns(2)
	require.Len(t, append(s.Links(first), s.Links(second)...), 6)
	require.Equal(t, 1, s.shop.Hits("/sitemap.xml"))
}

func TestAScheduledRunWaitsForABusyList(t *testing.T) {
	t.Parallel()
	s := newSyncedShop(t)
	id := scraperWith(s.Account, s.shop, "/p/0")
	configure(s.Account, id, object{"startType": "DAILY"}).Object()
	require.NoError(t, s.App.DB.Transaction(func(tx *gorm.DB) error {
		require.NoError(t, scraper.TakeLock(tx, s.AccountID, id))
		s.makeDue()
		waits := map[int]bool{}
		apptest.Eventually(t, "a second try", func() bool {
			waits[s.App.Count(`SELECT coalesce(max(extract(epoch FROM xact_start)), 0)::bigint FROM pg_stat_activity
				WHERE datname = current_database() AND wait_event = 'advisory'`)] = true
			delete(waits, 0)
			return len(waits) > 1
		})
		return nil
	}))
	s.awaitRuns(1)
}

func TestARefusedScheduleSavesNothing(t *testing.T) {
	t.Parallel()
	s := newSyncedShop(t)
	path := "/scrapers/" + s.Scraper(s.shop.URL) + "/schedule"
	require.Contains(t, s.admin.Post(path, "startType", "WEEKLY", "timeZone", "Asia/Tokyo", "source", "sitemap", "filter", "{}").Text("main"), "at least one day")
	require.Contains(t, s.admin.Post(path, "startType", "DAILY", "source", "sitemap", "filter", `{"modifiedSince":"soon"}`).Text("main"), "filter cannot be used")
	require.Equal(t, 1, s.App.Count("SELECT count(*) FROM scrapers, accounts WHERE time_zone = '' AND sync -> 'filter' IS NULL AND next_run_at IS NULL"))
}

func TestWhatSyncKnowsOutlivesACopyButNotTheUsersWord(t *testing.T) {
	t.Parallel()
	s := newSyncedShop(t)
	id := scraperWith(s.Account, s.shop, "/p/0", "/p/1", "/p/2")
	s.Call("DELETE", "/scraper/"+id+"/site/links", object{"links": s.shop.URLs("/p/0")}).Object()
	s.App.Exec("UPDATE links SET state = 'GONE' WHERE url LIKE '%/p/1'")
	s.admin.Post("/scrapers/" + id + "/duplicate")
	require.Equal(t, []int{2, 2}, []int{s.App.Count("SELECT count(*) FROM unwanted_links"), s.App.Count("SELECT count(*) FROM links WHERE state = 'GONE'")})

	again := s.Call("POST", "/scraper/"+id+"/site/links", object{"links": s.shop.URLs("/p/1", "/p/1", "/p/2")})
	require.JSONEq(t, `{"added":1,"alreadyListed":2,"skippedOtherHost":0,"linkCount":2}`, again.Body)
	require.Equal(t, 2, s.Run(id).ItemsQuantity)

	s.Call("PUT", "/scraper/site", object{"scraperId": id, "links": []any{}}).Object()
	s.follow(id)
	s.makeDue()
	s.awaitRuns(2)
	require.Len(t, s.Links(id), 3)
}

func TestSyncKnowsItsLinksInAnotherSpelling(t *testing.T) {
	t.Parallel()
	s := newSyncedShop(t)
	id := s.follow(s.Scraper(s.shop.URL))
	s.makeDue()
	s.awaitRuns(1)
	before := s.Links(id)
	s.shop.Set("/sitemap.xml", apptest.URLSet("/p/0?utm_source=sitemap", "/p/1"))
	s.Harvest(id, "").Int()
	s.makeDue()
	s.awaitRuns(2)
	require.Equal(t, before, s.Links(id))
	require.Equal(t, 1, s.App.Count("SELECT count(*) FROM links WHERE state = 'GONE'"))
	require.Equal(t, 1, s.App.Count("SELECT count(*) FROM links WHERE state = 'GONE' AND url LIKE '%/p/2'"))
}
