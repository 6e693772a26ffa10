package acceptance

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

// notWholePages are the GET routes of the portal that give a piece of a page, a file that needs rows, or a redirect.
var notWholePages = []string{
	"GET /", "GET /scrapers/:id/run", "GET /scrapers/:id/links/progress", "GET /harvests/:id/progress", "GET /runs/:id/progress",
	"GET /scrapers/:id/sitemaps/download", "GET /scrapers/:id/changes/download", "GET /runs/:id/retry", "GET /scrapers/:id/offers/download", "GET /changes/download",
	"GET /comparison/download",
}

// walkRows stand in for rows of the access table whose ids lead to no proper page.
var walkRows = map[string]access{
	"GET /setup/:token":         {needs: anyone, id: "{setupToken}"},
	"GET /join/:token":          {needs: anyone, id: "{joinToken}"},
	"GET /scrapers/:id/history": {needs: member, id: "{ranScraper}", body: "url={product}"},
	"GET /staff/accounts/:id":   {needs: staff, id: "{account}"},
	"GET /staff/charges/:id":    {needs: staff, id: "{charge}"},
}

// Every route needs a row in the access table, so a new page is walked without anyone remembering to.
func TestEveryPageIsAccessibleEmptyAndFull(t *testing.T) {
	t.Parallel()
	world := newWalkWorld(t)
	walk := pageWalk{walkWorld: world, t: t, browser: apptest.NewBrowser(t), seen: map[string]bool{}}
	walk.everyPage("empty")
	world.fillUp()
	walk.everyPage("full")
	walk.troubledPages()
}

type pageWalk struct {
	*walkWorld
	t       *testing.T
	browser *apptest.Browser
	// seen holds the text of each page checked, as many are the same in both states.
	seen map[string]bool
}

func (w pageWalk) everyPage(state string) {
	rows := maps.Clone(accessTable)
	maps.Copy(rows, walkRows)
	// Pages that name nothing go first, while their lists are still empty.
	routes := slices.Clone(w.app.Routes)
	names := func(route string) int { return strings.Count(route, ":") + strings.Count(rows[route].body, "{") }
	slices.SortStableFunc(routes, func(a, b string) int { return names(a) - names(b) })
	for _, route := range routes {
		if !strings.HasPrefix(route, "GET ") || slices.Contains(notWholePages, route) {
			continue
		}
		require.Contains(w.t, rows, route, "the walk does not know how to open this route")
		if rows[route].needs < readKey {
			w.page(state, route, rows[route])
		}
	}
}

// troubledPages ends the walk, as it takes the database away.
func (w pageWalk) troubledPages() {
	check := func(path, text string) {
		w.browser.Open(w.app.URL + path)
		w.browser.See(text)
		w.browser.Check(text)
	}
	w.browser.SignInAs(w.roles[admin])
	w.roles[admin].Post("/wallet/low-balance", "level", "999999")
	check("/help/connect-claude#how", "The balance is low")
	check("/nothing-here", "Not found")

	name, outside := w.app.DB.Migrator().CurrentDatabase(), apptest.Start(w.t)
	outside.Exec(`ALTER DATABASE "` + name + `" ALLOW_CONNECTIONS false`)
	outside.Exec("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = ?", name)
	check("/wallet", "Shelfmap is unavailable")
	outside.Exec(`ALTER DATABASE "` + name + `" ALLOW_CONNECTIONS true`)
	w.browser.Click("Try again")
	w.browser.See("Price of a page")
}

func (w pageWalk) page(state, route string, row access) {
	visitor := w.roles[staff]
	if row.needs == anyone {
		visitor = w.app.Visitor()
	}
	_, path, _ := w.request(route, row)
	reply := visitor.Get(path)
	if !strings.HasPrefix(reply.Header.Get("Content-Type"), "text/html") {
		return
	}
	text := reply.Text("main")
	require.Equal(w.t, 200, reply.Status, "%s: %s", route, text)
	require.Equal(w.t, strings.Split(path, "?")[0], strings.Split(reply.Path, "?")[0], "%s leads elsewhere", route)
	if w.seen[text] {
		return
	}
	w.seen[text] = true
	requireHelpLinksResolve(w.t, w.app, reply)
	w.browser.SignInAs(visitor)
	w.browser.Open(w.app.URL + path)
	require.Equal(w.t, reply.Text("head title"), w.browser.MustInfo().Title, route)
	w.browser.Check(state + strings.TrimPrefix(route, "GET"))
}
