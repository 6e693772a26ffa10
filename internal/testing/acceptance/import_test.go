package acceptance

import (
	"bytes"
	"mime/multipart"
	"os"
	"path/filepath"
	"testing"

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
