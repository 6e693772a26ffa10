package acceptance

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/handlers/scraperapi"
	"shelfmap/internal/testing/apptest"
)

func productPage(name, price string) string {
	return fmt.Sprintf(`<!doctype html><h1>%[1]s</h1><p class="colour">Red</p><p class="shown">1.299,00 €</p><script type="application/ld+json">
		{"@type":"Product","name":%[1]q,"offers":{"price":%[2]q,"priceCurrency":"EUR","availability":"https://schema.org/InStock"}}</script>`, name, price)
}

// productShop has products at /p/0 and up.
func productShop(t *testing.T, products int) (shop *apptest.Shop, paths []string) {
	shop = apptest.NewShop(t)
	for i := range products {
		paths = append(paths, fmt.Sprint("/p/", i))
		shop.Set(paths[i], productPage(fmt.Sprint("Product ", i), fmt.Sprintf("%d.10", i+1)))
	}
	return shop, paths
}

func scraperWith(account *apptest.Account, shop *apptest.Shop, paths ...string) string {
	id := account.Scraper(shop.URL)
	account.Call("POST", "/scraper/"+id+"/site/links", object{"links": shop.URLs(paths...)}).Object()
	return id
}

func summary(run scraperapi.Run) string {
	reason := ""
	if run.StopReason != nil {
		reason = " " + *run.StopReason
	}
	return fmt.Sprintf("%s%s: %d ok, %d failed, %d untried, %d rows, %d pages paid",
		run.State, reason, run.SuccessLinks, run.ErrorLinks, run.NotAttempted, run.ItemsQuantity, run.CostMicros/page)
}

func errorCodes(account *apptest.Account, run scraperapi.Run) (codes []string) {
	for _, failed := range apptest.As[[]scraperapi.LinkError](account.Reader.Get("/scraper/load-history/group/" + run.GroupID + "/job/" + run.ID + "/errors")) {
		codes = append(codes, failed.Code)
	}
	return codes
}

func TestARunPaysForPagesReadAndExplainsTheRest(t *testing.T) {
	t.Parallel()
	shop := apptest.NewShop(t,
		"/robots.txt", "User-agent: *\nDisallow: /\n\nUser-agent: shelfmap\nDisallow: /private",
		"/", productPage("Featured", "1"),
		"/boot", productPage("=Boot", "1234567890123.100001"),
		"/about", "<html><title>About us</title>",
		"/private", productPage("Private", "1"),
		"/manual", "%PDF-1.7",
		"/huge", "<html>"+strings.Repeat("x", 5000),
		"/challenge", "<html><title>Just a moment...</title>",
		"/slow", "")
	shop.Hold("/slow")
	shop.Fail("/broken", 500)
	shop.Handle("/sneak", http.RedirectHandler("/private", http.StatusFound).ServeHTTP)
	shop.Handle("/retired", http.RedirectHandler("/", http.StatusMovedPermanently).ServeHTTP)
	account := apptest.Start(t, "--max-page-bytes=4000", "--page-timeout=4s").Account("1")
	id := scraperWith(account, shop, "/boot", "/about", "/retired", "/private", "/sneak", "/gone", "/broken", "/manual", "/huge", "/challenge", "/slow")

	run := account.Run(id)
	require.Equal(t, "WARNING: 1 ok, 10 failed, 0 untried, 1 rows, 3 pages paid", summary(run))
	require.Equal(t, strings.Fields("NO_PRODUCT NO_PRODUCT ROBOTS_FORBIDDEN ROBOTS_FORBIDDEN NOT_FOUND HTTP_ERROR NOT_HTML TOO_LARGE BLOCKED TIMEOUT"), errorCodes(account, run))
	require.Zero(t, shop.Hits("/private"))
	require.Equal(t, euro-3*page, account.Balance())
	require.Equal(t, "WARNING", account.Get("/scraper/" + id).Object()["lastRunState"])

	data := account.Reader.Get("/scraper/data/group/" + run.GroupID + "?isLastRun=true&scraperId=" + id)
	require.Contains(t, data.Body, `"price":1234567890123.100001,`)
	require.Subset(t, apptest.As[[]object](account.Get("/scraper/" + id + "/get-sample-data"))[0],
		object{"url": shop.URL + "/boot", "name": "=Boot", "currency": "EUR", "availability": "InStock", "brand": nil})

	admin := account.SignIn()
	require.Contains(t, admin.Get("/runs/"+run.ID+"/download?format=csv").Body, "\r\n'=Boot,1234567890123.100001,,,EUR,InStock,")
	require.Equal(t, "=Boot", apptest.As[[]object](admin.Get("/runs/" + run.ID + "/download?format=json"))[0]["name"])
	require.Equal(t, 8, admin.Get("/runs/"+run.ID).Find("main li h3").Length(), "one line for each cause")

	shop.Set("/broken", productPage("Mended", "2"))
	shop.Set("/slow", productPage("Quick", "3"))
	admin.Post("/runs/" + run.ID + "/retry")
	require.Equal(t, "WARNING: 3 ok, 8 failed, 0 untried, 3 rows, 5 pages paid", summary(account.AwaitRun(id)))
	require.Equal(t, []int{1, 1}, []int{shop.Hits("/boot"), shop.Hits("/about")}, "no page is paid for twice")
	require.Equal(t, 2, admin.Get("/wallet").Find("tbody tr").Length(), "the credit, and one line for the run")
	require.Equal(t, "MendedQuick=Boot", admin.Get("/scrapers/"+id+"/results?sort=price,asc").Text("tbody td:first-child"))

	admin.Post("/scrapers/"+id+"/links/remove", "which", "matching", "state", "ERROR")
	require.Equal(t, shop.URLs("/boot", "/about", "/retired", "/broken", "/slow"), account.Links(id))
}

func TestARunIsRefusedWithItsReason(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop, paths := productShop(t, 1)
	account, broke := app.Account("1"), app.Account("0.00009")
	start := func(a *apptest.Account, id string) apptest.Reply { return a.Get("/scraper/" + id + "/run") }
	start(broke, scraperWith(broke, shop, paths...)).Refused(402, "WALLET_INSUFFICIENT_BALANCE")
	require.Contains(t, start(account, account.Scraper(shop.URL)).Refused(400, "INVALID_REQUEST"), "empty")

	id := scraperWith(account, shop, paths...)
	require.Equal(t, 405, account.Call("HEAD", "/scraper/"+id+"/run", nil).Status)
	settings := account.Get("/scraper/" + id).Object()
	settings["disabled"] = true
	account.Call("PUT", "/scraper", settings).Object()
	start(account, id).Refused(400, "SCRAPER_DISABLED")
	require.Zero(t, shop.Hits(""))

	settings["disabled"] = false
	account.Call("PUT", "/scraper", settings).Object()
	shop.Hold(paths[0])
	start(account, id).Object()
	start(account, id).Refused(400, "ALREADY_RUNNING")
}

func TestRacingRunsSpendTheWalletToItsLastPage(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	app.Another()
	account := app.Account("0.00255")
	var ids []string
	var shops []*apptest.Shop
	var releases []func()
	for range 3 {
		shop, paths := productShop(t, 20)
		ids, shops, releases = append(ids, scraperWith(account, shop, paths...)), append(shops, shop), append(releases, shop.Hold(paths[0]))
		account.StartRun(ids[len(ids)-1])
	}
	rows, fetched, stopped := 0, 0, 0
	for _, release := range releases {
		release()
	}
	for i, id := range ids {
		run := account.AwaitRun(id)
		rows, fetched = rows+run.ItemsQuantity, fetched+shops[i].Hits("")-shops[i].Hits("/robots.txt")
		if run.State == "STOPPED" {
			require.Equal(t, "WALLET_BUDGET", *run.StopReason)
			stopped++
		}
	}
	require.Equal(t, []int{25, 25, 50}, []int{rows, fetched, account.Balance()})
	require.GreaterOrEqual(t, stopped, 2)
}

func TestStopKeepsRowsAndAShutdownHandsTheRunOn(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop, paths := productShop(t, 10)
	var releases []func()
	for _, path := range paths[6:] {
		releases = append(releases, shop.Hold(path))
	}
	account := app.Account("1")
	id := scraperWith(account, shop, paths...)
	held := func(times int) {
		apptest.Eventually(t, "a held page", func() bool { return shop.Hits(paths[6]) >= times })
	}
	account.StartRun(id)
	held(1)
	account.Call("POST", "/scraper/"+id+"/stop", nil).Object()
	stopped := account.AwaitRun(id)
	require.Equal(t, "USER", *stopped.StopReason)
	require.Zero(t, stopped.ErrorLinks, "a link that was cut off is untried, not failed")
	require.Equal(t, euro-stopped.ItemsQuantity*page, account.Balance())

	account.Call("POST", "/scraper/load-history/job/"+stopped.ID+"/retry", nil).Object()
	held(2)
	app.Close()
	for _, release := range releases {
		release()
	}
	other := app.Another().Client(account.FullKey)
	require.Equal(t, "COMPLETED: 10 ok, 0 failed, 0 untried, 10 rows, 10 pages paid", summary(other.AwaitRun(id)))
	require.Equal(t, euro-10*page, other.Balance())
}

func TestARunWhoseWorkerDiedGoesOn(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop, paths := productShop(t, 3)
	release := shop.Hold(paths[2])
	account := app.Account("1")
	id := scraperWith(account, shop, paths...)
	account.StartRun(id)
	shop.AwaitHit(paths[2])
	// The worker loses its hold, and leaves its job as a dead one would once its lease has ended.
	app.Exec("DELETE FROM wallet_holds")
	app.Close()
	app.Exec("UPDATE page_jobs SET worker = 'dead', leased_until = now()")
	require.Equal(t, euro, app.Count("SELECT balance FROM wallets"))
	release()
	other := app.Another().Client(account.FullKey)
	require.Equal(t, "COMPLETED: 3 ok, 0 failed, 0 untried, 3 rows, 3 pages paid", summary(other.AwaitRun(id)))
}

func TestMappingAddsAndOverridesFields(t *testing.T) {
	t.Parallel()
	shop, paths := productShop(t, 1)
	account := apptest.Start(t).Account("1")
	body := apptest.ScraperBody(shop.URL + paths[0])
	body["type"], body["mapping"] = "SINGLE_PRODUCT", object{"price": "p[["}
	require.Contains(t, account.Call("PUT", "/scraper", body).Refused(400, "INVALID_REQUEST"), "mapping.price")

	body["mapping"] = object{"price": ".shown", "colour?": ".colour", "size": ".none"}
	id := account.Call("PUT", "/scraper", body).Object()["id"].(string)
	account.Run(id)
	data := "/scraper/data/group/" + account.Run(id).GroupID
	require.Equal(t, []int{2, 1}, []int{account.Get(data).Total(), account.Get(data + "?isLastRun=true").Total()})
	require.Equal(t, []any{1299.0}, account.Get(data+"?size=1&page=1").Column("price"))
	row := apptest.As[[]object](account.Get("/scraper/" + id + "/get-sample-data"))[0]
	require.Subset(t, row, object{"name": "Product 0", "colour?": "Red", "size": nil})
	require.Subset(t, row["sources"], object{"name": "JSON-LD", "price": "CSS"})

	results := account.SignIn().Get("/scrapers/" + id + "/results?search=red&sort=colour%3F,desc")
	require.Contains(t, results.Text("thead"), "colour? 100% filled")
	require.Contains(t, results.Text("thead"), "size 0% filled")
	account.Call("DELETE", "/scraper/"+id, nil).Object()
	require.Zero(t, account.App.Count("SELECT count(*) FROM run_rows"))
	require.Equal(t, 2, account.Get("/scraper/load-history").Total(), "the record of a charge stays")
}

func TestACategoryScraperFeedsALinkList(t *testing.T) {
	t.Parallel()
	shop, url := apptest.SampleShop(t)
	category, want := shop.Products()[0].CategoryPath(), []any{}
	for _, product := range shop.Products() {
		if product.CategoryPath() == category {
			want = append(want, url+product.Path)
		}
	}
	account := apptest.Start(t).Account("1")
	body := object{"name": "Category", "type": "MULTIPLE_PRODUCTS", "config": object{"maxPages": 1, "sourceConfig": object{"url": url + category}}}
	body = account.Call("PUT", "/scraper", body).Object()
	source, target := body["id"].(string), account.Scraper(url)
	take := func() apptest.Reply {
		return account.Call("POST", "/scraper/"+target+"/site/links/from-scraper", object{"sourceScraperId": source})
	}
	require.Contains(t, take().Refused(400, "INVALID_REQUEST"), "no finished run")
	limited := account.Run(source)
	require.Equal(t, []string{"PAGE_LIMIT"}, errorCodes(account, limited))
	require.EqualValues(t, page, limited.CostMicros)

	body["config"].(object)["maxPages"] = 50
	account.Call("PUT", "/scraper", body).Object()
	require.EqualValues(t, "COMPLETED", account.Run(source).State)
	require.EqualValues(t, len(want), take().Object()["added"])
	require.ElementsMatch(t, want, account.Links(target))
}

func TestARedirectToTheRootIsAProductOnlyIfItKeepsItsQuery(t *testing.T) {
	t.Parallel()
	shop, account := apptest.NewShop(t, "/", productPage("Boot", "1")), apptest.Start(t).Account("1")
	for _, path := range []string{"/index.php", "/gone"} {
		shop.Handle(path, func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/?"+r.URL.RawQuery, http.StatusFound)
		})
	}
	run := account.Run(scraperWith(account, shop, "/index.php?product=5", "/gone?variant=5", "/index.php"))
	require.Equal(t, "WARNING: 1 ok, 2 failed, 0 untried, 1 rows, 3 pages paid", summary(run))
	require.Contains(t, account.SignIn().Get("/runs/"+run.ID+"?cause=unknown").Text("main"), shop.URL+"/gone")
}
