package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"shelfmap/handlers/wire"
	"shelfmap/internal/testing/apptest"
)

func init() {
	for _, route := range []string{"GET /comparison", "GET /comparison/download", "GET /comparison/settings", "POST /comparison/settings"} {
		accessTable[route] = access{needs: member}
	}
	for _, route := range []string{"comparison", "comparison/download", "comparison/summary", "settings"} {
		accessTable["GET "+api+"/catalogue/"+route] = access{needs: readKey}
	}
	accessTable["GET /comparison/product"] = access{needs: member, body: "sku={sku}"}
	accessTable["GET "+api+"/catalogue/comparison/history"] = access{needs: readKey, body: "sku={sku}"}
	accessTable["PUT "+api+"/catalogue/settings"] = access{needs: fullKey, body: `{"shops":{"{scraper}":{}}}`}
	moreThings["sku"] = func(w *accessWorld) string { return addProducts(w.owner, "kettle", "1") }
}

// wares have a GTIN each, so that they match for sure.
var wares = map[string]string{"kettle": "4006381333931", "toaster": "5901234123457", "blender": "4012345678901", "grinder": "9780201379624"}

// addProducts takes ware, price. Each is its own SKU, and costs 50. It returns the last.
func addProducts(account *apptest.Account, pairs ...string) (sku string) {
	var products []object
	for i := 0; i < len(pairs); i += 2 {
		sku = pairs[i]
		products = append(products, object{"sku": sku, "name": "Moss " + sku, "brand": "Moss", "gtin": wares[sku], "price": json.Number(pairs[i+1]), "cost": 50})
	}
	account.Call("PUT", "/catalogue", object{"products": products}).Object()
	return sku
}

func awaitStandings(account *apptest.Account) {
	apptest.Eventually(account.App.T, "the standings", func() bool {
		if clock, fake := account.App.Clock.(interface{ Advance(time.Duration) }); fake {
			clock.Advance(time.Second)
		}
		return account.Get("/catalogue").Object()["matching"] == false
	})
}

type rival struct {
	*apptest.Shop
	account *apptest.Account
	id      string
}

// newRival takes ware, terms, and reads them once.
func newRival(account *apptest.Account, name string, pairs ...string) rival {
	r := rival{Shop: apptest.NewShop(account.App.T), account: account}
	var paths []string
	for i := 0; i < len(pairs); i += 2 {
		paths = append(paths, "/"+pairs[i])
	}
	r.id = scraperWith(account, r.Shop, paths...)
	account.App.Exec("UPDATE scrapers SET name = ? WHERE id = ?", name, r.id)
	r.sells(pairs...)
	return r
}

func (r rival) sells(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		r.Set("/"+pairs[i], strings.Replace(offer("Moss "+pairs[i], pairs[i+1]), `"offers"`, `"gtin":"`+wares[pairs[i]]+`","offers"`, 1))
	}
	comparedRun(r.account, r.id)
}

func standings(account *apptest.Account, query string) (lines []string) {
	for _, row := range apptest.As[wire.Page[wire.ComparedProduct]](account.Reader.Get("/catalogue/comparison?" + query)).Content {
		line := row.SKU + " " + string(row.Verdict)
		if row.Rank != nil {
			line += fmt.Sprint(" ", *row.Price, "/", *row.LowestPrice, " #", *row.Rank)
		}
		lines = append(lines, line)
	}
	return lines
}

const bankRates = `<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
	<Cube><Cube time='2031-03-03'><Cube currency='USD' rate='1.25'/></Cube></Cube></gesmes:Envelope>`

func TestTheComparison(t *testing.T) {
	t.Parallel()
	bank := apptest.NewShop(t, "/rates.xml", bankRates)
	app := apptest.Start(t, "--exchange-rates-url="+bank.URL+"/rates.xml")
	account := app.Account("1")
	admin := account.SignIn()
	addProducts(account, "kettle", "100", "toaster", "80", "blender", "60", "grinder", "70")
	north := newRival(account, "North", "kettle", "105,EUR,InStock", "toaster", "100,EUR,InStock", "blender", "10,EUR,SoldOut")
	awaitStandings(account)
	require.Zero(t, bank.Hits(""), "no rate is needed yet")
	west := newRival(account, "=West", "kettle", "120,USD,InStock", "grinder", "900,RSD,InStock")
	north.sells("kettle", "99,EUR,InStock")
	awaitStandings(account)
	require.Equal(t, []string{"blender RIVALS_SOLD_OUT", "grinder UNRANKED", "kettle UNDERCUT 100/96 #3", "toaster FAR_CHEAPEST 80/100 #1"}, standings(account, ""))
	require.Equal(t, []string{"kettle UNDERCUT 100/96 #3"}, standings(account, "filter=undercut&brand=MOSS"))
	require.Equal(t, []string{"kettle UNDERCUT 100/96 #3"}, standings(account, "filter=moved&search=kett"))
	require.Subset(t, account.Get("/catalogue/comparison/summary").Object(), object{"won": 1.0, "lost": 1.0, "rivalsSoldOut": 1.0})
	indexes := apptest.As[wire.ComparisonSummary](account.Get("/catalogue/comparison/summary")).Indexes
	require.Equal(t, []any{"North", "111.2"}, []any{indexes[1].Shop, indexes[1].Days[0].Value.String()}, "the geometric mean of 99/100 and 100/80")
	file := account.Reader.Get("/catalogue/comparison/download?format=csv&filter=UNDERCUT")
	require.Equal(t, admin.Get("/comparison/download?format=csv&filter=UNDERCUT").Body, file.Body)
	require.Contains(t, file.Header.Get("Content-Type"), "text/csv")
	account.Get("/catalogue/comparison/download?format=pdf").Refused(400, "INVALID_REQUEST")
	account.Get("/catalogue/comparison?basis=GROSS").Refused(400, "INVALID_REQUEST")
	require.Empty(t, standings(app.Account("1"), ""))
	require.Equal(t, "/comparison", admin.Get("/").Path)

	app.Exec("INSERT INTO price_indexes SELECT scraper_id, basis, day - back, value + back * 2, products FROM price_indexes, generate_series(1, 3) back")
	b := apptest.NewBrowser(t)
	b.SignInAs(admin)
	b.Open(app.URL + "/comparison")
	b.See("1 USD = 0.8 EUR, the European Central Bank's rate of")
	b.See("Down 5.71% from 105.00 EUR")
	b.Check("comparison")
	book, err := excelize.OpenReader(bytes.NewReader(b.Download("Download for Excel")))
	require.NoError(t, err)
	rows, err := book.GetRows(book.GetSheetName(0), excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	require.Equal(t, []string{"kettle", "Moss kettle", "Moss", wares["kettle"], "EUR", "100", "96", "=West", "4.17", "3", "3", "50", "50", "96"}, rows[1][:14])
	require.Equal(t, "120.00 USD at 0.8, the rate of 2031-03-03", rows[1][14])
	require.Contains(t, admin.Get("/comparison/download?format=csv").Body, ",'=West: price,")
	b.Click("Moss kettle")
	b.See("Prices over time")
	b.Check("comparison-product")

	b.Open(app.URL + "/comparison/settings")
	b.Fill("1 RSD in EUR", "0,1")
	b.Fill("VAT, in percent", "many")
	b.Click("Save")
	b.See("Type a number")
	b.Check("comparison-settings")
	b.Fill("VAT, in percent", "25 %")
	b.Click("Save")
	b.See("your own rate of")
	account.Call("PUT", "/catalogue/settings", object{"shops": object{west.id: object{"vatRate": 0, "deliveryFee": json.Number("20.000")}}}).Object()
	awaitStandings(account)
	require.Equal(t, []string{"kettle UNDERCUT 80/79.2 #2", "toaster FAR_CHEAPEST 64/80 #1", "grinder FAR_CHEAPEST 56/90 #1"}, standings(account, "basis=NET&sort=gap")[:3])
	require.Equal(t, []string{"kettle UNDERCUT 100/99 #2"}, standings(account, "basis=DELIVERED&filter=UNDERCUT"))
	require.Equal(t, 1, bank.Hits(""))

	app.Exec("UPDATE runs SET compared_at = NULL WHERE scraper_id = ?", north.id)
	account.Call("DELETE", "/scraper/"+north.id, nil).Object()
	awaitStandings(account)
	require.Equal(t, []string{"blender UNRANKED", "toaster UNRANKED"}, standings(account, "filter=UNRANKED"))
}

func TestMyShopsVariantsKeepTheirSKUs(t *testing.T) {
	t.Parallel()
	shop, account := apptest.NewShop(t), apptest.Start(t).Account("1")
	id := scraperWith(account, shop, "/boot")
	skusAfter := func(sizes ...string) []any {
		shop.Set("/boot", regexp.MustCompile(`boot-\d+`).ReplaceAllString(sized("boot", sizes...), "B"))
		comparedRun(account, id)
		awaitStandings(account)
		return account.Get("/catalogue/comparison").Column("sku")
	}
	account.App.Exec("INSERT INTO catalogues (account_id, own_scraper_id) VALUES (?, ?)", account.AccountID, id)
	require.Equal(t, []any{"B / 41", "B / 42"}, skusAfter("41 10 InStock", "42 20 InStock"))
	require.Equal(t, []any{"B / 42"}, skusAfter("42 20 InStock"))

	admin := account.SignIn()
	require.NotContains(t, admin.Get("/comparison").Text("main"), "over a week old")
	account.App.Exec("UPDATE runs SET finished_at = finished_at - interval '8 days'")
	require.Contains(t, admin.Get("/comparison").Text("main"), "Your own prices are over a week old. Your shop was last read on ")
}

func TestTheMorningMailAndPricesThatGrowOld(t *testing.T) {
	t.Parallel()
	box, clock := apptest.NewMailbox(t).Start(), eveningClock()
	app := apptest.StartAt(t, clock, box.Flags()...)
	account := app.Account("1")
	admin := account.SignIn()
	addProducts(account, "kettle", "100", "toaster", "80", "blender", "60")
	north := newRival(account, "North", "kettle", "105,EUR,InStock", "toaster", "100,EUR,InStock", "blender", "70,EUR,InStock")
	account.Call("PUT", "/catalogue/settings", object{"morningMail": []string{account.Email}}).Object()
	awaitStandings(account)
	days := func(n int) (mails int) {
		clock.Advance(time.Duration(n) * 24 * time.Hour)
		apptest.Eventually(t, "the morning", func() bool {
			clock.Advance(time.Second)
			return app.Count("SELECT count(*) FROM catalogues WHERE morning_at > ? AND due_at > ? AND queued_at IS NULL", clock.Now(), clock.Now()) == 1
		})
		return app.Count("SELECT count(*) FROM river_job WHERE kind = 'mail' AND state <> 'completed'") + box.Count()
	}
	require.Zero(t, days(1), "nothing to say")
	north.sells("kettle", "95,EUR,InStock", "toaster", "110,EUR,InStock", "blender", "70,EUR,OutOfStock")
	awaitStandings(account)
	days(1)
	for _, line := range []string{"Undercut you (1)", "Moss kettle at North: 95.00 EUR, against your 100.00 EUR", "Moss toaster at North: 100.00 EUR to 110.00 EUR", "Sold out (1)"} {
		require.Contains(t, box.Await(account.Email).Text, line)
	}
	require.Len(t, standings(account, "filter=UNDERCUT"), 1)
	north.sells("blender", "70,EUR,BackOrder")
	awaitStandings(account)
	require.Equal(t, 1, days(7), "nothing is told twice")
	require.Len(t, standings(account, "filter=UNRANKED"), 3)
	require.Contains(t, account.Get("/catalogue/comparison").Body, `"notCounted":"OLD"`)
	require.Equal(t, "North–", strings.Join(strings.Fields(admin.Get("/comparison").Text("#overview li:last-child")), ""), "its price index has ended")

	account.Call("PUT", "/catalogue/settings", object{"own": object{"vatRate": 25}, "shops": object{north.id: object{"withoutVat": true}}}).Object()
	north.sells("kettle", "90,EUR,InStock", "toaster", "63,EUR,InStock")
	app.Exec("UPDATE scrapers SET health = 'BROKEN', health_message = 'No prices.'")
	awaitStandings(account)
	days(1)
	apptest.Eventually(t, "the second mail", func() bool { return box.Count() == 2 })
	for _, line := range []string{"Undercut you without VAT (1)", "Moss toaster at North: 63.00 EUR, against your 64.00 EUR", "Broken shops (1)\r\n- North: No prices."} {
		require.Contains(t, box.Await(account.Email).Text, line)
	}
}
