package acceptance

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestAListKeepsToOneMarket(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	app, shop := apptest.StartAt(t, clock), apptest.NewShop(t)
	stock := func(products int, markets ...string) {
		var paths []string
		for _, market := range markets {
			for n := range products {
				paths = append(paths, fmt.Sprintf("/%s/products/boot-%d", market, n))
				shop.Set(paths[len(paths)-1], offer("Boot", "10,EUR,InStock"))
			}
		}
		shop.Set("/sitemap.xml", apptest.URLSet(paths...))
	}
	stock(5, "de-de", "fr-fr", "en-gb")
	account := app.Account("1")
	id, admin := account.Scraper(shop.URL), account.SignIn()
	require.Equal(t, 15, account.Harvest(id, "").Int())
	groups := func() object { return account.Get("/scraper/" + id + "/sitemaps/groups").Object() }
	require.Subset(t, groups(), object{"market": "en-gb", "sure": false})
	b := apptest.NewBrowser(t)
	b.SignInAs(admin)
	b.Open(app.URL + "/scrapers/" + id + "/sitemaps")
	b.See("Which country's prices do you want?")
	b.Check("market")
	k := keyboard{t, b}
	k.skipToContent()
	k.use("fr-fr")
	b.See("Prices from: fr-fr")
	require.Contains(t, b.MustHTML(), "sitemaps/add?productsOnly=true&amp;of=5&amp;market=fr-fr")

	account.Call("PUT", "/catalogue/settings", object{"country": "Germany"}).Refused(400, "INVALID_REQUEST")
	admin.Post("/comparison/settings", "country", "DE")
	require.Equal(t, "Germany", admin.Get("/comparison/settings").Text("[name=country] [selected]"))
	require.Subset(t, groups(), object{"market": "de-de", "sure": true})
	require.EqualValues(t, 5, account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap", object{"productsOnly": true}).Object()["added"])
	configure(account, id, object{"startType": "DAILY"}).Object()
	account.Call("PUT", "/scraper/"+id+"/sync", object{"filter": object{"productsOnly": true}}).Object()

	account.Call("PUT", "/catalogue/settings", object{"country": "fr"}).Object()
	require.Subset(t, groups(), object{"market": "de-de", "sure": false})
	stock(6, "de-de", "fr-fr", "en-gb")
	require.Equal(t, 6, scheduledRun(account, clock, id).SuccessLinks)
	stock(6, "fr-fr")
	scheduledRun(account, clock, id)
	require.Contains(t, admin.Get("/scrapers/"+id+"/schedule").Text("main"), "no products in the market “de-de”")
	require.Equal(t, []int{6, 6}, []int{app.Count("SELECT count(*) FROM links"), app.Count("SELECT count(*) FROM links WHERE url LIKE '%/de-de/%'")})
}

func TestALanguageAndCookieGoToTheirShopAlone(t *testing.T) {
	t.Parallel()
	app, shop, elsewhere := apptest.Start(t), apptest.NewShop(t), apptest.NewShop(t)
	echo := func(w http.ResponseWriter, r *http.Request) {
		price := "10"
		if r.Header.Get("Cookie") == "country=AT" && r.Header.Get("Accept-Language") == "de-AT" {
			price = "20"
		} else if strings.Contains(r.Header.Get("Cookie")+r.Header.Get("Accept-Language"), "AT") {
			price = "99"
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, "<!doctype html><h1>Boot</h1>"+offer("Boot", price+",EUR,InStock"))
	}
	shop.Handle("/here", echo)
	elsewhere.Handle("/there", echo)
	shop.Handle("/away", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.URL+"/there", http.StatusFound)
	})
	account := app.Account("1")
	id := scraperWith(account, shop, "/here", "/away")
	save := func(source object) apptest.Reply {
		source["url"] = shop.URL
		return configure(account, id, object{"sourceConfig": source})
	}
	prices := func() []any {
		comparedRun(account, id)
		return account.Get("/scraper/data/group/" + account.NewestRun(id).GroupID + "?isLastRun=true").Column("price")
	}
	require.Equal(t, []any{10.0, 10.0}, prices())
	for _, bad := range []object{{"cookie": "a=b\r\nHost: x"}, {"cookie": "country"}, {"cookie": "a=ü"}, {"language": "de\nX: y"}} {
		save(bad).Refused(400, "INVALID_REQUEST")
	}
	save(object{"language": "de-AT", "cookie": "country=AT"}).Object()
	save(object{}).Object()
	require.NotContains(t, account.Reader.Get("/scraper/"+id).Body, "country=")
	require.Equal(t, []any{20.0, 10.0}, prices())
	require.Zero(t, app.Count("SELECT count(*) FROM changes"), "it is a new starting point")
	apptest.NeedsChromium(t)
	save(object{"shouldUseJavaScript": true}).Object()
	require.Equal(t, []any{20.0, 10.0}, prices())
}
