package acceptance

import (
	"bytes"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/web"
)

func TestMapPrefersTheSitemapThenThePage(t *testing.T) {
	t.Parallel()
	account, shop := apptest.Start(t).Account("0"), smallShop(t)
	shop.Set("/", `<html><base href="/shop/"><a href="a#top">A</a><a href="a">A</a><a href="mailto:x@example.com"></a><a href="https://elsewhere.example/">B</a>`)
	mapped := func(body object) apptest.Reply { return account.Reader.Send("POST", "/v1/map", body) }
	require.Subset(t, mapped(object{"url": shop.URL, "search": "RED"}).Object(), object{"links": shop.URLs("/shoes/red", "/hats/red"), "total": 2.0, "truncated": false})
	require.Subset(t, mapped(object{"url": shop.URL, "limit": 1}).Object(), object{"total": 1.0, "truncated": true})
	require.Equal(t, shop.URLs("/shop/a"), mapped(object{"url": shop.URL, "ignoreSitemap": true}).Object()["links"])

	sub := strings.Replace(shop.URL, "//", "//blog.", 1) + "/post" // listed, never fetched
	shop.Set("/index.xml", apptest.URLSet("/a", sub))
	require.Equal(t, shop.URLs("/a"), mapped(object{"url": shop.URL}).Object()["links"])
	require.Equal(t, append(shop.URLs("/a"), sub), mapped(object{"url": shop.URL, "includeSubdomains": true}).Object()["links"])
	shop.Fail("/index.xml", 404)
	require.Equal(t, shop.URLs("/shop/a"), mapped(object{"url": shop.URL}).Object()["links"])
	shop.Fail("/", 502)
	failure(t, mapped(object{"url": shop.URL}), 424, "502")
	failure(t, mapped(object{"url": shop.URL, "limit": 50_001}), 422, "limit")
	failure(t, mapped(object{}), 422, "url")
}

func TestScrapeChargesOnlyForAPage(t *testing.T) {
	t.Parallel()
	shop := apptest.NewShop(t, "/robots.txt", "User-agent: *\nDisallow: /cart", "/boot", productPage("Boot", "9.90"), "/manual", "%PDF-1.7", "/slow", "")
	shop.Hold("/slow")
	account := apptest.Start(t).Account("0.0001")
	scrape := func(path string, body object) apptest.Reply {
		body["url"] = shop.URL + path
		return account.Send("POST", "/v1/scrape", body)
	}
	failure(t, scrape("/cart", object{}), 403, "robots.txt")
	failure(t, scrape("/manual", object{}), 415, "not an HTML page")
	failure(t, scrape("/slow", object{"timeout": 300}), 408, "too long")
	failure(t, scrape("/boot", object{"formats": []string{"screenshot"}}), 422, "screenshot")
	data := scrape("/boot", object{"formats": []string{"markdown", "html", "rawHtml", "links", "product"}}).Object()["data"].(object)
	require.Contains(t, data["markdown"], "# Boot")
	require.NotContains(t, data["html"], "<script")
	require.Subset(t, data, object{"rawHtml": productPage("Boot", "9.90"), "links": []any{}})
	require.Subset(t, data["product"], object{"name": "Boot", "price": 9.9})
	require.Subset(t, data["metadata"], object{"sourceURL": shop.URL + "/boot", "statusCode": 200.0})
	failure(t, scrape("/boot", object{}), 402, "Top up")
	require.Equal(t, 1, shop.Hits("/boot"))
}

func startCrawl(client *apptest.Client, body object) string {
	return "/v1/crawl/" + client.Send("POST", "/v1/crawl", body).Object()["id"].(string)
}

func awaitCrawl(t *testing.T, client *apptest.Client, path string) (crawl object) {
	apptest.Eventually(t, "the crawl", func() bool {
		crawl = client.Send("GET", path, nil).Object()
		return crawl["status"] != "scraping"
	})
	return crawl
}

func TestCrawlKeepsToItsBoundsAndExpires(t *testing.T) {
	t.Parallel()
	linking := func(paths ...string) string {
		return `<html><a href="` + strings.Join(paths, `">x</a><a href="`) + `">x</a>`
	}
	shop := apptest.NewShop(t, "/robots.txt", "User-agent: *\nDisallow: /cart",
		"/", linking("/a", "/alias", "/cart", "/blog/x", "/gone", "/p.jpg"), "/a", linking("/", "/deep"), "/deep", linking("/deeper"), "/blog/x", linking("/"))
	shop.Handle("/alias", http.RedirectHandler("/a", http.StatusFound).ServeHTTP)
	clock := eveningClock()
	app := apptest.StartAt(t, clock)
	account := app.Account("0.0005")
	path := startCrawl(account.Client, object{"url": shop.URL, "maxDepth": 2, "excludePaths": []string{"^/blog"}})
	crawl := awaitCrawl(t, account.Reader, path)
	require.Subset(t, crawl, object{"status": "completed", "total": 3.0, "completed": 3.0, "failedPages": 2.0})
	require.NotContains(t, crawl, "next")
	require.Zero(t, shop.Hits("/cart")+shop.Hits("/blog/x")+shop.Hits("/deeper")+shop.Hits("/p.jpg"))
	require.Equal(t, 2*page, account.Balance(), "the page behind the redirect is paid for once")

	release := shop.Hold("/")
	cancelled := startCrawl(account.Client, object{"url": shop.URL})
	apptest.Eventually(t, "its first page", func() bool { return shop.Hits("/") == 2 })
	require.Equal(t, "cancelled", account.Send("DELETE", cancelled, nil).Object()["status"])
	release()
	poor := awaitCrawl(t, account.Client, startCrawl(account.Client, object{"url": shop.URL}))
	require.Subset(t, poor, object{"status": "failed", "completed": 2.0})
	require.Contains(t, poor["error"], "Top up")

	clock.Advance(24 * time.Hour)
	failure(t, account.Send("GET", path, nil), 404, "kept for a day")
	apptest.Eventually(t, "the sweep", func() bool { return app.Count("SELECT count(*) FROM crawl_pages") == 0 })
}

func TestKeylessCallsMustComeStraightFromThisMachine(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t, "--keyless"), apptest.NewShop(t, "/", productPage("Boot", "1"))
	operator, body := app.Client(""), object{"url": shop.URL}
	for _, route := range []string{"/v1/map", "/v2/scrape"} {
		require.Equal(t, true, operator.Send("POST", route, body).Object()["success"])
		for name, value := range map[string]string{"Host": "rebound.invalid", "X-Forwarded-For": "192.0.2.1", "Origin": "https://other.invalid", "Authorization": "Bearer wrong"} {
			require.Equal(t, 401, operator.Send("POST", route, body, name, value).Status, name)
		}
	}
	path := startCrawl(operator, body)
	require.EqualValues(t, 1, awaitCrawl(t, operator, path)["completed"])
	require.Zero(t, app.Count("SELECT (SELECT count(*) FROM quotas) + (SELECT count(*) FROM wallet_entries)"))
	broke := app.Account("0")
	require.Equal(t, 402, broke.Send("POST", "/v1/scrape", body).Status)
	require.Equal(t, 404, broke.Send("GET", path, nil).Status)
	require.Equal(t, 401, extract(operator, object{"domain": shop.URL}).Status)
}

func TestMapCommandTellsTheOutcomeByItsStatus(t *testing.T) {
	t.Parallel()
	run := func(args ...string) (int, string) {
		var out, remarks bytes.Buffer
		return web.Main(append([]string{"map", "--allow-network=127.0.0.1/32"}, args...), &out, &remarks), out.String()
	}
	shop := smallShop(t)
	status, out := run(shop.URL, "--search=red")
	require.Equal(t, []any{0, shop.URL + "/shoes/red\n" + shop.URL + "/hats/red\n"}, []any{status, out})
	_, out = run(shop.URL, "--json", "--limit=1")
	require.JSONEq(t, `{"links":["`+shop.URL+`/shoes/red"],"total":1,"truncated":true}`, out)
	shop.Fail("/b.xml", 404)
	for want, args := range map[int][]string{1: {apptest.NewShop(t).URL}, 2: {"nonsense"}, 3: {smallShop(t).URL, "--search=none"}, 4: {shop.URL}} {
		status, _ = run(args...)
		require.Equal(t, want, status, args)
	}
}
