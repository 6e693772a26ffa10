package acceptance

import (
	"fmt"
	"net/http"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

func init() {
	accessTable["GET /scrapers/:id/browser/try"] = access{needs: member, id: "{scraper}"}
	accessTable["POST /scrapers/:id/browser/try"] = access{needs: member, id: "{scraper}", body: "quotedPage=0"}
	accessTable["POST /scrapers/:id/browser"] = access{needs: member, id: "{spareScraper}"}
	accessTable["POST "+api+"/scraper/:id/browser-try"] = access{needs: fullKey, id: "{runnableScraper}"}
	notWholePages = append(notWholePages, "GET /scrapers/:id/browser/try")
}

// drawnShop sends a frame for each of its products, in which a script draws the name and price.
type drawnShop struct {
	*apptest.Account
	shop *apptest.Shop
	id   string
}

func newDrawnShop(t *testing.T, app *apptest.App, products int) drawnShop {
	apptest.NeedsChromium(t)
	s := drawnShop{Account: app.Account("1"), shop: apptest.NewShop(t)}
	var links []string
	for i := range products {
		path := fmt.Sprint("/p/", i)
		s.shop.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<!doctype html><title>Boots</title><header>Boots and more</header><div id="root"></div><footer>Terms</footer><script>
				root.innerHTML = '<h1>Boot %d</h1><p class="price">€' + (20 + %[1]d) + '.50</p><button>Add to cart</button>'</script>`, i)
		})
		links = append(links, s.shop.URL+path)
	}
	s.id = s.Scraper(s.shop.URL)
	s.Call("POST", "/scraper/"+s.id+"/site/links", apptest.Object{"links": links}).Object()
	return s
}

func (s drawnShop) save(source apptest.Object, spendingCap int) apptest.Reply {
	source["url"] = s.shop.URL
	return s.Call("PUT", "/scraper", apptest.Object{"id": s.id, "name": "Boots", "config": apptest.Object{"sourceConfig": source, "spendingCapMicros": spendingCap}})
}

func (s drawnShop) useBrowser(on bool) { s.save(apptest.Object{"shouldUseJavaScript": on}, 0).Object() }

func (s drawnShop) inBrowser() bool {
	return s.App.Count("SELECT count(*) FROM scrapers WHERE id = ? AND use_browser", s.id) == 1
}

func TestEmptyPagesLeadToATryAndThenToTheBrowser(t *testing.T) {
	t.Parallel()
	s := newDrawnShop(t, apptest.Start(t), 8)
	plain := s.Run(s.id)
	require.Equal(t, 8, plain.EmptyShells)
	require.EqualValues(t, 8, s.Get("/scraper/" + s.id).Object()["browserHint"].(map[string]any)["emptyShells"])
	apptest.Eventually(t, "the health to name the shells", func() bool {
		return s.Get("/scraper/" + s.id).Object()["healthMessage"] == "8 of 8 pages gave no price, and look empty without their scripts. They probably need a run in the browser."
	})
	visitor := s.SignIn()
	visitor.Post("/scrapers/"+s.id+"/fields/sample", "url", s.shop.URL+"/p/0")
	require.Contains(t, visitor.Get("/scrapers/"+s.id+"/fields").Text("main"), "This page looks empty without its scripts")
	before, b := s.Balance(), apptest.NewBrowser(t)
	b.SignInAs(visitor)
	b.Open(s.App.URL + "/runs/" + plain.ID)
	b.See("Trying 3 pages in the browser costs at most €0.0015")
	b.Check("browser-hint")
	k := keyboard{t, b}
	k.skipToContent()
	k.use("Try in the browser")
	b.See("a full run costs at most €0.004")
	b.Check("browser-try")
	k.use("Try 3 pages")
	b.See("In the browser, 3 of 3 pages gave a price")
	b.Check("browser-tried")
	require.Equal(t, before-1500, s.Balance())
	require.False(t, s.inBrowser())
	k.use("Switch to the browser")
	b.See("Runs will now read pages in the browser.")
	require.Equal(t, before-1500, s.Balance())

	full := s.Run(s.id)
	require.Equal(t, []any{models.RunCompleted, true, 8, int64(4000)}, []any{full.State, full.InBrowser, full.ItemsQuantity, full.CostMicros})
	require.Equal(t, 1, s.App.Count("SELECT count(*) FROM run_rows WHERE run_id = ? AND price = 27.5", full.ID))
	require.Contains(t, s.Get("/wallet/entries").Column("reason")[0], ", in the browser")
	require.Empty(t, visitor.Get("/scrapers/"+s.id+"/results").Text("#browser-hint"))
	require.Contains(t, visitor.Get("/scrapers/"+s.id+"/fields").Text("main"), "€0.0005")
	b.Open(s.App.URL + "/wallet")
	b.Check("browser-wallet")
}

func TestTheHigherPriceIsNeverSpentUnasked(t *testing.T) {
	t.Parallel()
	s := newDrawnShop(t, apptest.Start(t, "--browser-page-price=0.001"), 3)
	require.EqualValues(t, 1000, s.Get("/wallet").Object()["browserPageMicros"])
	s.shop.Fail("/p/2", 404)
	plain := s.Run(s.id)
	require.Contains(t, s.save(apptest.Object{"shouldUseJavaScript": true}, 999).Refused(400, "INVALID_REQUEST"), "over the spending cap")
	s.save(apptest.Object{"shouldUseJavaScript": true}, 1000).Object()
	s.save(apptest.Object{}, 1000).Object()
	require.True(t, s.inBrowser(), "left out, it stays")

	visitor := s.SignIn()
	visitor.Post("/scrapers/"+s.id+"/run", "trial", "true", "quoted", "100000", "quotedPage", "100")
	require.Equal(t, plain.ID, s.NewestRun(s.id).ID, "the dialog showed the plain price")
	s.shop.Set("/p/2", offer("Boot", "9,EUR,InStock"))
	s.Call("POST", "/scraper/load-history/job/"+plain.ID+"/retry", nil).Object()
	require.EqualValues(t, 300, s.AwaitRun(s.id).CostMicros, "a run keeps its kind")

	capped := s.Run(s.id)
	require.Equal(t, []any{"SPENDING_CAP", int64(1000)}, []any{*capped.StopReason, capped.CostMicros})
	s.useBrowser(false)
	require.Contains(t, s.Call("POST", "/scraper/load-history/job/"+capped.ID+"/retry", nil).Refused(400, "INVALID_REQUEST"), "no longer does")
}

func TestScrapeAndCrawlUseTheBrowserOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	s := newDrawnShop(t, apptest.Start(t, "--browser-tabs=1"), 1)
	page, before := s.shop.URL+"/p/0", s.Balance()
	require.NotContains(t, s.Send("POST", "/v1/scrape", apptest.Object{"url": page, "waitFor": 60_000}).Body, "20.50")
	require.Equal(t, before-100, s.Balance())
	require.Equal(t, 422, s.Send("POST", "/v1/scrape", apptest.Object{"url": page, "mode": "browser", "waitFor": 15_001}).Status)
	require.Equal(t, 422, s.Send("POST", "/v1/scrape", apptest.Object{"url": page, "mode": "chrome"}).Status)

	id := s.Send("POST", "/v1/crawl", apptest.Object{"url": page, "mode": "browser", "scrapeOptions": apptest.Object{"formats": []string{"markdown"}}}).Object()["id"].(string)
	var callers sync.WaitGroup
	for range 2 {
		callers.Go(func() {
			require.Contains(t, s.Send("POST", "/v1/scrape", apptest.Object{"url": page, "mode": "browser", "waitFor": 10}).Body, "20.50")
		})
	}
	callers.Wait()
	apptest.Eventually(t, "the crawl to end", func() bool { return s.Send("GET", "/v1/crawl/"+id, nil).Object()["status"] == "completed" })
	require.Contains(t, s.Send("GET", "/v1/crawl/"+id, nil).Body, "20.50")
	require.Equal(t, before-100-3*500, s.Balance())
}

func TestOnlyWorkersWithChromiumTakeBrowserJobs(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, "--no-browser")
	s := newDrawnShop(t, app, 2)
	s.useBrowser(true)
	require.Contains(t, s.Call("POST", "/scraper/"+s.id+"/run", nil).Refused(400, "BROWSER_UNAVAILABLE"), "install Chromium")
	s.Call("POST", "/scraper/"+s.id+"/browser-try", nil).Refused(400, "BROWSER_UNAVAILABLE")
	visitor := s.SignIn()
	for _, path := range []string{"/edit", "/run", "/browser/try"} {
		require.Contains(t, visitor.Get("/scrapers/"+s.id+path, "HX-Request", "true").Body, "install Chromium", path)
	}

	worker := app.Another("--role=worker", "--public-url="+app.URL)
	require.Equal(t, models.RunCompleted, s.Run(s.id).State)
	require.Contains(t, s.Send("POST", "/v1/scrape", apptest.Object{"url": s.shop.URL + "/p/0", "mode": "browser"}).Body, "it has no Chromium")
	system := app.Account("1", apptest.Staff).SignIn().Get("/staff/system").Text("main")
	require.Contains(t, system, "Installed, with 4 tabs")
	require.Contains(t, system, "--no-browser")
	if os.Geteuid() == 0 {
		require.Contains(t, system, "Off: Shelfmap runs as root")
	}

	// A worker that was killed seems alive until its lease ends.
	worker.Close()
	app.Exec("UPDATE instances SET alive_until = now() + interval '1 minute' WHERE tabs > 0")
	s.StartRun(s.id)
	app.Exec("UPDATE instances SET alive_until = now() WHERE tabs > 0")
	require.Contains(t, visitor.Get("/runs/"+s.NewestRun(s.id).ID+"/progress", "HX-Request", "true").Body, "Waiting for a browser")
	require.Equal(t, 200, s.Send("POST", "/v1/scrape", apptest.Object{"url": s.shop.URL + "/p/0"}).Status, "plain work at the shop goes on")
	app.Exec("UPDATE instances SET alive_until = now() - interval '3 minutes' WHERE tabs > 0")
	stranded := s.AwaitRun(s.id)
	require.Equal(t, []any{"NO_BROWSER", int64(0)}, []any{*stranded.StopReason, stranded.CostMicros})
}

func TestASwitchToTheBrowserIsANewStartingPoint(t *testing.T) {
	t.Parallel()
	s := newDrawnShop(t, apptest.Start(t), 1)
	s.shop.Set("/p/0", `<!doctype html><h1>Boot</h1><p class="price">€10.00</p><button>Add to cart</button>
		<script>document.querySelector(".price").textContent = "€" + 3 * 4 + ".00"</script>`)
	s.Run(s.id)
	s.useBrowser(true)
	s.Run(s.id)
	apptest.Eventually(t, "both runs to be compared", func() bool { return s.App.Count("SELECT count(*) FROM runs WHERE compared_at IS NOT NULL") == 2 })
	require.Equal(t, 2, s.App.Count("SELECT count(DISTINCT price) FROM run_rows"))
	require.Zero(t, s.App.Count("SELECT count(*) FROM changes"))
}

func TestACategoryInTheBrowserLoadsMore(t *testing.T) {
	t.Parallel()
	s := newDrawnShop(t, apptest.Start(t), 1)
	s.shop.Set("/boots", `<!doctype html><ul id="boots"></ul><button id="more" onclick="add(); this.remove()">Load more</button><script>
		let n = 0
		function add() {
			for (const last = n + 4; n < last; n++) boots.innerHTML += '<li class="product"><a href="/p/' + n + '">Winter boot ' + n + '</a> <span class="price">€2' + n + '.00</span></li>'
		}
		add()</script>`)
	visitor := s.SignIn()
	collect := func() apptest.Reply {
		return visitor.Post("/scrapers/"+s.id+"/links/categories", "url", s.shop.URL+"/boots")
	}
	require.Contains(t, collect().Text("main"), "looks empty without its scripts")
	s.useBrowser(true)
	require.Contains(t, collect().Text("main"), "€0.0005")
	apptest.Eventually(t, "the category's run", func() bool { return s.App.Count("SELECT count(*) FROM runs WHERE finished_at IS NOT NULL") == 1 })
	require.Equal(t, []int{8, euro - 500}, []int{s.App.Count("SELECT count(*) FROM run_rows"), s.Balance()})
	s.useBrowser(false)
	require.Contains(t, collect().Text("main"), "Run it from its own page")
	require.Equal(t, euro-500, s.Balance())
}
