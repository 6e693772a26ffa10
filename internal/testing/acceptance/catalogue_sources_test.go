package acceptance

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"shelfmap/handlers/wire"
	"shelfmap/internal/testing/apptest"
	"shelfmap/internal/testing/pgtest"
)

func init() {
	for _, route := range []string{"GET /catalogue", "GET /catalogue/sheet", "POST /catalogue/sheet", "POST /catalogue/sheet/confirm", "POST /catalogue/remove", "POST /catalogue/shop", "POST /catalogue/sample"} {
		accessTable[route] = access{needs: member}
	}
	accessTable["POST "+api+"/catalogue/sheet"] = access{needs: fullKey, body: `{"text":"SKU,Name\n1,Mug"}`}
	accessTable["PUT "+api+"/catalogue/shop"] = access{needs: fullKey, body: `{}`}
}

// settledProducts gives each as sku|name|price|cost.
func settledProducts(account *apptest.Account) (lines []string) {
	apptest.Eventually(account.App.T, "the catalogue", func() bool { return account.Get("/catalogue").Object()["matching"] == false })
	for _, p := range apptest.As[wire.Page[apptest.Object]](account.Get("/catalogue/products")).Content {
		lines = append(lines, strings.ReplaceAll(fmt.Sprint(p["sku"], "|", p["name"], "|", p["price"], "|", p["cost"]), "<nil>", ""))
	}
	return lines
}

func confirmSheet(visitor *apptest.Visitor, preview apptest.Reply, remove string) apptest.Reply {
	value := func(name string) string { return preview.Find("input[name="+name+"]").AttrOr("value", "") }
	return visitor.Post("/catalogue/sheet/confirm", "choices", value("choices"), "fingerprint", value("fingerprint"), "removeMissing", remove)
}

func TestConfirmDoesWhatTheSheetsPreviewShowed(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("0")
	visitor := account.SignIn()
	account.Call("PUT", "/catalogue", `{"products":[{"sku":"A","name":"Mug","price":5,"cost":2},{"sku":"B","name":"Jug"},{"sku":"C","name":"Pot"}]}`)

	preview := visitor.Post("/catalogue/sheet", "cells", "SKU;Name;Preis;EAN\nA;Mug;6,50;4,00638E+12\nA;Again;1\nC;;3\n;Nameless;4\nD;Pan;1.299")
	for _, text := range []string{"Price: 5.00 → 6.50", "same SKU as row 2", "It has no name", "It has no SKU", "has lost digits", "remove the 1 missing"} {
		require.Contains(t, preview.Text("main"), text)
	}
	require.Contains(t, app.Account("0").SignIn().Get(preview.Path).Text("main"), "That preview is over", "it is not another account's")

	account.Call("PUT", "/catalogue", `{"products":[{"sku":"E","name":"Lid"}]}`)
	preview = confirmSheet(visitor, preview, "yes")
	require.Contains(t, preview.Text("body"), "have changed since this preview")
	require.Contains(t, confirmSheet(visitor, preview, "yes").Text("body"), "Added 1 product and changed 1. Removed 2.")
	require.Equal(t, []string{"A|Mug|6.5|2", "C|Pot||", "D|Pan|1299|"}, settledProducts(account))
	same := visitor.Post("/catalogue/sheet", "cells", "SKU;Name\nA;Mug")
	require.Contains(t, confirmSheet(visitor, same, "").Text("body"), "No product was added or changed. Your prices are in EUR.")

	costs := apptest.Object{"text": "SKU,Cost\nD,900", "confirm": true, "removeMissing": true}
	require.Equal(t, 400, account.Call("POST", "/catalogue/sheet", costs).Status, "removing needs a preview")
	costs["removeMissing"] = false
	require.EqualValues(t, 2, account.Call("POST", "/catalogue/sheet", costs).Object()["missing"])
	require.Equal(t, []string{"A|Mug|6.5|2", "C|Pot||", "D|Pan|1299|900"}, settledProducts(account))
}

func TestMyShopsOffersAreTheProducts(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	mine := newRival(account, "Mine", "kettle", "10,EUR,InStock", "toaster", "20,EUR,InStock")
	require.Equal(t, 400, app.Account("0").Call("PUT", "/catalogue/shop", apptest.Object{"scraperId": mine.id}).Status)
	account.Call("PUT", "/catalogue/shop", apptest.Object{"scraperId": mine.id})
	require.Len(t, settledProducts(account), 2)
	skuOf := func(name string) string {
		return account.Get("/catalogue/products?search=" + name).Column("sku")[0].(string)
	}
	kettle, toaster := skuOf("kettle"), skuOf("toaster")

	account.Call("PUT", "/catalogue", apptest.Object{"products": []apptest.Object{{"sku": kettle, "price": 99, "cost": 4}}})
	mine.Set("/toaster", offer("Moss toaster", "20,USD,InStock"))
	mine.sells("kettle", "11,EUR,InStock")
	want := []string{kettle + "|Moss kettle|11|4", toaster + "|Moss toaster||"}
	require.ElementsMatch(t, want, settledProducts(account))
	require.Contains(t, account.SignIn().Get("/catalogue").Text("main"), "No price for 1 product")
	require.EqualValues(t, 0, account.Call("DELETE", "/catalogue/products", `{"all":true}`).Object()["removed"])

	account.Call("DELETE", "/scraper/"+mine.id, nil)
	require.ElementsMatch(t, want, settledProducts(account))
	require.EqualValues(t, 2, account.Call("DELETE", "/catalogue/products", `{"all":true}`).Object()["removed"])
}

func TestBackupAndDeletionCoverTheCatalogue(t *testing.T) {
	t.Parallel()
	url := apptest.Migrated(t)
	app := apptest.StartOn(t, url, clockwork.NewRealClock(), "--allow-network=127.0.0.1/32")
	account := app.Account("1")
	newRival(account, "Rival", "kettle", "10,EUR,InStock")
	addProducts(account, "kettle", "12")
	awaitStandings(account)
	boss := account.SignIn()
	boss.Post("/catalogue/sheet", "cells", "SKU,Name\n1,Mug")

	program, file, restored := thisProgram(t), filepath.Join(t.TempDir(), "all.dump"), pgtest.Empty(t)
	program.succeeds("backup", file, "--database-url="+url)
	program.succeeds("restore", file, "--database-url="+restored)
	contents := databaseContents(t, openDatabase(t, restored))
	require.Contains(t, deleteAccountAs(boss, apptest.Password, "delete").Text("body"), "The account is deleted.")
	for _, table := range []string{"catalogues", "catalogue_products", "catalogue_uploads", "matches", "standings", "own_prices", "price_indexes"} {
		require.NotEmpty(t, contents[table], table)
		require.Zero(t, app.Count("SELECT count(*) FROM "+table), table)
	}
}

func TestTheSampleIsReadOnceAndASheetIsCorrectedInTheBrowser(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, "--demo")
	account := app.Account("1")
	visitor, b := account.SignIn(), apptest.NewBrowser(t)
	b.SignInAs(visitor)
	b.Open(app.URL + "/scrapers")
	b.Check("sample-scrapers")
	b.Open(app.URL + "/catalogue")
	b.Check("products-empty")
	b.Open(app.URL + "/comparison")
	b.Check("sample-offer")
	offer, before := visitor.Get("/comparison").Find(`form[action="/catalogue/sample"]`), account.Balance()
	quoted := offer.Find("input[name=quoted]").AttrOr("value", "")
	b.Click(strings.TrimSpace(offer.Find("button").Text()))
	b.See("Reading 3 sample rivals")
	require.Contains(t, visitor.Post("/catalogue/sample", "quoted", quoted).Text("body"), "set up already")
	apptest.Eventually(t, "the runs", func() bool { return app.Count("SELECT count(*) FROM runs WHERE compared_at IS NOT NULL") == 3 })
	require.Len(t, settledProducts(account), 12)
	require.Equal(t, quoted, fmt.Sprint(before-account.Balance()))
	for _, filter := range []string{"UNDERCUT", "CHEAPEST", "FAR_CHEAPEST", "RIVALS_SOLD_OUT"} {
		require.NotEmpty(t, standings(account, "filter="+filter), filter)
	}
	assert.NotZero(t, app.Count("SELECT count(*) FROM matches WHERE state = 'SUGGESTED'"))
	b.Open(app.URL + "/comparison")
	b.Check("sample-comparison")
	require.Equal(t, 6, app.Count("SELECT count(*) FROM current_offers WHERE variant <> ''"))

	b.Open(app.URL + "/catalogue/sheet")
	b.Fill("Or paste cells", "SKU;Name;Preis;EAN\nSAMPLE-101;Casserole;1.299;4,00638E+12\nN;New mug;5\nN;Again;6")
	b.Click("Preview")
	b.See("could have thousands or decimals")
	b.Check("sheet-preview")
	b.MustElement("select[name=decimalMark]").MustSelect("Comma")
	b.See("Price: 89.90 → 1299.00")
	b.Click("Confirm")
	b.See("Added 1 product and changed 1.")
	b.Check("products")
}
