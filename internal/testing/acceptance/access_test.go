package acceptance

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/handlers/scraperapi"
	"shelfmap/internal/testing/apptest"
)

// level is the least that a caller must be.
type level int

const (
	anyone level = iota
	member
	admin
	staff
	readKey
	fullKey
)

// access is one route's row. In its id and body, {names} stand for things of the first account.
type access struct {
	needs level
	// id fills the route's parameters, separated by spaces.
	id   string
	body string
	// signsOut gives the route visitors of its own, since it ends their sessions.
	signsOut bool
	// public means that its {names} belong to no account.
	public bool
	// status is what those who may call it get, if that is a refusal.
	status int
}

// moreThings lets a test file add {names} of its own.
var moreThings = map[string]func(*accessWorld) string{}

const api = scraperapi.Prefix

var accessTable = map[string]access{
	"GET /healthz":       {needs: anyone},
	"GET /readyz":        {needs: anyone},
	"GET /":              {needs: anyone},
	"GET /sign-in":       {needs: anyone},
	"POST /sign-in":      {needs: anyone},
	"GET /sign-up":       {needs: anyone},
	"POST /sign-up":      {needs: anyone},
	"GET /setup/:token":  {needs: anyone, id: "spent"},
	"POST /setup/:token": {needs: anyone, id: "spent"},
	"POST /sign-out":     {needs: anyone},

	"GET /scrapers":                         {needs: member},
	"GET /scrapers/new":                     {needs: member},
	"POST /scrapers":                        {needs: member},
	"GET /scrapers/:id/edit":                {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/edit":               {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/duplicate":          {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/delete":             {needs: member, id: "{spareScraper}"},
	"GET /scrapers/:id/delete":              {needs: member, id: "{scraper}"},
	"GET /link-lists":                       {needs: member},
	"GET /scrapers/:id/links":               {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/links/remove":       {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/links/restore":      {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/links/undo-add":     {needs: member, id: "{scraper}"},
	"GET /scrapers/:id/links/progress":      {needs: member, id: "{scraper}"},
	"GET /scrapers/:id/sitemaps":            {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/sitemaps/read":      {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/sitemaps/add":       {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/sitemaps/follow":    {needs: member, id: "{scraper}"},
	"GET /scrapers/:id/sitemaps/download":   {needs: member, id: "{scraper}"},
	"GET /harvests/:id":                     {needs: member, id: "{harvest}"},
	"GET /harvests/:id/progress":            {needs: member, id: "{harvest}"},
	"POST /harvests/:id/stop":               {needs: member, id: "{harvest}"},
	"GET /scrapers/:id/links/categories":    {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/links/categories":   {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/links/from-scraper": {needs: member, id: "{scraper}", body: "source={ranScraper}"},
	"GET /scrapers/:id/run":                 {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/run":                {needs: member, id: "{runnableScraper}"},
	"POST /scrapers/:id/stop":               {needs: member, id: "{scraper}"},
	"GET /scrapers/:id/runs":                {needs: member, id: "{ranScraper}"},
	"GET /runs/:id":                         {needs: member, id: "{run}"},
	"GET /runs/:id/progress":                {needs: member, id: "{run}"},
	"POST /runs/:id/retry":                  {needs: member, id: "{spareRun}"},
	"GET /scrapers/:id/results":             {needs: member, id: "{ranScraper}"},
	"GET /runs/:id/download":                {needs: member, id: "{run}"},
	"GET /scrapers/:id/fields":              {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/fields":             {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/fields/sample":      {needs: member, id: "{scraper}"},
	"POST /scrapers/:id/fields/preview":     {needs: member, id: "{scraper}"},
	"GET /wallet":                           {needs: member},
	"GET /keys":                             {needs: admin},
	"POST /keys":                            {needs: admin},
	"POST /keys/:id/revoke":                 {needs: admin, id: "{spareKey}"},

	"POST " + api + "/scraper/:id/sitemaps/harvest":                         {needs: fullKey, id: "{scraper}"},
	"GET " + api + "/scraper/:id/sitemaps":                                  {needs: readKey, id: "{scraper}"},
	"GET " + api + "/scraper/:id/site":                                      {needs: readKey, id: "{scraper}"},
	"PUT " + api + "/scraper/site":                                          {needs: fullKey, body: `{"scraperId":"{scraper}","links":[]}`},
	"GET " + api + "/scraper/site/:siteId/links":                            {needs: readKey, id: "{site}"},
	"POST " + api + "/scraper/:id/site/links":                               {needs: fullKey, id: "{scraper}", body: `{"links":[]}`},
	"DELETE " + api + "/scraper/:id/site/links":                             {needs: fullKey, id: "{scraper}", body: `{"links":[]}`},
	"POST " + api + "/scraper/:id/site/links/from-sitemap":                  {needs: fullKey, id: "{scraper}"},
	"POST " + api + "/scraper/:id/site/links/from-scraper":                  {needs: fullKey, id: "{scraper}", body: `{"sourceScraperId":"{ranScraper}"}`},
	"POST " + api + "/scraper/:id/run":                                      {needs: fullKey, id: "{runnableScraper}"},
	"GET " + api + "/scraper/:id/run":                                       {needs: fullKey, id: "{runnableScraper}"},
	"POST " + api + "/scraper/:id/stop":                                     {needs: fullKey, id: "{scraper}"},
	"GET " + api + "/scraper/:id/stop":                                      {needs: fullKey, id: "{scraper}"},
	"GET " + api + "/scraper/load-history":                                  {needs: readKey, body: "scraperId={ranScraper}"},
	"POST " + api + "/scraper/load-history/job/:runId/retry":                {needs: fullKey, id: "{spareRun}"},
	"GET " + api + "/scraper/load-history/group/:groupId/job/:runId/errors": {needs: readKey, id: "{group} {run}"},
	"GET " + api + "/scraper/data/group/:groupId":                           {needs: readKey, id: "{group}"},
	"GET " + api + "/scraper/:id/get-sample-data":                           {needs: readKey, id: "{ranScraper}"},
	"GET " + api + "/wallet":                                                {needs: readKey},
	"GET " + api + "/wallet/entries":                                        {needs: readKey},
	"GET " + api + "/scraper/list":                                          {needs: readKey},
	"GET " + api + "/scraper/group/list":                                    {needs: readKey},
	"PUT " + api + "/scraper/group":                                         {needs: fullKey, body: `{"id":"{group}","name":"Ours"}`},
	"PUT " + api + "/scraper":                                               {needs: fullKey, body: `{"id":"{spareScraper}","name":"A","config":{"sourceConfig":{"url":"shop.example"}}}`},
	"GET " + api + "/scraper/:id":                                           {needs: readKey, id: "{scraper}"},
	"DELETE " + api + "/scraper/:id":                                        {needs: fullKey, id: "{spareScraper}"},
}

func TestEveryRouteHoldsItsCallersToTheirRole(t *testing.T) {
	t.Parallel()
	world := newAccessWorld(t)
	routes := slices.DeleteFunc(slices.Clone(world.app.Routes), func(route string) bool { return route == "HEAD /healthz" || route == "HEAD /readyz" })
	for _, route := range routes {
		require.Contains(t, accessTable, route, "a new route needs a row")
	}
	require.Len(t, routes, len(accessTable), "a row has no route")
	for _, route := range routes {
		row := accessTable[route]
		if testing.Short() && strings.Contains(route, "/browser") {
			continue // These need Chromium.
		}
		if row.needs >= readKey {
			world.checkAPI(t, route, row)
		} else {
			world.checkPage(t, route, row)
		}
	}
}

func (row access) namesAnID() bool { return !row.public && thingName.MatchString(row.id+row.body) }

func (w *accessWorld) request(route string, row access) (method, path, body string) {
	method, pattern, _ := strings.Cut(route, " ")
	ids, segments := strings.Fields(row.id), strings.Split(pattern, "/")
	for i, segment := range segments {
		if strings.HasPrefix(segment, ":") {
			segments[i], ids = ids[0], ids[1:]
		}
	}
	path = strings.Join(segments, "/")
	if row.body != "" && method == http.MethodGet {
		return method, w.fill(path + "?" + row.body), ""
	}
	return method, w.fill(path), w.fill(row.body)
}

func (w *accessWorld) checkAPI(t *testing.T, route string, row access) {
	method, path, body := w.request(route, row)
	call := func(client *apptest.Client) apptest.Reply {
		return client.Send(method, path, body, "Idempotency-Key", "access", "Accept", "application/json, text/event-stream")
	}
	require.Equal(t, 401, call(w.app.Client("")).Status, route)
	if foreign := call(w.stranger.Client); row.namesAnID() {
		require.Contains(t, []int{400, 404}, foreign.Status, "%s for another account: %s", route, foreign.Body)
	} else {
		w.requireNothingOfTheOwner(t, route, foreign)
	}
	if row.needs == fullKey {
		require.Equal(t, 403, call(w.owner.Reader).Status, route)
		require.Equal(t, 200, call(w.owner.Client).Status, route)
	} else {
		require.Equal(t, cmp.Or(row.status, 200), call(w.owner.Reader).Status, route)
	}
}

func (w *accessWorld) checkPage(t *testing.T, route string, row access) {
	open := func(visitor *apptest.Visitor) apptest.Reply {
		method, path, body := w.request(route, row)
		if method == http.MethodGet {
			return visitor.Get(path)
		}
		return visitor.PostRaw(path, body+"&_csrf="+visitor.Token())
	}
	nobody := open(w.app.Visitor())
	if row.needs == anyone {
		require.Less(t, nobody.Status, 500, route)
		w.requireNothingOfTheOwner(t, route, nobody)
		return
	}
	require.True(t, strings.HasPrefix(nobody.Path, "/sign-in?"), route)
	stranger, roles := w.strangerAdmin, w.roles
	if row.signsOut {
		stranger, roles = w.app.Account("0").SignIn(), w.colleagues()
	}
	if foreign := open(stranger); row.needs == staff {
		require.Equal(t, 403, foreign.Status, "%s for another account's admin", route)
	} else if row.namesAnID() {
		require.Equal(t, 404, foreign.Status, "%s for another account", route)
	} else {
		w.requireNothingOfTheOwner(t, route, foreign)
	}
	for role, visitor := range roles {
		if reply := open(visitor); role < row.needs {
			require.Equal(t, 403, reply.Status, "%s for role %d", route, role)
		} else if !slices.Contains([]int{200, 204, 422, row.status}, reply.Status) {
			t.Fatalf("%s for role %d answers %d: %s", route, role, reply.Status, reply.Text("main"))
		}
	}
}
