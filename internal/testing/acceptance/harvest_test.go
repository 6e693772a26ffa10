package acceptance

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestHarvestChargesOnceThenAnswersFromTheStore(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), smallShop(t)
	account := app.Account("0.0004")
	id := account.Scraper(shop.URL + "/shoes/red")

	first := account.Harvest(id, "")
	require.Equal(t, 5, first.Int())
	require.Equal(t, "read", first.Header.Get("X-Harvest-Outcome"))
	require.Equal(t, "4", first.Header.Get("X-Harvest-Files-Fetched"))
	require.Empty(t, first.Header.Values("X-Harvest-Limit-Reached"))
	require.Zero(t, account.Balance())
	require.Equal(t, []any{-400.0, 400.0}, account.Get("/wallet/entries").Column("amountMicros"))
	require.Equal(t, 400, app.Count("SELECT sum(charge) FROM harvest_files"))

	sibling := account.Harvest(account.Scraper(shop.URL), "")
	require.Equal(t, 5, sibling.Int(), "scrapers of one shop share entries, even with an empty wallet")
	require.Equal(t, "stored", sibling.Header.Get("X-Harvest-Outcome"))
	require.Equal(t, "0", sibling.Header.Get("X-Harvest-Files-Fetched"))
	require.Equal(t, 4, shop.Hits(""))

	stranger := app.Account("0")
	stranger.Harvest(stranger.Scraper(shop.URL), "").Refused(402, "WALLET_INSUFFICIENT_BALANCE")
	require.Equal(t, 4, shop.Hits(""))
}

func TestHarvestLimits(t *testing.T) {
	t.Parallel()
	for _, scenario := range []struct {
		limit, flag, query, credit string
		paths                      []string
		files                      int
	}{
		{"MAX_URLS", "--max-urls=100", "cap=2", "1", []string{"/1", "/2"}, 3},
		{"MAX_URLS", "--max-urls=1", "cap=50", "1", []string{"/1"}, 3},
		{"MAX_FILES", "--max-files=3", "", "1", []string{"/1", "/2", "/3"}, 3},
		{"WALLET_BUDGET", "--max-files=9", "", "0.00035", []string{"/1", "/2", "/3"}, 3},
		{"MAX_DEPTH", "--max-depth=1", "", "1", []string{"/1", "/2", "/3"}, 4},
		{"MAX_BYTES", "--max-bytes=1000", "", "1", []string{"/1", "/2", "/3", "/4"}, 5},
	} {
		t.Run(scenario.limit, func(t *testing.T) {
			t.Parallel()
			shop := apptest.NewShop(t,
				"/robots.txt", "Sitemap: SHOP/index.xml",
				"/index.xml", apptest.Index("/a.xml", "/inner.xml"),
				"/a.xml", apptest.URLSet("/1", "/2", "/3"),
				"/inner.xml", apptest.Index("/b.xml"),
				"/b.xml", apptest.URLSet("/4", "/"+strings.Repeat("5", 1500)))
			account := apptest.Start(t, scenario.flag).Account(scenario.credit)
			id, before := account.Scraper(shop.URL), account.Balance()
			for range 2 {
				reply := account.Harvest(id, scenario.query)
				require.Equal(t, len(scenario.paths), reply.Int())
				require.Equal(t, scenario.limit, reply.Header.Get("X-Harvest-Limit-Reached"))
				require.Equal(t, before-scenario.files*page, account.Balance())
			}
			require.Equal(t, shop.URLs(scenario.paths...), account.Get("/scraper/"+id+"/sitemaps").Column("url"))
			require.Contains(t, account.SignIn().Get("/scrapers/"+id+"/sitemaps").Text("main h2"), "Incomplete")
		})
	}
}

func TestHarvestOutcomesThatStoreNothing(t *testing.T) {
	t.Parallel()
	closed := httptest.NewServer(nil)
	closed.Close()
	blocking := apptest.NewShop(t)
	blocking.Fail("/robots.txt", 403)
	blocking.Fail("/sitemap.xml", 403)
	app := apptest.Start(t)
	for _, scenario := range []struct {
		url, outcome, heading string
		status, files         int
	}{
		{apptest.NewShop(t).URL, "no_sitemap", "This shop has no sitemap", 200, 0},
		{apptest.NewShop(t, "/robots.txt", "User-agent: *\nAllow: /").URL, "no_sitemap", "This shop has no sitemap", 200, 1},
		{apptest.NewShop(t, "/sitemap.xml", apptest.URLSet()).URL, "empty", "The sitemap is empty", 200, 1},
		{closed.URL, "unreachable", "The shop could not be reached", 200, 0},
		{blocking.URL, "blocked", "The shop blocks automated visitors", 200, 0},
		{apptest.NewShop(t, "/robots.txt", "Sitemap: SHOP/gone.xml").URL, "unreachable", "The sitemap could not be read", 502, 1},
	} {
		account := app.Account("1")
		id := account.Scraper(scenario.url)
		reply := account.Harvest(id, "")
		if scenario.status == 200 {
			require.Zero(t, reply.Int(), scenario.heading)
		} else {
			reply.Refused(502, "SITEMAP_UNREACHABLE")
			require.Equal(t, "1", reply.Header.Get("X-Harvest-Files-Failed"))
		}
		require.Equal(t, scenario.outcome, reply.Header.Get("X-Harvest-Outcome"), scenario.heading)
		require.Equal(t, euro-scenario.files*page, account.Balance(), scenario.heading)
		require.Equal(t, scenario.heading, account.SignIn().Get("/scrapers/"+id+"/sitemaps").Text("main h2:not(dialog *)"))
	}
	require.Zero(t, app.Count("SELECT count(*) FROM entry_sets"))
	require.Zero(t, app.Count("SELECT count(*) FROM wallet_holds"))
}

func TestRefreshKeepsTheBetterReading(t *testing.T) {
	t.Parallel()
	shop, account := smallShop(t), apptest.Start(t).Account("1")
	id := account.Scraper(shop.URL)
	seen := account.Harvest(id, "").Header.Get("X-Harvest-Id")

	shop.Fail("/b.xml", 404)
	worse := account.Harvest(id, "refresh=true")
	require.Equal(t, 5, worse.Int())
	require.Equal(t, "1", worse.Header.Get("X-Harvest-Files-Failed"))
	shop.Set("/index.xml", apptest.Index())
	require.Equal(t, 5, account.Harvest(id, "refresh=true").Int())
	require.Equal(t, euro-4*page, account.Balance(), "both were free")

	shop.Set("/index.xml", apptest.URLSet("/new"))
	require.Equal(t, 1, account.Harvest(id, "refresh=true").Int())
	require.Equal(t, euro-6*page, account.Balance())
	stale := account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap", object{"harvestId": seen})
	require.Contains(t, stale.Refused(400, "INVALID_REQUEST"), "read again")
}

func TestGivenSitemapHasItsOwnEntries(t *testing.T) {
	t.Parallel()
	shop, account := smallShop(t), apptest.Start(t, "--page-price=0").Account("0")
	body := object{"name": "Hats", "config": object{"sourceConfig": object{"url": shop.URL, "sitemapUrl": shop.URL + "/b.xml"}}}
	require.Equal(t, 3, account.Harvest(account.Call("PUT", "/scraper", body).Object()["id"].(string), "").Int())
	require.Equal(t, 1, shop.Hits(""))
	require.Equal(t, 5, account.Harvest(account.Scraper(shop.URL), "").Int())
	require.Zero(t, account.Get("/wallet/entries").Total(), "charging is off")
}

func TestFetchesStayOffNetworksThatAreNotAllowed(t *testing.T) {
	t.Parallel()
	allowed, other := apptest.Start(t), smallShop(t)
	account := allowed.Account("1")
	id := account.Scraper(other.URL)
	allowed.Close()

	strict := apptest.StartOn(t, allowed.DatabaseURL, allowed.Clock).Client(account.FullKey)
	require.Contains(t, strict.Call(http.MethodPut, "/scraper", apptest.ScraperBody(other.URL)).Refused(400, "SSRF_BLOCKED"), "config.sourceConfig.url")
	strict.Harvest(id, "").Refused(400, "SSRF_BLOCKED")
	require.Zero(t, other.Hits(""))
	require.Equal(t, euro, strict.Balance())
}
