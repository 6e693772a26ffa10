package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/handlers/scraperapi"
	"shelfmap/internal/testing/apptest"
)

func init() {
	accessTable["POST /scrapers/:id/sitemaps/check"] = access{needs: member, id: "{scraper}"}
	accessTable["GET "+api+"/scraper/:id/sitemaps/groups"] = access{needs: readKey, id: "{scraper}"}
}

func TestBrowserAcceptsTheProductsAndRuns(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	_, url := apptest.SampleShop(t)
	b := apptest.NewBrowser(t)
	b.SignInAs(app.Account("1").SignIn())
	b.Open(app.URL)
	b.Fill("Shop address", strings.TrimPrefix(url, "http://"))
	b.Click("Create scraper")
	b.Click("Read the shop's sitemap")
	b.See("We found about 300 product pages")
	b.Click("Products (300)")
	b.See("300 addresses match")
	b.Click("Blog (3)")
	b.See("303 addresses match")
	b.Click("More filters")
	b.Fill("Leave out a word", "windowsill")
	b.See("302 addresses match")
	b.MustReload()
	b.See("302 addresses match")
	sync := *b.Control("Keep in sync with this filter").MustAttribute("href")
	require.Regexp(t, `/schedule\?sync=sitemap&exclude=windowsill&groups=\w+&groups=\w+`, sync)
	b.Click("Download")
	require.Equal(t, 302, strings.Count(string(b.Download("Text, one address a line")), "\n"))

	b.Click("Add 300 product pages")
	b.See("300 links added")
	b.Check("products")
	b.MustElement("#products-result button").MustClick()
	b.Click("Run all")
	b.See("Every link was read, giving 300 products.")
}

func TestCheckingPagesCorrectsTheVerdictAndIsPaidOnce(t *testing.T) {
	t.Parallel()
	var paths, pages []string
	for i := range 12 {
		item, story := fmt.Sprintf("/vara/lampi-%c", 'a'+i), fmt.Sprintf("/frettir/saga-%c", 'a'+i)
		paths = append(paths, item, story, fmt.Sprintf("/horfid/sida-%c", 'a'+i))
		pages = append(pages, story, "<html><p>A story</p>", item,
			`<html><script type="application/ld+json">{"@type":"Product","name":"Lampi","offers":{"price":"5","priceCurrency":"EUR"}}</script>`)
	}
	shop := apptest.NewShop(t, append(pages, "/sitemap.xml", apptest.URLSet(paths...))...)
	account := apptest.Start(t).Account("1")
	id := account.Scraper(shop.URL)
	require.Equal(t, 36, account.Harvest(id, "").Int())
	path, before, admin := "/scraper/"+id+"/sitemaps", account.Balance(), account.SignIn()
	require.Zero(t, account.Get(path+"?productsOnly=true").Total())
	require.False(t, apptest.As[scraperapi.AddressGroups](account.Get(path+"/groups")).Sure)
	require.Regexp(t, `(?s)We are not sure.*at most €0.0009.*Check 9 pages`, admin.Get("/scrapers/"+id+"/sitemaps").Text("main"))

	for range 2 {
		require.Contains(t, admin.Post("/scrapers/"+id+"/sitemaps/check").Text("main"), "We found about 12 product pages")
		require.Equal(t, before-6*page, account.Balance(), "the three missing pages are free")
	}
	verdict := apptest.As[scraperapi.AddressGroups](account.Get(path + "/groups"))
	require.True(t, verdict.Sure)
	require.Equal(t, 12, account.Get(path+"?productsOnly=true&search=/vara/").Total())
	require.Equal(t, 24, account.Get(path+"?groups="+verdict.Groups[0].Key+","+verdict.Groups[1].Key).Total())
	require.Zero(t, account.Get(path+"?groups=gone").Total())
	require.EqualValues(t, 12, account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap", object{"productsOnly": true}).Object()["added"])
}
