package acceptance

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

func TestScraperLifecycle(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("0")
	require.JSONEq(t, "[]", account.Get("/scraper/list").Body)
	created := account.Call("PUT", "/scraper", `{"name":"A","mapping":null,"extra":1,"config":{"sourceConfig":{"url":" Shop.example "}}}`, "Content-Type", "text/plain").Object()
	groups := apptest.As[[]object](account.Get("/scraper/group/list"))
	require.Subset(t, created, object{"groupId": groups[0]["id"], "type": "APPLICATION_LD_JSON", "disabled": false, "lastRun": nil})
	require.Contains(t, created["config"].(object)["sourceConfig"].(object)["url"], "https://shop.example")

	path := "/scraper/" + created["id"].(string)
	created["name"], created["groupId"] = "B", account.Call("PUT", "/scraper/group", object{"name": "Rivals"}).Object()["id"]
	require.Equal(t, created, account.Call("PUT", "/scraper", created).Object())
	require.Equal(t, created, account.Reader.Get(path).Object())

	account.Call("DELETE", path, nil).Object()
	for _, gone := range []string{path, "/scraper/%00", "/scraper/not-an-id/site"} {
		account.Get(gone).Refused(400, "scraper_not_found")
	}
}

func TestScraperRefusalsNameTheField(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("0")
	const source = `"config":{"sourceConfig":{"url":"shop.example"}}`
	for body, field := range map[string]string{
		`{` + source + `}`:                                                    "name",
		`{"name":"a\u0000",` + source + `}`:                                   "name",
		`{"name":7,` + source + `}`:                                           "name",
		`{"name":"A"}`:                                                        "config.sourceConfig.url",
		`{"name":"A","type":"MAGIC",` + source + `}`:                          "type",
		`{"name":"A","groupId":"no",` + source + `}`:                          "groupId",
		`{"name":"A","config":{"sourceConfig":{"url":"ftp://shop.example"}}}`: "config.sourceConfig.url",
		`{"name":"A","config":{"startType":"HOURLY","sourceConfig":{"url":"shop.example"}}}`: "config.startType",
		`{"name":`: "body",
		``:         "body",
	} {
		require.Contains(t, account.Call("PUT", "/scraper", body).Refused(400, "INVALID_REQUEST"), field, body)
	}
	app.Client("").Get("/wallet").Refused(401, "UNAUTHORIZED")
	app.Client("sm_full_wrong").Get("/wallet").Refused(401, "UNAUTHORIZED")
	account.Get("/nothing").Refused(404, "NOT_FOUND")
	account.Call("PUT", "/scraper", "x", "Content-Encoding", "gzip").Refused(400, "INVALID_REQUEST")
}

func TestLinkListChanges(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("0")
	id := account.Scraper("shop.example")
	path := "/scraper/" + id + "/site/links"
	const a, b, c = "https://shop.example/a", "https://www.shop.example/caf%C3%A9", "https://shop.example/c"

	added := account.Call("POST", path, object{"links": []any{object{"url": a, "title": "First"}, b, "SHOP.example/a#top"}}).Object()
	require.Subset(t, added, object{"added": 2.0, "alreadyListed": 1.0, "linkCount": 2.0})
	require.Contains(t, account.Call("POST", path, object{"links": []any{c, "https://rival.example/x"}}).Refused(400, "LINK_HOST_MISMATCH"), "rival.example/x")
	require.Contains(t, account.Call("PUT", "/scraper/site", object{"scraperId": id}).Refused(400, "INVALID_REQUEST"), "links")
	moved := apptest.ScraperBody("rival.example")
	moved["id"] = id
	account.Call("PUT", "/scraper", moved).Refused(400, "LINK_HOST_MISMATCH")
	require.Equal(t, []any{a, b}, account.Links(id))

	replaced := account.Call("PUT", "/scraper/site", object{"scraperId": id, "links": []any{c, a}}).Object()
	require.Subset(t, replaced, object{"removed": 1.0, "linkCount": 2.0})
	require.Equal(t, []any{c, a}, account.Links(id))
	require.Equal(t, []any{a, c}, account.Get("/scraper/site/"+replaced["id"].(string)+"/links?sortField=url&sortDirection=ASC").Column("url"))

	admin := account.SignIn()
	admin.Post("/scrapers/" + id + "/links/restore")
	require.Equal(t, []any{a, b}, account.Links(id))
	require.Equal(t, 1, admin.Get("/scrapers/"+id+"/links?search=CAF%C3%89").Find("tbody tr").Length())

	admin.Post("/scrapers/" + id + "/duplicate")
	twin := apptest.As[[]object](account.Get("/scraper/list"))[1]["id"].(string)
	require.Subset(t, account.Call("DELETE", path, object{"links": []any{"www.shop.example/café", c}}).Object(), object{"removed": 1.0})
	require.Equal(t, []any{a}, account.Links(id))
	require.Equal(t, []any{a, b}, account.Links(twin))

	admin.Post("/scrapers/" + id + "/delete")
	require.Equal(t, 2, account.App.Count("SELECT (SELECT count(*) FROM links) + (SELECT count(*) FROM removed_links)"))
}

func TestOddLinksCanBeFoundAndRemoved(t *testing.T) {
	t.Parallel()
	shop, account := apptest.NewShop(t, "/map.xml", apptest.URLSet("/%C3%89t%C3%A9", `/"q"`, "/a.b(c", "/aXb")), apptest.Start(t).Account("1")
	body := object{"name": "A", "config": object{"sourceConfig": object{"url": shop.URL, "sitemapUrl": "map.xml"}}}
	id := account.Call("PUT", "/scraper", body).Object()["id"].(string)
	require.Equal(t, 4, account.Harvest(id, "").Int())
	account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap?search=x", nil).Refused(400, "INVALID_REQUEST")
	account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap", nil).Object()
	admin := account.SignIn()
	require.Contains(t, admin.Get("/scrapers?page=999999999").Body, id, "a page past the end is the last")
	for _, search := range []string{"été", "A.B", "(", `"Q`} {
		require.Equal(t, 1, admin.Get("/scrapers/"+id+"/links?page=7&search="+url.QueryEscape(search)).Find("tbody tr").Length(), search)
	}
	require.EqualValues(t, 0, account.Call("DELETE", "/scraper/"+id+"/site/links", object{"links": account.Links(id)}).Object()["linkCount"])
}

func TestWritersGiveUpOnABusyListRatherThanTakeThePool(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("0")
	id := account.Scraper("shop.example")
	holder := app.DB.Begin()
	defer holder.Rollback()
	_, err := scraper.AwaitLock(holder, models.Actor{AccountID: account.AccountID}, id)
	require.NoError(t, err)
	account.Call("DELETE", "/scraper/"+id, nil).Refused(400, "ALREADY_RUNNING")
}
