package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestIdempotency(t *testing.T) {
	t.Parallel()
	shop, account := smallShop(t), apptest.Start(t).Account("1")
	id := account.Scraper(shop.URL)
	account.HarvestAs("", id, "").Refused(400, "IDEMPOTENCY_KEY_REQUIRED")

	release := shop.Hold("/a.xml")
	call := inBackground(func() apptest.Reply { return account.HarvestAs("k", id, "cap=2") })
	shop.AwaitHit("/a.xml")
	account.HarvestAs("k", id, "cap=2").Refused(409, "IDEMPOTENCY_IN_FLIGHT")
	account.HarvestAs("k", id, "cap=3").Refused(409, "IDEMPOTENCY_KEY_REUSED")
	busy := account.HarvestAs("other", id, "")
	busy.Refused(429, "HARVEST_ALREADY_RUNNING")
	require.NotEmpty(t, busy.Header.Get("Retry-After"))
	release()

	first := call()
	account.App.Command("purge")
	again := account.HarvestAs("k", id, "cap=2")
	require.Equal(t, 2, again.Int())
	for _, name := range []string{"X-Harvest-Outcome", "X-Harvest-Files-Fetched", "X-Harvest-Limit-Reached", "X-Harvest-Files-Failed"} {
		require.NotEmpty(t, first.Header.Get(name))
		require.Equal(t, first.Header.Get(name), again.Header.Get(name))
	}
	require.Equal(t, euro-3*page, account.Balance())
	require.Equal(t, 5, account.HarvestAs("other", id, "").Int(), "a refusal leaves its key free")
}

func TestOnlyAFreeFailureFreesItsKey(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	paid := apptest.NewShop(t, "/robots.txt", "Sitemap: SHOP/late.xml")
	paidID := account.Scraper(paid.URL)
	account.HarvestAs("paid", paidID, "").Refused(502, "SITEMAP_UNREACHABLE")
	body := object{"name": "Free", "config": object{"sourceConfig": object{"url": paid.URL, "sitemapUrl": paid.URL + "/late.xml"}}}
	freeID := account.Call("PUT", "/scraper", body).Object()["id"].(string)
	account.HarvestAs("free", freeID, "").Refused(502, "SITEMAP_UNREACHABLE")

	paid.Set("/late.xml", apptest.URLSet("/1"))
	account.HarvestAs("paid", paidID, "").Refused(502, "SITEMAP_UNREACHABLE")
	require.Equal(t, 1, account.HarvestAs("free", freeID, "").Int())
	require.Equal(t, euro-2*page, account.Balance())
}

func TestRacingHarvestsOnTwoInstancesPayOnce(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), smallShop(t)
	account := app.Account("1")
	clients := []*apptest.Client{account.Client, app.Another().Client(account.FullKey)}
	id := account.Scraper(shop.URL)
	var calls []func() apptest.Reply
	for i := range 16 {
		calls = append(calls, inBackground(func() apptest.Reply { return clients[i%2].Harvest(id, "") }))
	}
	reads := 0
	for _, call := range calls {
		if reply := call(); reply.Status != 200 {
			reply.Refused(429, "HARVEST_ALREADY_RUNNING")
		} else if reply.Header.Get("X-Harvest-Outcome") == "read" {
			reads++
		}
	}
	require.Equal(t, 1, reads)
	require.Equal(t, 4, shop.Hits(""))
	require.Equal(t, euro-4*page, account.Balance())
}

func TestStoredCountComesBeforeTheBusyRefusal(t *testing.T) {
	t.Parallel()
	account, stored, slow := apptest.Start(t).Account("1"), smallShop(t), smallShop(t)
	storedID, slowID, waitingID := account.Scraper(stored.URL), account.Scraper(slow.URL), account.Scraper(smallShop(t).URL)
	account.Harvest(storedID, "").Int()
	release := slow.Hold("/index.xml")
	call := inBackground(func() apptest.Reply { return account.Harvest(slowID, "") })
	slow.AwaitHit("/index.xml")
	require.Equal(t, 5, account.Harvest(storedID, "").Int())
	require.Contains(t, account.SignIn().Post("/scrapers/"+waitingID+"/sitemaps/read").Text("main"), "Another sitemap is being read")
	release()
	require.Equal(t, 5, call().Int())
}

func TestAWorkerThatLostItsHoldCannotCommit(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), smallShop(t)
	account := app.Account("1")
	id := account.Scraper(shop.URL)
	release := shop.Hold("/b.xml")
	call := inBackground(func() apptest.Reply { return account.HarvestAs("k", id, "") })
	shop.AwaitHit("/b.xml")
	app.Exec("UPDATE wallet_holds SET expires_at = now() - interval '1 second'")
	release()

	call().Refused(503, "SERVICE_UNAVAILABLE")
	require.Equal(t, euro, account.Balance())
	require.Zero(t, app.Count("SELECT count(*) FROM entry_sets"))
	require.Equal(t, 5, account.HarvestAs("k", id, "").Int(), "the key is free again")
}

func TestShutdownInterruptsAHarvestAtNoCost(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), smallShop(t)
	account := app.Account("1")
	id := account.Scraper(shop.URL)
	shop.Hold("/b.xml")
	call := inBackground(func() apptest.Reply { return account.Harvest(id, "") })
	shop.AwaitHit("/b.xml")
	app.Close()
	call().Refused(503, "SERVICE_UNAVAILABLE")
	require.Equal(t, euro, app.Count("SELECT balance FROM wallets"))
	require.Zero(t, app.Count("SELECT count(*) FROM wallet_holds"))
}

// A harvest that starts after a crash releases the dead one's hold, then locks the wallet. Waiting for it would deadlock.
func TestSpendingDoesNotWaitForALapsedHoldThatIsBeingReleased(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), smallShop(t)
	account := app.Account("1")
	app.Exec("INSERT INTO wallet_holds VALUES ('lapsed', ?, 100, now())", account.AccountID)
	releasing := app.DB.Begin()
	defer releasing.Rollback()
	require.NoError(t, releasing.Exec("DELETE FROM wallet_holds").Error)
	require.Equal(t, 5, account.Harvest(account.Scraper(shop.URL), "").Int())
	require.NoError(t, releasing.Commit().Error, "the harvest ended only once this transaction had timed out")
}
