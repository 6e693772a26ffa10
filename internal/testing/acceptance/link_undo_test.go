package acceptance

import (
	"net/http"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

// submitShown sends a form as a page drew it, however old that page is. Changes come as name, value.
func submitShown(t *testing.T, visitor *apptest.Visitor, form *goquery.Selection, changes ...string) apptest.Reply {
	t.Helper()
	require.Equal(t, 1, form.Length())
	values := map[string]string{}
	for _, field := range form.Find("input[name]:not([type=checkbox]), input[checked], textarea, select").EachIter() {
		value := field.AttrOr("value", field.Text())
		if field.Is("select") {
			value = field.Find("option[selected]").AttrOr("value", field.Find("option").AttrOr("value", ""))
		}
		values[field.AttrOr("name", "")] = value
	}
	for i := 0; i < len(changes); i += 2 {
		values[changes[i]] = changes[i+1]
	}
	var fields []string
	for name, value := range values {
		fields = append(fields, name, value)
	}
	return visitor.Post(form.AttrOr("action", ""), fields...)
}

func TestUndoTakesBackOnlyTheChangeOnScreen(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), apptest.NewShop(t, "/sitemap.xml", apptest.URLSet("/a", "/b", "/c", "/d"))
	account := app.Account("1")
	id, admin := account.Scraper(shop.URL), account.SignIn()
	path := "/scrapers/" + id
	account.Harvest(id, "")
	account.Call(http.MethodPost, "/scraper/"+id+"/site/links", apptest.Object{"links": shop.URLs("/a", "/b", "/c")})

	admin.Post(path+"/links/remove", "url", shop.URL+"/a")
	older := admin.Get(path + "/links")
	newer := admin.Post(path+"/links/remove", "url", shop.URL+"/b")
	require.Contains(t, submitShown(t, admin, older.Find("main form[action$=restore]")).Text("#toasts"), "Nothing was changed")
	require.Equal(t, shop.URLs("/c"), account.Links(id))

	app.Exec("UPDATE links SET state = 'GONE'")
	added := admin.Post(path+"/sitemaps/add", "url", shop.URL+"/c", "url", shop.URL+"/d")
	require.Contains(t, added.Text("#toasts"), "2 links added")
	admin.Post(path+"/sitemaps/add", "url", shop.URL+"/a")
	require.Contains(t, submitShown(t, admin, added.Find("#toasts form")).Text("#toasts"), "Took 2 links off again. The list has 1 link.")
	require.Contains(t, submitShown(t, admin, added.Find("#toasts form")).Text("#toasts"), "nothing to undo")

	submitShown(t, admin, newer.Find("#toasts form"))
	require.Equal(t, shop.URLs("/b", "/a"), account.Links(id), "adds leave the last removal restorable")
	require.Zero(t, admin.Post(path+"/sitemaps/add", "url", shop.URL+"/a").Find("#toasts form").Length(), "nothing added, nothing to undo")
}
