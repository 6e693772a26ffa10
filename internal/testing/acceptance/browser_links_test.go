package acceptance

import (
	"strconv"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestBrowserFromSignUpToALinkList(t *testing.T) {
	t.Parallel()
	app := apptest.StartOn(t, apptest.Migrated(t), clockwork.NewRealClock(), "--demo")
	b := apptest.NewBrowser(t)
	b.Open(app.URL)
	b.Fill("Mail address", "owner@example.com")
	b.Fill("Password", apptest.Password)
	b.Click("Create account")
	b.See("Start with a shop's address")
	b.Check("scrapers-empty")
	b.Click("Try the sample shop")
	b.See("Each file costs €0.0001")

	b.Click("Scrapers")
	b.See("New scraper")
	b.Click("Actions for Sample shop")
	b.Check("scrapers")
	b.Click("Manage Links")
	b.See("No links yet")
	b.Check("no-links")
	b.Click("Sitemaps")
	b.See("The sitemap has not been read")
	b.Click("Read the shop's sitemap")
	b.See("314 addresses match")
	b.See("7 files read for €0.0007")
	b.See("€4.9993")
	b.Fill("Search", "/product/")
	b.See("300 addresses match")
	b.Click("Same slash count")
	b.See("No addresses match")
	b.Click("Same base path")
	b.See("300 addresses match")
	b.MustReload()
	b.See("Keeping addresses at or under")

	b.MustElement("[data-tick]").MustClick()
	b.Click("Add Links (1 ticked)")
	b.See("1 link added")
	b.Click("Add Links (all 300)")
	b.See("299 links added, 1 already listed, 0 skipped")
	b.Check("sitemaps")
	b.Click("Download")
	require.Equal(t, 300, strings.Count(string(b.Download("Text, one address a line")), "/product/"))

	b.Click("Open the link list")
	b.See("1–20 of 300")
	b.Click("Tick all rows on this page")
	b.Click("Remove ticked (20)")
	b.See("1–20 of 280")
	b.Check("links")
	b.Click("Undo")
	b.See("1–20 of 300")
	require.Equal(t, 300, app.Count("SELECT count(*) FROM links WHERE url LIKE '%/product/%'"))

	b.Open(app.URL + "/wallet")
	b.Click("Sitemap of " + strings.TrimPrefix(app.DemoShopURL, "http://"))
	b.See("The whole sitemap was read, giving 314 addresses.")
	b.Click("API keys")
	b.See("No keys yet")
	b.Fill("Name", "Price sheet")
	b.Click("Create key")
	b.See("Copy your new key now")
	b.Check("keys")
}

func TestBrowserWatchesAndStopsARead(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), smallShop(t)
	account := app.Account("1")
	shop.Hold("/b.xml")
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/scrapers/" + account.Scraper(shop.URL) + "/links")
	b.Click("Read the shop's sitemap")
	b.See("Files 3 Addresses 3 Cost so far €0.0003")
	b.Check("reading")
	b.Click("Stop")
	b.See("3 addresses in the sitemap Incomplete")
	require.Equal(t, euro-3*page, account.Balance())

	app.Exec("DELETE FROM sessions")
	b.Click("Add Links (all 3)")
	b.See("You were signed out")
}

func TestBrowserShowsTheProgressOfALongAdd(t *testing.T) {
	t.Parallel()
	const addresses = 20_000
	app := apptest.Start(t)
	paths := make([]string, addresses)
	for i := range paths {
		paths[i] = "/p/" + strconv.Itoa(i)
	}
	account := app.Account("1")
	id := account.Scraper(apptest.NewShop(t, "/sitemap.xml", apptest.URLSet(paths...)).URL)
	require.Equal(t, addresses, account.Harvest(id, "").Int())
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/scrapers/" + id + "/sitemaps")

	// Holding the list's row keeps the add from committing once it has copied its links.
	holder := app.DB.Begin()
	defer holder.Rollback()
	require.NoError(t, holder.Exec("SELECT FROM link_lists FOR UPDATE").Error)
	b.Click("Add Links (all 20,000)")
	b.See("Adding links: 20,000 so far.")
	holder.Rollback()
	b.See("20,000 links added")
}
