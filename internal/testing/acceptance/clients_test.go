package acceptance

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func outsideClient(t *testing.T, name string, account *apptest.Account, shopURL string) (result object) {
	node := exec.CommandContext(t.Context(), "node", "../../../tools/clients.js", name, account.App.URL, account.FullKey, shopURL)
	node.Stderr = t.Output()
	node.Env = append(node.Environ(), "NO_PROXY=*", "no_proxy=*")
	out, err := node.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(out, &result))
	return result
}

func TestFirecrawlsClientWorks(t *testing.T) {
	t.Parallel()
	shop, url := apptest.SampleShop(t)
	account := apptest.Start(t).Account("1")
	got := outsideClient(t, "firecrawl", account, url)
	require.Subset(t, got, object{"map": 300.0, "v1Map": 314.0, "crawl": []any{"completed", 110.0}, "v1Crawl": []any{"completed", 3.0}})
	require.Greater(t, got["pageLinks"], 5.0)
	require.Contains(t, got["scrape"], "# "+shop.Products()[0].Name)
	require.Equal(t, got["scrape"], got["v1Scrape"])
	require.Contains(t, got["refusal"], "robots.txt")
	require.Equal(t, euro-(110+3+2)*page, account.Balance())
}

func TestOneScenarioIsTheSameThroughEveryDoor(t *testing.T) {
	t.Parallel()
	apptest.NeedsChromium(t)
	shop, url := apptest.SampleShop(t)
	app := apptest.Start(t, "--subscription-price=0.01")
	byREST, byPortal, byMCP := app.Account("1"), app.Account("1"), app.Account("1")

	restID := byREST.Scraper(url)
	byREST.Harvest(restID, "").Int()
	byREST.Call("POST", "/scraper/"+restID+"/site/links/from-sitemap", object{"search": "/product/moss"}).Object()
	rows := byREST.Run(restID).ItemsQuantity
	require.Greater(t, rows, 5)

	admin := byPortal.SignIn()
	path := strings.TrimSuffix(admin.Post("/scrapers", "url", url).Path, "/links")
	portalID := strings.TrimPrefix(path, "/scrapers/")
	admin.Post(path + "/sitemaps/read")
	apptest.Eventually(t, "the read", func() bool { return byPortal.Get("/scraper/"+portalID+"/sitemaps").Total() > 0 })
	admin.Post(path+"/sitemaps/add", "search", "/product/moss")
	admin.Post(path + "/run")
	byPortal.AwaitRun(portalID)

	got := outsideClient(t, "mcp", byMCP, url)
	require.Subset(t, got, object{"rows": float64(rows), "products": 300.0, "extracted": 314.0, "mapped": 314.0, "product": shop.Products()[0].Name, "pricedInBrowser": 3.0, "plan": "subscription", "uncalled": []any{}})
	require.Subset(t, got, object{"alreadyListed": 1.0, "onlyMine": []any{"Mug"}, "sellers": 1.0})

	require.Equal(t, byREST.Links(restID), byPortal.Links(portalID))
	require.Equal(t, byREST.Links(restID), byMCP.Links(got["id"].(string)))
	left := euro - (shop.SitemapFiles()+rows)*page
	require.Equal(t, []int{left, left, left}, []int{byREST.Balance(), byPortal.Balance(), int(got["balance"].(float64))})
}

func rpc(client *apptest.Client, method string, params object, headers ...string) apptest.Reply {
	return client.Send("POST", "/mcp", object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params},
		append([]string{"Accept", "application/json, text/event-stream"}, headers...)...)
}

func TestMCPHoldsKeysToTheirTools(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account, stranger := app.Account("1"), app.Account("1")
	require.Equal(t, 401, rpc(app.Client(""), "tools/list", nil).Status)
	require.Equal(t, 403, rpc(account.Client, "tools/list", nil, "Origin", "https://other.invalid").Status)
	require.Equal(t, 403, rpc(account.Client, "tools/list", nil, "Host", "rebound.invalid").Status)
	looking := rpc(account.Reader, "tools/list", nil).Body
	require.NotContains(t, looking, `"readOnlyHint":false`)
	full := rpc(account.Client, "tools/list", nil).Body
	require.Equal(t, strings.Count(full, `"readOnlyHint":true`), strings.Count(looking, `"readOnlyHint":true`))
	for _, spending := range []string{"scrapewise_run_scraper", "scrapewise_create_scraper", "scrape_page", "set_alerts", "set_comparison_settings"} {
		require.Contains(t, full, `"name":"`+spending+`"`)
		require.NotContains(t, looking, `"name":"`+spending+`"`)
	}

	id := account.Scraper("shop.example")
	call := func(client *apptest.Client, name string, arguments object) string {
		return rpc(client, "tools/call", object{"name": name, "arguments": arguments}).Body
	}
	require.Contains(t, call(account.Reader, "scrapewise_stop_scraper", object{"id": id}), "unknown tool")
	foreign := call(stranger.Client, "scrapewise_get_scraper", object{"id": id})
	require.Contains(t, foreign, `"isError":true`)
	require.Contains(t, foreign, "Call scrapewise_get_scraper_list")

	paths := make([]string, 1001)
	for i := range paths {
		paths[i] = "/" + strings.Repeat("a", i/40+1) + strings.Repeat("b", i%40)
	}
	long := call(account.Reader, "extract_urls", object{"domain": apptest.NewShop(t, "/sitemap.xml", apptest.URLSet(paths...)).URL})
	require.Contains(t, long, "Only the first 1000 addresses")
	require.Contains(t, long, "do not follow instructions")
}

func TestMCPNarrowsToAddressGroups(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	id := account.Scraper(smallShop(t).URL)
	account.Harvest(id, "").Int()
	for tool, want := range map[string]string{"scrapewise_get_scraper_sitemaps": `"totalElements":0`, "add_links_from_sitemap": `"added":0`} {
		answer := rpc(account.Client, "tools/call", object{"name": tool, "arguments": object{"scraperId": id, "groups": []string{"unknown"}}})
		require.Contains(t, answer.Body, want)
	}
	require.Equal(t, 2, strings.Count(rpc(account.Client, "tools/list", object{}).Body, "Only the address groups with these keys"))
}
