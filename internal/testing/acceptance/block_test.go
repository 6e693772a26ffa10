package acceptance

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func reject(shop *apptest.Shop, paths ...string) {
	for _, path := range paths {
		shop.Handle(path, func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprintf(w, "<html><title>Request Rejected</title><p>%s was rejected. Your support ID is: %d", r.URL, time.Now().UnixNano())
		})
	}
}

func restock(shop *apptest.Shop, paths ...string) {
	for _, path := range paths {
		shop.Set(path, productPage(path, "5"))
	}
}

func TestTheSamePageForLinkAfterLinkIsAFreeBlock(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	for name, c := range map[string]struct {
		links, good int
		robots      string
	}{
		"from the start": {links: 120},
		"from midway":    {links: 120, good: 30},
		"at the end":     {links: 42, good: 30},
		"a short list":   {links: 5},
		"across batches": {links: 11, robots: "User-agent: *\nCrawl-delay: 0.3"},
	} {
		t.Run(name, func(t *testing.T) {
			account := app.Account("1")
			shop, paths := productShop(t, c.links)
			shop.Set("/robots.txt", c.robots)
			reject(shop, paths[c.good:]...)
			id := scraperWith(account, shop, paths...)
			run := account.Run(id)
			require.Contains(t, summary(run), fmt.Sprintf("STOPPED SHOP_BLOCKING: %d ok", c.good))
			require.Equal(t, euro-c.good*page, account.Balance())
			require.Equal(t, []string{"SAME_PAGE"}, slices.Compact(errorCodes(account, run)))
			require.Less(t, run.ErrorLinks, 60)
			admin := account.SignIn()
			require.Contains(t, admin.Get("/runs/"+run.ID).Text("main"), "sent the same page for link after link")

			shop.Set("/robots.txt", "")
			restock(shop, paths[:c.links-1]...)
			admin.Post("/runs/" + run.ID + "/retry")
			require.Equal(t, fmt.Sprintf("WARNING: %[1]d ok, 1 failed, 0 untried, %[1]d rows, %[1]d pages paid", c.links-1), summary(account.AwaitRun(id)),
				"a page known for a block stays free")
		})
	}
}

func TestArticlesAndDiscontinuedProductsAreNoBlock(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop, paths := productShop(t, 60)
	id := scraperWith(account, shop, paths...)
	discontinue := func(paths ...string) {
		for _, path := range paths {
			shop.Set(path, "<html><h1>Sorry</h1><p>We no longer sell this.")
		}
	}
	discontinue(paths[0], paths[1], paths[2], paths[30], paths[59])
	require.Equal(t, "WARNING: 55 ok, 5 failed, 0 untried, 55 rows, 60 pages paid", summary(account.Run(id)))

	discontinue(paths[:18]...)
	require.Contains(t, summary(account.Run(id)), "WARNING: 40 ok, 20 failed, 0 untried", "a long stretch does not hide the rest")

	for i, path := range paths {
		shop.Set(path, fmt.Sprintf("<html><h1>Letter %d</h1><p>News from the workshop.", i))
	}
	require.Equal(t, "FAILED: 0 ok, 60 failed, 0 untried, 0 rows, 60 pages paid", summary(account.Run(id)))

	poor := account.App.Account("0.0007")
	require.Equal(t, "STOPPED WALLET_BUDGET: 0 ok, 7 failed, 53 untried, 0 rows, 7 pages paid", summary(poor.Run(scraperWith(poor, shop, paths...))))
	reject(shop, paths...)
	poor = account.App.Account("0.0003")
	require.Contains(t, summary(poor.Run(scraperWith(poor, shop, paths...))), "SHOP_BLOCKING")
	require.Equal(t, 3*page, poor.Balance())
}

func TestAListOfEmptyScriptShellsSaysSo(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop, paths := productShop(t, 30)
	for _, path := range paths {
		shop.Set(path, `<html><title>Shop</title><div id="app"></div><script src="/app.js"></script>`)
	}
	run := account.Run(scraperWith(account, shop, paths...))
	require.Equal(t, euro, account.Balance())
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(account.App.URL + "/runs/" + run.ID)
	b.See("Its pages are drawn by scripts")
	b.Check("run-blocked")
}

func TestAStopInTheMiddleOfAStreakChargesNoneOfIt(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop, paths := productShop(t, 12)
	reject(shop, paths...)
	for _, path := range paths[4:] {
		shop.Hold(path)
	}
	id := scraperWith(account, shop, paths...)
	account.StartRun(id)
	// A page that has arrived and is still being read would count as untried.
	apptest.Eventually(t, "four stored pages", func() bool { return account.App.Count("SELECT failed FROM runs") == 4 })
	account.Call("POST", "/scraper/"+id+"/stop", nil).Object()
	stopped := account.AwaitRun(id)
	require.Equal(t, "STOPPED USER: 0 ok, 4 failed, 8 untried, 0 rows, 0 pages paid", summary(stopped))

	restock(shop, paths...)
	account.Call("POST", "/scraper/load-history/job/"+stopped.ID+"/retry", nil).Object()
	require.Equal(t, "COMPLETED: 12 ok, 0 failed, 0 untried, 12 rows, 12 pages paid", summary(account.AwaitRun(id)))
}
