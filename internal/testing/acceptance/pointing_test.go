package acceptance

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"shelfmap/internal/testing/apptest"
)

func init() {
	for _, route := range []string{"GET /scrapers/:id/fields/copy", "POST /scrapers/:id/fields/pages", "POST /scrapers/:id/fields/rule", "POST /scrapers/:id/fields/remove"} {
		accessTable[route] = access{needs: member, id: "{scraper}"}
	}
	accessTable["POST "+api+"/scraper/:id/learn-rule"] = access{needs: fullKey, id: "{scraper}", body: `{"field":"name","examples":[{"url":"{lampPage}","value":"Lamp 1"}]}`}
	moreThings["lampPage"] = func(w *accessWorld) string {
		w.shop.Set("/lamp", lampPage(1, "2 kg", ""))
		return w.shop.URL + "/lamp"
	}
	notWholePages = append(notWholePages, "GET /scrapers/:id/fields/copy")
}

func lampPage(n int, weight, more string) string {
	return fmt.Sprintf(`<html lang="en"><body><nav><ul><li><a href="/">Home</a><li><a href="/lamps">Lamps</a></ul></nav>%s<main><h1>Lamp %d</h1><img src="/l.jpg" alt="A lamp">
		<p class="price"><del>€99.00</del> €%d0.00</p><button>Add to cart</button><table><tr><th>Height</th><td>40 cm</td></tr>%s</table></main>`,
		more, n, n, map[bool]string{true: "<tr><th>Weight</th><td>" + weight + "</td></tr>"}[weight != ""])
}

func TestANumberFieldIsLearntSortedAndNotToldAsAChange(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop := apptest.NewShop(t, "/1", lampPage(1, "10 kg", ""), "/2", lampPage(2, "9.5 kg", ""), "/3", lampPage(3, "", ""))
	id, admin := scraperWith(account, shop, "/1", "/2", "/3"), account.SignIn()
	learn := func(value string) apptest.Reply {
		return account.Call("POST", "/scraper/"+id+"/learn-rule", object{"field": "Weight", "type": "NUMBER", "examples": []object{{"url": shop.URL + "/1", "value": value}}})
	}
	require.Contains(t, learn("77").Body, "does not show")
	selector := learn("10 kg").Object()["selector"].(string)
	require.Contains(t, selector, "Weight")
	require.Equal(t, euro-page, account.Balance(), "a kept page is paid for once")
	require.Contains(t, admin.Post("/scrapers/"+id+"/fields/pages", "url", shop.URL+"/2", "price", "1").Text("#rule"), "has gone up")

	admin.Post("/scrapers/"+id+"/fields", "field", "Weight", "selector", selector)
	account.Run(id)
	admin.Post("/scrapers/" + id + "/fields/rule?" + url.Values{"name": {"weight"}, "type": {"NUMBER"}, "rule": {selector}}.Encode())
	saved := account.Get("/scraper/" + id).Object()
	delete(saved, "fieldTypes")
	require.Equal(t, object{"Weight": "NUMBER"}, account.Call("PUT", "/scraper", saved).Object()["fieldTypes"])
	saved["fieldTypes"] = object{"Weight": "DATE"}
	require.Equal(t, 400, account.Call("PUT", "/scraper", saved).Status)

	run := account.Run(id)
	require.Equal(t, 2, account.App.Count("SELECT count(DISTINCT field_rules) FROM run_rows"), "readings under different rules are not compared")
	sorted := admin.Get("/runs/" + run.ID + "/download?format=json&sort=Weight,asc").Body
	require.Regexp(t, `(?s)"Weight":9\.5,.*"Weight":10,.*"Weight":null,`, sorted)
	book, err := excelize.OpenReader(strings.NewReader(admin.Get("/runs/" + run.ID + "/download?format=xlsx&sort=Weight,asc").Body))
	require.NoError(t, err)
	sheet := book.GetSheetName(0)
	cells, err := book.SearchSheet(sheet, "9.5")
	require.NoError(t, err)
	require.Len(t, cells, 1)
	kind, err := book.GetCellType(sheet, cells[0])
	require.NoError(t, err)
	require.Contains(t, []excelize.CellType{excelize.CellTypeUnset, excelize.CellTypeNumber}, kind, "a cell with no type is a number")

	admin.Post("/scrapers/" + id + "/fields/remove?name=Weight")
	require.Empty(t, account.Get("/scraper/" + id).Object()["mapping"])
}

// pointAt clicks the part of the copy that has this text, with the real mouse.
func pointAt(b *apptest.Browser, text string) {
	b.Timeout(apptest.Patience).MustWait(`() => !!document.querySelector("iframe")?.style.height && !!document.querySelector("iframe").contentDocument.querySelector("h1")`)
	at := b.MustEval(`text => {
		const frame = document.querySelector("iframe"), outer = frame.getBoundingClientRect();
		const inner = [...frame.contentDocument.querySelectorAll("[data-n]")].findLast(e => e.textContent === text).getBoundingClientRect();
		return [outer.left + inner.left + 8, outer.top + inner.top + inner.height / 2];
	}`, text).Arr()
	b.Mouse.MustMoveTo(at[0].Num(), at[1].Num()).MustClick(proto.InputMouseButtonLeft)
}

func TestBrowserPointsAtAFieldOnAnInertPage(t *testing.T) {
	t.Parallel()
	var hits atomic.Int32
	listener := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { hits.Add(1) }))
	t.Cleanup(listener.Close)
	hostile := strings.ReplaceAll(`<script>fetch("@/script"); top.document.title = "taken"</script><script src="@/js"></script><link rel="stylesheet" href="@/css">
		<link rel="prefetch" href="@/prefetch"><link rel="preconnect" href="@"><style>@import "@/import"; @font-face { font-family: x; src: url(@/font) }</style>
		<div style="background: url(@/style)" onmouseover="fetch('@/event')"><a href="@/link" ping="@/ping" target="_top">Offers</a></div><img src="@/img" onerror="fetch('@/error')">
		<svg><image href="@/svg"/></svg><iframe src="@/frame"></iframe><object data="@/object"></object><video poster="@/poster"></video><form action="@/form"><button>Go</button></form>
		<noscript><p title="</noscript><img src=@/mutated>"></p></noscript><table background="@/table"><td colspan='"><img src=@/span>'>&lt;img src=@/text&gt;</table>
		<meta http-equiv="refresh" content="99;url=@/refresh">`, "@/", listener.URL+"/")
	account := apptest.Start(t).Account("1")
	shop := apptest.NewShop(t, "/1", lampPage(1, "2 kg", hostile), "/2", lampPage(2, "", `<p class="mass">3.5 kg</p>`), "/3", lampPage(3, "12 kg", ""))
	id := scraperWith(account, shop, "/1", "/2", "/3")
	account.Run(id)
	b := apptest.NewBrowser(t)
	admin := account.SignIn()
	b.SignInAs(admin)
	b.Open(account.App.URL + "/scrapers/" + id + "/results")
	b.Click("This is wrong: Lamp 1")
	b.See("Point at a value")
	require.Equal(t, euro-3*page, account.Balance())
	b.Control("Address of the page").MustType(input.Enter)
	b.See("A plain copy")
	b.Click("New field")
	b.Fill("Column heading", "Weight")
	b.MustElement("#new-type-NUMBER").MustClick()
	b.Click("Point at it")
	b.See("Nothing is chosen yet")
	pointAt(b, "Offers")
	b.See("does not hold a number")
	pointAt(b, "2 kg")
	b.See("Lamp 1 2 You chose")
	copyAddress := b.MustElement("iframe").MustProperty("src").Str()
	b.MustElementR("button", "Try on 2 more pages").MustClick()
	b.See("finds a value on 2 of 3 pages")
	b.See("Lamp 3 12")
	b.Check("pointing")

	b.Click("Lamp 2")
	b.See(shop.URL + "/2")
	b.Timeout(apptest.Patience).MustWait(`() => !!document.querySelector("iframe").contentDocument.querySelector("h1")`)
	b.MustElement("[data-pointing]").MustFocus()
	b.Keyboard.MustType(input.ArrowUp, input.Enter)
	b.See("Lamp 2 3.5 You chose")
	b.See("finds a value on 3 of 3 pages")
	b.Click("Save rule")
	b.See("Saved rule")
	b.See("Lamp 1 2 You chose")
	b.Click("Name")
	b.See("Shelfmap finds this by itself")
	b.Fill("Or type the value that you see", "lamp 2")
	b.Click("Find it")
	b.See("Lamp 2 Lamp 2 You chose")
	require.Equal(t, euro-6*page, account.Balance())

	b.Open(copyAddress)
	require.Equal(t, "data-n,class", b.MustEval(`() => [...new Set([...document.body.querySelectorAll("*")].flatMap(e => e.getAttributeNames()))].sort().reverse().join()`).Str())
	require.Contains(t, admin.Get(strings.TrimPrefix(copyAddress, account.App.URL)).Header.Get("Content-Security-Policy"), "sandbox allow-same-origin; default-src 'none'")
	require.Zero(t, hits.Load())
	require.Zero(t, shop.Hits("/l.jpg"))
}
