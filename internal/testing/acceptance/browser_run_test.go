package acceptance

import (
	"bytes"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"shelfmap/internal/testing/apptest"
)

func TestBrowserFromAnAddressToASpreadsheet(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop, url := apptest.SampleShop(t)
	b := apptest.NewBrowser(t)
	b.SignInAs(app.Account("1").SignIn())
	b.Open(app.URL)
	b.Fill("Shop address", strings.TrimPrefix(url, "http://"))
	b.Click("Create scraper")
	b.Click("Read the shop's sitemap")
	b.See("314 addresses match")
	b.MustElement("[data-ticked-label]").MustClick()
	b.See("314 links added")

	b.Click("Run")
	b.See("Links 314 Costs at most €0.0314 Balance €0.9993")
	b.Check("run-dialog")
	b.Click("Try 3 links")
	b.See("Every link was read, giving 3 products.")
	b.Click("Run")
	b.Click("Run all")
	b.See("The run found 300 products, and 14 links gave none.")
	b.Click("See the results")
	b.See("1–20 of 300")

	book, err := excelize.OpenReader(bytes.NewReader(b.Download("Download for Excel")))
	require.NoError(t, err)
	rows, err := book.GetRows(book.GetSheetName(0), excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	require.Len(t, rows, 301)
	require.Equal(t, []string{"Name", "Price", "Old price"}, rows[0][:3])
	exact := func(price string) string {
		if price == "" {
			return ""
		}
		return decimal.RequireFromString(price).String()
	}
	for i, product := range shop.Products() {
		stock := map[bool]string{true: "InStock", false: "OutOfStock"}[product.InStock]
		require.Equal(t, []string{
			product.Name, exact(product.Price), exact(product.OldPrice), "", "EUR", stock, product.Brand, product.SKU, product.GTIN, url + product.Picture(), url + product.Path,
		}, rows[i+1][:11])
	}

	b.Click("Fields")
	b.Click("Advanced: all selectors")
	b.Click("Load page")
	b.See("Name " + shop.Products()[0].Name + " JSON-LD")
	b.Fill("Field", "heading")
	b.Fill("CSS selector", "h1")
	b.See("heading " + shop.Products()[0].Name + " CSS")
	b.Check("fields")
	save := b.Control("Save fields")
	placeOfSave := func() int { return save.MustEval("() => this.getBoundingClientRect().top").Int() }
	b.Control("CSS selector").MustSelectAllText()
	b.MustEval("() => scrollTo(0, document.body.scrollHeight)")
	before := placeOfSave()
	b.MustInsertText("h1[")
	b.See("This is not a CSS selector")
	require.Equal(t, before, placeOfSave(), "a shorter preview must not move the form under the pointer")
	b.Click("Save fields")
	b.See("Not saved. “heading”")
	require.Equal(t, euro-(7+3+314+1)*page, app.Count("SELECT balance FROM wallets"))
	b.Click("Runs and errors")
	b.See("Not tried")
	b.Click("Scrapers")
	b.See("Some failed")
}

func TestBrowserTakesLinksFromACategoryWhenThereIsNoSitemap(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	card := func(n string) string {
		return `<li class="card"><a href="/p/` + n + `"><img src="/` + n + `.jpg">Lamp ` + n + `</a><span class="price">€` + n + `0.00</span></li>`
	}
	shop := apptest.NewShop(t,
		"/lamps", "<html><main><ul>"+card("1")+card("2")+card("3")+`</ul><a rel="next" href="/lamps/2">Next</a></main>`,
		"/lamps/2", "<html><main><ul>"+card("3")+card("4")+card("5")+`</ul><a rel="next" href="/lamps">Next</a></main>`)
	release := shop.Hold("/lamps/2")
	account := app.Account("1")
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/scrapers/" + account.Scraper(shop.URL) + "/links")
	b.Click("Read the shop's sitemap")
	b.See("This shop has no sitemap")
	b.Check("no-sitemap")
	b.Click("Take links from a category")
	b.Fill("Category address", shop.URL+"/lamps")
	b.Click("Collect links")
	b.See("Links tried 1 of 2")
	release()
	b.See("giving 5 products")
	b.Check("categories")
	b.Click("Add 5 links")
	b.See("5 links added")
	require.Equal(t, euro-2*page, account.Balance())
}
