package acceptance

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestAPageTooComplexToReadIsNamedAndFree(t *testing.T) {
	t.Parallel()
	parts := strings.Repeat(`<tr><td><a href="/parts/a-spare-part">Part</td></tr>`, 600)
	shop := apptest.NewShop(t,
		"/", `<html><a href="/deep">Deep</a>`,
		"/deep", "<html>"+strings.Repeat("<div>", 600),
		"/pump", `<html><h1>Pump</h1><p class="shown">49,90 €</p><table>`+parts+`</table>`)
	account := apptest.Start(t).Account("1")

	deep := object{"url": shop.URL + "/deep", "ignoreSitemap": true}
	failure(t, account.Send("POST", "/v1/map", deep), 424, "too complex")
	failure(t, account.Send("POST", "/v1/scrape", object{"url": deep["url"]}), 424, "too complex")
	require.Equal(t, euro, account.Balance())

	crawl := awaitCrawl(t, account.Client, startCrawl(account.Client, object{"url": shop.URL}))
	require.Subset(t, crawl, object{"status": "completed", "completed": 1.0, "failedPages": 1.0})
	require.Equal(t, euro-page, account.Balance())

	body := apptest.ScraperBody(shop.URL)
	body["mapping"] = object{"name": "h1", "price": ".shown"}
	id := account.Call("PUT", "/scraper", body).Object()["id"].(string)
	account.Call("POST", "/scraper/"+id+"/site/links", object{"links": shop.URLs("/deep", "/pump")}).Object()
	run := account.Run(id)
	require.Equal(t, "WARNING: 1 ok, 1 failed, 0 untried, 1 rows, 1 pages paid", summary(run))
	require.Equal(t, []string{"TOO_COMPLEX"}, errorCodes(account, run))
	require.Subset(t, apptest.As[[]object](account.Get("/scraper/" + id + "/get-sample-data"))[0], object{"name": "Pump", "price": 49.9})
}
