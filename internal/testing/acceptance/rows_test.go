package acceptance

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func sampleRows(account *apptest.Account, id string) []object {
	return apptest.As[[]object](account.Get("/scraper/" + id + "/get-sample-data"))
}

func TestRowsSayWhichPricesAreMissingOrJudged(t *testing.T) {
	t.Parallel()
	account, shop := apptest.Start(t).Account("1"), apptest.NewShop(t)
	setOffers(shop, "boot", "10,EUR,LimitedAvailability", "hat", ",,OutOfStock")
	shop.Set("/coat", `<h1>coat</h1><p class="price">€35</p><button>Add to cart</button>`)
	id := scraperWith(account, shop, "/boot", "/hat", "/coat")
	run := account.Run(id)
	require.Equal(t, 1, *run.NoPriceItems)
	rows := sampleRows(account, id)
	require.Nil(t, rows[0]["noPriceReason"])
	reason := rows[1]["noPriceReason"].(string)
	require.Equal(t, 1, account.App.Count("SELECT count(*) FROM run_rows WHERE no_price_reason = ?", reason))

	admin := account.SignIn()
	require.Equal(t, "coat", admin.Get("/scrapers/"+id+"/results?price=judged").Text("tbody td:first-child"))
	require.Equal(t, 400, admin.Get("/scrapers/"+id+"/results?price=odd").Status)
	b := apptest.NewBrowser(t)
	b.SignInAs(admin)
	b.Open(account.App.URL + "/scrapers/" + id + "/results")
	b.See("Judged 35.00")
	b.Check("results-judged")
	b.Open(account.App.URL + "/runs/" + run.ID)
	b.See("1 page had no price.")
	b.Check("run-no-price")
	b.Click("See which, and why")
	b.See("1–1 of 1")
	b.See(reason)
	link, found := admin.Get("/scrapers/" + id + "/results?price=none").Find(`a[href*="format=csv&price=none"]`).Attr("href")
	require.True(t, found)
	lines := strings.Split(strings.TrimSpace(admin.Get(link).Body), "\r\n")
	require.Len(t, lines, 2)
	require.Contains(t, lines[1], reason)
}

func TestMPNComesLastInADownloadUnlessAFieldHasItsName(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop := apptest.NewShop(t, "/boot", `<p>Mine</p><script type="application/ld+json">{"@type":"Product","name":"Boot","mpn":"BT-7","offers":{"price":5}}</script>`)
	id, admin := scraperWith(account, shop, "/boot"), account.SignIn()
	download := func(field string) string {
		admin.Post("/scrapers/"+id+"/fields", "field", field, "selector", "p")
		run := account.Run(id)
		return admin.Get("/runs/" + run.ID + "/download?format=csv").Body
	}
	require.Regexp(t, "Address,note,Read at .UTC.,MPN,Why no price\r\n.*,Mine,.*,BT-7,\r\n", download("note"))
	require.Equal(t, "BT-7", sampleRows(account, id)[0]["mpn"])
	require.Regexp(t, "Address,Mpn,Read at .UTC.,Why no price\r\n.*,Mine,", download("Mpn"))
	require.NotContains(t, sampleRows(account, id)[0], "mpn")
}

func TestTheCurrencySettingServesPagesThatDoNotSay(t *testing.T) {
	t.Parallel()
	account, shop := apptest.Start(t).Account("1"), apptest.NewShop(t)
	setOffers(shop, "boot", "10,,InStock", "hat", "5,EUR,InStock")
	id, admin := scraperWith(account, shop, "/boot", "/hat"), account.SignIn()
	comparedRun(account, id)
	save := func(config object) apptest.Reply {
		config["sourceConfig"] = object{"url": shop.URL}
		return account.Call("PUT", "/scraper", object{"id": id, "name": "Shop", "config": config})
	}
	saved := func() any { return account.Get("/scraper/" + id).Object()["config"].(object)["currency"] }
	require.Contains(t, save(object{"currency": "ZZZ"}).Refused(400, "INVALID_REQUEST"), "config.currency")
	save(object{"currency": " sek "}).Object()
	save(object{}).Object()
	save(object{"currency": nil}).Object()
	require.Equal(t, "SEK", saved())

	comparedRun(account, id)
	rows := sampleRows(account, id)
	require.Equal(t, []any{"SEK", "EUR"}, []any{rows[0]["currency"], rows[1]["currency"]})
	require.Empty(t, listedChanges(account, id, ""))
	require.Contains(t, admin.Post("/scrapers/"+id+"/fields/sample", "url", shop.URL+"/boot").Text("#preview"), "SEK")

	b := apptest.NewBrowser(t)
	b.SignInAs(admin)
	b.Open(account.App.URL + "/scrapers/" + id + "/edit")
	b.Fill("Currency", "money")
	b.Click("Save")
	b.See("three-letter code")
	b.Check("edit-currency")
	b.Fill("Currency", "nok")
	b.Click("Save")
	b.See("Saved.")
	require.Equal(t, "NOK", saved())
	body := object{"id": id, "name": "Shop", "config": object{"currency": "", "sourceConfig": object{"url": shop.URL}}}
	rpc(account.Client, "tools/call", object{"name": "scrapewise_create_scraper", "arguments": object{"body": body}})
	require.Nil(t, saved())
}

func TestAnUnchangedPageIsReadOnceMoreForANewReaderOrCurrency(t *testing.T) {
	t.Parallel()
	s := newSyncedShop(t)
	s.shop.Set("/sitemap.xml", `<urlset><url><loc>SHOP/p/0</loc><lastmod>2026-01-01</lastmod></url></urlset>`)
	id := s.Scraper(s.shop.URL)
	s.admin.Post("/scrapers/"+id+"/schedule", "startType", "DAILY", "source", "sitemap", "filter", "{}", "onlyChanged", "true")
	runs := 0
	readsInTwoRuns := func() int {
		before := s.shop.Hits("/p/0")
		for range 2 {
			runs++
			s.makeDue()
			s.awaitRuns(runs)
		}
		return s.shop.Hits("/p/0") - before
	}
	require.Equal(t, 1, readsInTwoRuns())
	asIfByAnOlderReader(s.App)
	require.Equal(t, 1, readsInTwoRuns())
	configure(s.Account, id, object{"startType": "DAILY", "currency": "USD"}).Object()
	require.Equal(t, 1, readsInTwoRuns())
}
