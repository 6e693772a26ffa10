package acceptance

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestBrowserAddsExactlyWhatTheButtonSays(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	_, url := apptest.SampleShop(t)
	account := app.Account("1")
	id := account.Scraper(url)
	account.Harvest(id, "")
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/scrapers/" + id + "/sitemaps")
	for _, box := range b.MustElements("[data-tick]")[:3] {
		box.MustClick()
	}
	b.Click("Next page")
	b.See("21–40 of 314")
	b.Click("Tick all rows on this page")
	b.See("Add Links (23 ticked)")
	b.Click("Tick all rows on this page")
	b.Fill("Search", "/blog/")
	b.See("Add Links (3 ticked)")
	b.See("addresses match")
	apptest.Eventually(t, "the search's answer", func() bool { return !b.MustHas("[data-ticked-label]:disabled") })
	b.Check("ticks-elsewhere")
	b.Click("Add Links (3 ticked)")
	b.See("3 links added")
	b.Check("ticks-added")
	require.Len(t, account.Links(id), 3)
	b.Click("Undo")
	b.See("Took 3 links off again")

	// The lock holds the search's answer back.
	lock := app.DB.Begin()
	defer lock.Rollback()
	require.NoError(t, lock.Exec("LOCK TABLE scrapers").Error)
	b.Fill("Search", "/product/")
	require.True(t, b.MustHas("[data-ticked-label]:disabled"))
	lock.Rollback()
	b.See("Add Links (all 300)")
	b.MustElement("[data-tick]").MustClick()
	b.Click("Clear ticks")
	b.Click("Add Links (all 300)")
	b.See("300 links added")

	app.Exec("UPDATE scrapers SET name = ?", strings.Repeat("W", 150))
	b.Open(app.URL + "/scrapers")
	b.MustElement("main [data-menu]").MustClick()
	b.Click("Duplicate")
	b.See("Made WWW")
	b.MustSetViewport(375, 860, 1, false)
	require.True(t, b.MustEval(`() => { const box = document.querySelector("#toasts .toast").getBoundingClientRect(); return box.left >= 0 && box.right <= innerWidth }`).Bool())
}

func TestSitemapSearchCoversTitlesAndAnAddKeepsItsCount(t *testing.T) {
	t.Parallel()
	shop := apptest.NewShop(t, "/sitemap.xml", `<urlset><url><loc>SHOP/p/2</loc></url>
		<url><loc>SHOP/p/1</loc><image:image><image:loc>SHOP/1.jpg</image:loc><image:title>Café Lamp</image:title></image:image></url></urlset>`)
	account := apptest.Start(t).Account("1")
	id, admin := account.Scraper(shop.URL), account.SignIn()
	require.Zero(t, admin.Get("/scrapers/"+id+"/links").Find("[data-tabs] form").Length(), "no tab may spend")
	account.Harvest(id, "")
	require.Equal(t, shop.URLs("/p/1"), account.Get("/scraper/"+id+"/sitemaps?search=CAF%C3%89+l&sort=imageTitle").Column("url"))
	require.Equal(t, shop.URLs("/p/2"), account.Get("/scraper/"+id+"/sitemaps?exclude=lamp").Column("url"))
	require.Contains(t, admin.Post("/find", "url", shop.URL, "search", "lamp").Text("tbody"), "Café Lamp")
	require.Contains(t, admin.Post("/scrapers/"+id+"/sitemaps/add?of=1").Text("#toasts"), "changed from 1 to 2")
	require.Empty(t, account.Links(id))
}

func TestAScraperFollowsItsShopToAnotherHost(t *testing.T) {
	t.Parallel()
	_, url := apptest.SampleShop(t)
	old := apptest.NewShop(t)
	old.Handle("/robots.txt", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, url+r.URL.Path, http.StatusMovedPermanently)
	})
	app := apptest.Start(t)
	account := app.Account("1")
	id, admin := account.Scraper(old.URL+"/product/lamp"), account.SignIn()
	require.Equal(t, 314, account.Harvest(id, "").Int())
	paid := account.Balance()

	b := apptest.NewBrowser(t)
	b.SignInAs(admin)
	b.Open(app.URL + "/scrapers/" + id + "/sitemaps")
	b.See("This shop's pages are on " + strings.TrimPrefix(url, "http://"))
	b.Check("shop-moved")
	b.Click("Use the new address")
	b.See(url + "/product/lamp")
	b.Click("Add 300 product pages")
	b.See("300 links added")
	require.Equal(t, 314, account.Harvest(id, "").Int())
	require.Equal(t, paid, account.Balance())
}

func TestEditKeepsOtherTabsChangesAndDropsTheOldShopsSitemap(t *testing.T) {
	t.Parallel()
	old, next := apptest.NewShop(t), smallShop(t)
	app := apptest.Start(t)
	account := app.Account("1")
	id, admin := account.Scraper(old.URL), account.SignIn()
	const form = "main form[action$=edit]"
	edit := "/scrapers/" + id + "/edit"
	stale := admin.Get(edit).Find(form)
	submitShown(t, admin, stale, "name", "First", "sitemapUrl", "/own.xml", "disabled", "true")
	submitShown(t, admin, stale, "description", "Second")
	require.Subset(t, account.Get("/scraper/"+id).Object(), object{"name": "First", "description": "Second", "disabled": true})

	clash := submitShown(t, admin, stale, "name", "Third")
	require.Contains(t, clash.Text("main"), "Name is now “First”")
	require.Equal(t, "First", account.Get("/scraper/" + id).Object()["name"])
	submitShown(t, admin, clash.Find(form))
	require.Subset(t, account.Get("/scraper/"+id).Object(), object{"name": "Third", "description": "Second", "disabled": true})

	require.Contains(t, submitShown(t, admin, admin.Get(edit).Find(form), "url", next.URL).Text("#toasts"), "old sitemap address was removed")
	require.Positive(t, account.Harvest(id, "").Int())
	require.Zero(t, old.Hits(""))
}

func TestACategoryIsCollectedOnceAndSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	cards := func(from int, next string) (html string) {
		for n := from; n < from+3; n++ {
			html += fmt.Sprintf(`<li class="card"><a href="/p/%d"><img src="/%[1]d.jpg">Lamp %[1]d</a><span class="price">€%[1]d0.00</span></li>`, n)
		}
		return "<html><main><ul>" + html + `</ul><a rel="next" href="` + next + `">Next</a></main>`
	}
	shop := apptest.NewShop(t, "/lamps", cards(1, "/lamps/2"), "/lamps/2", cards(4, "/lamps/3"), "/about", "<html><p>About us</p>")
	app := apptest.Start(t)
	account := app.Account("1")
	id, admin := account.Scraper(shop.URL), account.SignIn()
	path := "/scrapers/" + id + "/links/categories"
	for _, typo := range []string{"/lmaps", "/about"} {
		require.Contains(t, admin.Post(path, "url", shop.URL+typo).Text("main"), "Nothing was charged")
	}
	require.Equal(t, []int{1, euro}, []int{app.Count("SELECT count(*) FROM scrapers"), account.Balance()})

	collect := func(limit string) apptest.Reply {
		admin.Post(path, "url", shop.URL+"/lamps", "maxPages", limit)
		apptest.Eventually(t, "the run's end", func() bool { return app.Count("SELECT count(*) FROM runs WHERE finished_at IS NULL") == 0 })
		return admin.Get(path)
	}
	const add = "form[action$=from-scraper]"
	limited := collect("1")
	require.Contains(t, limited.Text("main"), "It goes on past the limit of 1 page")
	failed := collect("50")
	require.Contains(t, failed.Text("main"), "A page failed")
	require.Equal(t, 2, app.Count("SELECT count(*) FROM scrapers"))
	require.Contains(t, submitShown(t, admin, limited.Find(add)).Text("#toasts"), "read again since")
	require.Regexp(t, "6 links added.*only in part", submitShown(t, admin, failed.Find(add)).Text("#toasts"))

	category := failed.Find(add+" [name=source]").AttrOr("value", "")
	app.Exec("UPDATE scrapers SET name = 'Lamps', sync = jsonb_build_object('categoryId', ?::text) WHERE id = ?", category, id)
	require.Contains(t, admin.Post("/scrapers/"+category+"/edit", "type", "SINGLE_PRODUCT").Text("main"), "“Lamps” keeps its list in sync")
	b := apptest.NewBrowser(t)
	b.SignInAs(admin)
	b.Open(app.URL + path)
	b.Check("category-in-part")
	b.Open(app.URL + admin.Post("/scrapers/"+category+"/delete").Path)
	b.See("Keep in sync will be turned off")
	b.Check("delete-followed")
	b.Click("Delete scraper")
	b.See("Keep in sync is now off for “Lamps”")
	require.Equal(t, 1, app.Count("SELECT count(*) FROM scrapers WHERE sync->>'categoryId' IS NULL AND schedule_note LIKE '%was deleted%'"))
}
