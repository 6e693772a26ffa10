package acceptance

import (
	"bytes"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func init() {
	for _, route := range []string{
		"GET /scrapers/:id/links/import", "POST /scrapers/:id/links/import", "POST /scrapers/:id/links/import/confirm", "GET /scrapers/:id/links/download",
	} {
		accessTable[route] = access{needs: member, id: "{scraper}"}
	}
}

func uploadLinks(t *testing.T, visitor *apptest.Visitor, scraper, name, content string) apptest.Reply {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField("_csrf", visitor.Token()))
	file, err := form.CreateFormFile("file", name)
	require.NoError(t, err)
	_, err = file.Write([]byte(content))
	require.NoError(t, err)
	require.NoError(t, form.Close())
	return visitor.PostRaw("/scrapers/"+scraper+"/links/import", body.String(), "Content-Type", form.FormDataContentType())
}

func confirmLinks(visitor *apptest.Visitor, scraper string, preview apptest.Reply) apptest.Reply {
	return visitor.Post("/scrapers/"+scraper+"/links/import/confirm", "import", preview.Find("[name=import]").AttrOr("value", ""))
}

func TestADownloadedListImportsToTheSameList(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	visitor, original := account.SignIn(), account.Scraper("shop.example")
	confirmLinks(visitor, original, uploadLinks(t, visitor, original, "a.txt",
		"URL\tTitle\nshop.example/a,1\t=Mug; \"blue\"\nshop.example/b;-c?d=1,2\t\nshop.example/é f\tCafé\nshop.example/g,\t\nshop.example/h'\t"))
	require.Len(t, account.Links(original), 5)
	download := func(scraper, query string) string {
		return visitor.Get("/scrapers/" + scraper + "/links/download?" + query).Body
	}
	for _, format := range []string{"txt", "csv", "xlsx"} {
		twin := account.Scraper("shop.example")
		confirmLinks(visitor, twin, uploadLinks(t, visitor, twin, "links."+format, download(original, "format="+format)))
		require.Equal(t, account.Links(original), account.Links(twin), format)
		require.Equal(t, download(original, "format="+format), download(twin, "format="+format), format)
	}
	require.Equal(t, "https://shop.example/a,1\n", download(original, "format=txt&search=mug"))
}

func TestOnlyTheLatestPreviewIsAddedAndOnlyOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	visitor, scraper := account.SignIn(), account.Scraper("shop.example")
	older, newer := uploadLinks(t, visitor, scraper, "a.txt", "shop.example/a"), uploadLinks(t, visitor, scraper, "b.txt", "shop.example/b")
	require.Empty(t, account.Links(scraper))
	require.Contains(t, confirmLinks(visitor, scraper, older).Text("main"), "replaced by a newer one")
	elsewhere := &apptest.Visitor{App: app.Another(), HTTP: visitor.HTTP}
	require.Equal(t, 200, confirmLinks(elsewhere, scraper, newer).Status)
	require.Equal(t, 422, confirmLinks(visitor, scraper, newer).Status)
	require.Equal(t, []any{"https://shop.example/b"}, account.Links(scraper))

	stale := uploadLinks(t, visitor, scraper, "c.txt", "shop.example/c")
	app.Exec("UPDATE link_imports SET created_at = created_at - interval '25 hours'")
	require.Equal(t, 422, confirmLinks(visitor, scraper, stale).Status)
	visitor.Post("/scrapers/" + scraper + "/delete")
	require.Zero(t, app.Count("SELECT count(*) FROM link_imports"))
}

func TestBrowserPastesAndUploadsLinks(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	scraper := account.Scraper("shop.example")
	form := app.URL + "/scrapers/" + scraper + "/links/import"
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(form)
	b.Click("Preview")
	b.See("Paste some links, or choose a file.")
	b.Check("import")
	b.Fill("Paste links", "shop.example/mug")
	b.Click("Preview")
	b.Click("Add 1 link")
	b.See("Added 1 link.")

	file := filepath.Join(t.TempDir(), "links.csv")
	rows := "Name;URL\nMug;shop.example/mug\nCup;shop.example/cup\nCup;shop.example/cup\nJug;other.example/jug\nBowl;\n"
	require.NoError(t, os.WriteFile(file, []byte(rows), 0o600))
	b.Open(form)
	b.Control("Or upload a file").MustSetFiles(file)
	b.Click("Preview")
	b.See("Will be added 1 Already listed 1 Repeated 1 Cannot be used 2")
	b.See("5 https://other.example/jug It is on another shop")
	b.Check("import-preview")
	b.Click("Add 1 link")
	b.See("The list has 2 links.")
	require.Equal(t, []any{"https://shop.example/mug", "https://shop.example/cup"}, account.Links(scraper))
}

func TestAPageIsListedOnceHoweverItIsSpelled(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	visitor, scraper := account.SignIn(), account.Scraper("shop.example")
	first := uploadLinks(t, visitor, scraper, "a.txt", "http://shop.example/a\nhttps://shop.example/a\nshop.example/b?utm_source=mail\nshop.example/c?size=1")
	require.Equal(t, "Will be added 3 Already listed 0 Repeated 1 Cannot be used 0", spaced(first, "#import-counts"))
	confirmLinks(visitor, scraper, first)
	second := uploadLinks(t, visitor, scraper, "b.txt", "shop.example/a?utm_medium=cpc&gclid=1\nshop.example/b\nshop.example/c?size=2")
	require.Equal(t, "Will be added 1 Already listed 2 Repeated 0 Cannot be used 0", spaced(second, "#import-counts"))
	confirmLinks(visitor, scraper, second)
	require.Equal(t, []any{
		"http://shop.example/a", "https://shop.example/b?utm_source=mail", "https://shop.example/c?size=1", "https://shop.example/c?size=2",
	}, account.Links(scraper))
}

func spaced(page apptest.Reply, selector string) string {
	return strings.Join(page.Find(selector+" *:not(:has(*))").Map(func(_ int, part *goquery.Selection) string { return part.Text() }), " ")
}

func TestAReplaceDoesWhatItsButtonSaidOrNothing(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	visitor, scraper := account.SignIn(), account.Scraper("shop.example")
	confirmLinks(visitor, scraper, uploadLinks(t, visitor, scraper, "a.txt", "shop.example/a shop.example/b shop.example/c"))
	preview := uploadLinks(t, visitor, scraper, "b.txt", "shop.example/a shop.example/d")
	require.Contains(t, preview.Text("main"), "Replace the list: add 1, remove 2")
	visitor.Post("/scrapers/"+scraper+"/links/remove", "url", "https://shop.example/a")
	refused := visitor.Post("/scrapers/"+scraper+"/links/import/confirm", "import", preview.Find("[name=import]").AttrOr("value", ""), "replace", "yes")
	require.Contains(t, refused.Text("main"), "The list has changed since this preview")
	require.Equal(t, []any{"https://shop.example/b", "https://shop.example/c"}, account.Links(scraper))
	confirmLinks(visitor, scraper, preview)
	require.Equal(t, []any{"https://shop.example/b", "https://shop.example/c", "https://shop.example/d"}, account.Links(scraper))
}

func TestBrowserChoosesAColumnReplacesTheListAndGoesBack(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	visitor, scraper := account.SignIn(), account.Scraper("shop.example")
	confirmLinks(visitor, scraper, uploadLinks(t, visitor, scraper, "a.txt", "http://shop.example/mug shop.example/old shop.example/jug"))
	app.Exec("UPDATE links SET state = 'GONE' WHERE url LIKE '%/jug'")
	before := account.Links(scraper)
	file := filepath.Join(t.TempDir(), "links.csv")
	rows := "Name;Main;Other\nT\xfcr;shop.example/x;shop.example/mug\nCup;shop.example/y;shop.example/cup\nJug;shop.example/z;shop.example/jug\n"
	require.NoError(t, os.WriteFile(file, []byte(rows), 0o600))
	b := apptest.NewBrowser(t)
	b.SignInAs(visitor)
	b.Open(app.URL + "/scrapers/" + scraper + "/links/import")
	b.Control("Or upload a file").MustSetFiles(file)
	b.Click("Preview")
	b.See("https://shop.example/x Tür")
	b.Click("Use “Other” instead")
	b.See("Will be added 2 Already listed 1")
	b.Check("import-replace")
	b.Click("Replace the list: add 2, remove 1")
	b.See("Added 2 links and removed 1. The list has 3 links.")
	require.Equal(t, []any{"http://shop.example/mug", "https://shop.example/cup", "https://shop.example/jug"}, account.Links(scraper))
	b.Click("Undo")
	b.See("Restored.")
	require.Equal(t, before, account.Links(scraper))
	require.Equal(t, 1, app.Count("SELECT count(*) FROM links WHERE state = 'GONE'"))

	b.Open(app.URL + "/scrapers/" + scraper + "/links/import")
	b.Fill("Paste links", "shop.example/bowl")
	b.Click("Preview")
	b.Click("Add 1 link")
	b.See("Added 1 link.")
	b.MustNavigateBack()
	b.See("That preview is over")
}
