package acceptance

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"shelfmap/handlers/scraperapi"
	"shelfmap/internal/testing/apptest"
)

func init() {
	accessTable["GET /scrapers/:id/schedule"] = access{needs: member, id: "{scraper}"}
	accessTable["POST /scrapers/:id/schedule"] = access{needs: member, id: "{scraper}"}
}

func configure(account *apptest.Account, id string, config object) apptest.Reply {
	scraper := account.Get("/scraper/" + id).Object()
	for name, value := range config {
		scraper["config"].(object)[name] = value
	}
	return account.Call("PUT", "/scraper", scraper)
}

// scheduledRun moves the clock to a scraper's next run, and returns that run once it has ended.
func scheduledRun(account *apptest.Account, clock *clockwork.FakeClock, id string) scraperapi.Run {
	runs := func() int { return account.Get("/scraper/load-history?scraperId=" + id).Total() }
	before := runs()
	due, err := time.Parse(time.RFC3339, account.Get("/scraper/" + id).Object()["nextRun"].(string))
	require.NoError(account.App.T, err)
	clock.Advance(max(due.Sub(clock.Now()), 0))
	apptest.Eventually(account.App.T, "the scheduled run", func() bool {
		clock.Advance(time.Second)
		return runs() > before
	})
	apptest.Eventually(account.App.T, "its job", func() bool {
		return account.App.Count("SELECT count(*) FROM river_job WHERE kind = 'scheduled_run' AND state <> 'completed'") == 0
	})
	return account.AwaitRun(id)
}

func TestAScheduleFiresOnceAndCatchesUpOnce(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	app := apptest.StartAt(t, clock)
	app.Another()
	shop, paths := productShop(t, 5)
	account := app.Account("1")
	id := scraperWith(account, shop, paths...)
	require.Contains(t, configure(account, id, object{"startType": "WEEKLY"}).Refused(400, "INVALID_REQUEST"), "daysOfWeek")
	saved := configure(account, id, object{"startType": "WEEKLY", "scheduleDetails": object{"daysOfWeek": []any{"friday", 7}, "hour": 9}, "spendingCapMicros": 350, "keepRuns": 2})
	require.Equal(t, "2031-03-07T09:00:00Z", saved.Object()["nextRun"])
	require.Equal(t, "STOPPED SPENDING_CAP: 3 ok, 0 failed, 2 untried, 3 rows, 3 pages paid", summary(scheduledRun(account, clock, id)))

	clock.Advance(20 * 24 * time.Hour)
	apptest.Eventually(t, "the catch-up", func() bool {
		clock.Advance(time.Second)
		return app.Count("SELECT count(*) FROM runs WHERE finished_at IS NOT NULL") == 2
	})
	require.Equal(t, "2031-03-28T09:00:00Z", account.Get("/scraper/" + id).Object()["nextRun"])
	last := scheduledRun(account, clock, id)
	require.Equal(t, []int{3, euro - 9*page}, []int{app.Count("SELECT count(*) FROM river_job WHERE kind = 'scheduled_run'"), account.Balance()})

	apptest.Eventually(t, "the comparison", func() bool { return app.Count("SELECT count(*) FROM runs WHERE compared_at IS NULL") == 0 })
	clock.Advance(24 * time.Hour)
	apptest.Eventually(t, "the pruning", func() bool { return app.Count("SELECT count(*) FROM run_rows") == 6 })
	require.Equal(t, 6, account.Get("/scraper/data/group/"+last.GroupID).Total())
}

func TestACategoryKeepsAListInSync(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	shop, url := apptest.SampleShop(t)
	products := shop.Products()[:4]
	shop.SetProducts(products)
	account := apptest.StartAt(t, clock).Account("1")
	body := apptest.ScraperBody(url + products[0].CategoryPath())
	body["type"] = "MULTIPLE_PRODUCTS"
	source, id := account.Call("PUT", "/scraper", body).Object()["id"].(string), account.Scraper(url)
	account.SignIn().Post("/scrapers/"+id+"/schedule", "startType", "DAILY", "source", source)
	require.Equal(t, 4, scheduledRun(account, clock, id).ItemsQuantity)
	shop.SetProducts(products[1:])
	require.Equal(t, "COMPLETED: 3 ok, 0 failed, 0 untried, 3 rows, 3 pages paid", summary(scheduledRun(account, clock, id)))
}

func TestBrowserSetsASchedule(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop, paths := productShop(t, 10)
	account := app.Account("1")
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/scrapers/" + scraperWith(account, shop, paths...) + "/schedule?sync=sitemap&search=shoes")
	b.Control("How often").MustSelect("Every few days")
	b.Control("Days between runs")
	b.Control("How often").MustSelect("On certain weekdays")
	b.Fill("Time zone", "Europe/Tallinn")
	b.Click("Save")
	b.See("Choose at least one day.")
	b.Click("Monday")
	b.Click("Save")
	b.See("Monthly cost About €0.0043")
	b.See("With the sitemap's addresses containing “shoes”")
	b.Check("schedule")
	require.Equal(t, 1, app.Count("SELECT count(*) FROM scrapers WHERE to_char(next_run_at AT TIME ZONE 'Europe/Tallinn', 'Dy HH24') = 'Mon 06'"))
}

func TestASilentOrSlowShopStopsARunAndRetryReachesTheRest(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	slow, one := productShop(t, 1)
	slow.Set("/robots.txt", "User-agent: *\nCrawl-delay: 86400")
	require.Equal(t, "SHOP_BLOCKING", *account.Run(scraperWith(account, slow, one...)).StopReason)
	require.Zero(t, account.App.Count("SELECT count(*) FROM shop_rests"))

	shop, paths := productShop(t, 40)
	for _, path := range paths[:18] {
		shop.Fail(path, 403)
	}
	id := scraperWith(account, shop, paths...)
	stopped := account.Run(id)
	require.Equal(t, "SHOP_BLOCKING", *stopped.StopReason)
	account.Call("POST", "/scraper/load-history/job/"+stopped.ID+"/retry", nil).Object()
	require.Equal(t, "WARNING: 22 ok, 18 failed, 0 untried, 22 rows, 22 pages paid", summary(account.AwaitRun(id)))
}
