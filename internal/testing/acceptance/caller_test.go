package acceptance

import (
	"context"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

const mcpAnswers = "application/json, text/event-stream"

func toolCall(name, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + name + `","arguments":` + arguments + `}}`
}

func TestAPageIsNotChargedOnceItsCallerHasGone(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	for _, door := range []string{"/mcp", "/v1/scrape"} {
		shop, dropped := apptest.NewShop(t), make(chan struct{})
		// The page is served in the end, and so charged, unless Shelfmap drops the request first.
		shop.Handle("/slow", func(w http.ResponseWriter, r *http.Request) {
			defer close(dropped)
			select {
			case <-r.Context().Done():
			case <-time.After(20 * time.Second):
				fmt.Fprint(w, "<html>A page")
			}
		})
		body := `{"url":"` + shop.URL + `/slow"}`
		if door == "/mcp" {
			body = toolCall("scrape_page", body)
		}
		hangUp := beginCall(t, account, door, body)
		shop.AwaitHit("/slow")
		hangUp()
		<-dropped
		apptest.Eventually(t, "the call to end", func() bool { return app.Count("SELECT count(*) FROM wallet_holds") == 0 })
		require.Equal(t, euro, account.Balance(), door)
	}
}

func beginCall(t *testing.T, account *apptest.Account, door, body string) (hangUp func()) {
	ctx, hangUp := context.WithCancel(t.Context())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, account.App.URL+door, strings.NewReader(body))
	require.NoError(t, err)
	request.Header = http.Header{"Authorization": {"Bearer " + account.FullKey}, "Accept": {mcpAnswers}, "Content-Type": {"application/json"}}
	go func() {
		if answer, err := http.DefaultClient.Do(request); err == nil {
			answer.Body.Close()
		}
	}()
	return hangUp
}

func TestAnMCPHarvestStopsWhenItsClientHasGone(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), apptest.NewShop(t)
	account := app.Account("1")
	shop.Set("/sitemap.xml", apptest.URLSet("/p/1"))
	defer shop.Hold("/sitemap.xml")()
	hangUp := beginCall(t, account, "/mcp", toolCall("scrapewise_run_scraper_sitemaps_harvest", `{"scraperId":"`+account.Scraper(shop.URL)+`"}`))
	shop.AwaitHit("/sitemap.xml")
	hangUp()
	apptest.Eventually(t, "the harvest to stop", func() bool {
		return app.Count("SELECT count(*) FROM harvests WHERE stop_requested AND finished_at IS NOT NULL") == 1
	})
	require.Zero(t, app.Count("SELECT count(*) FROM entry_blocks"))
	require.Equal(t, euro, account.Balance())
}

func TestMCPOffersNoStreamOfToolChanges(t *testing.T) {
	t.Parallel()
	hello := apptest.Start(t).Account("0").Send("POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"initialize",
		"params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`, "Accept", mcpAnswers)
	require.Contains(t, hello.Body, `"capabilities":{"tools":{}}`)
}

func TestEachDoorTakesAWholeNumberWithADecimalPoint(t *testing.T) {
	t.Parallel()
	account, shop := apptest.Start(t).Account("1", apptest.Subscribed), smallShop(t)
	extract := `{"domain":"` + shop.URL + `","urlLimit":2.0}`
	require.Len(t, account.Send("POST", "/v1/extract-urls", extract).Object()["data"].(object)["urls"], 2)
	require.Len(t, account.Send("POST", "/v1/map", `{"url":"`+shop.URL+`","limit":2e0}`).Object()["links"], 2)
	require.Contains(t, account.Send("POST", "/mcp", toolCall("extract_urls", extract), "Accept", mcpAnswers).Body, "Only the first 2 addresses")
}

func TestTheAPITabsCallsWorkForEachKindOfShop(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	visitor := account.SignIn()
	_, sample := apptest.SampleShop(t)
	read := func(url string) string {
		id := account.Scraper(url)
		account.Harvest(id, "")
		return id
	}
	category := account.Scraper(apptest.NewShop(t).URL + "/women's-boots")
	app.Exec("UPDATE scrapers SET type = 'MULTIPLE_PRODUCTS', max_pages = 1 WHERE id = ?", category)
	for kind, id := range map[string]string{
		"not read yet": account.Scraper(sample), "other words": read(smallShop(t).URL), "no sitemap": read(apptest.NewShop(t).URL), "category": category,
	} {
		calls := visitor.Get("/scrapers/" + id + "/api").Find("#calls code").Map(func(_ int, code *goquery.Selection) string { return code.Text() })
		for _, call := range calls {
			shell := exec.CommandContext(t.Context(), "bash", "-c", call+" --fail-with-body -sS")
			shell.Env = append(shell.Environ(), "KEY="+account.FullKey)
			out, err := shell.CombinedOutput()
			require.NoError(t, err, "%s: %s: %s", kind, call, out)
		}
		require.NotEmpty(t, account.NewestRun(id).ID, kind)
		account.Call("POST", "/scraper/"+id+"/stop", nil)
	}
}
