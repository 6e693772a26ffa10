package acceptance

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

// accessWorld is an account with one of everything, and a stranger.
type accessWorld struct {
	app             *apptest.App
	shop            *apptest.Shop
	owner, stranger *apptest.Account
	strangerAdmin   *apptest.Visitor
	roles           map[level]*apptest.Visitor
	// things makes each {name}. A spare one is new every time, for a route that uses it up.
	things map[string]func() string
}

var accessFlags = []string{"--open-signup"}

func newAccessWorld(t *testing.T) *accessWorld {
	app := apptest.Start(t, accessFlags...)
	w := &accessWorld{app: app, shop: smallShop(t), owner: app.Account("1"), stranger: app.Account("1")}
	w.strangerAdmin = w.stranger.SignIn()
	w.roles = map[level]*apptest.Visitor{admin: w.owner.SignIn(), member: w.colleague(models.RoleMember), staff: w.colleague(models.RoleAdmin, apptest.Staff)}
	scraper := w.owner.Scraper(w.shop.URL)
	runnable := func() string { return scraperWith(w.owner, w.shop, "/gone") }
	ran := runnable()
	fixed := func(id any) func() string { return func() string { return id.(string) } }
	w.things = map[string]func() string{
		"scraper":         fixed(scraper),
		"harvest":         fixed(w.owner.Harvest(scraper, "").Header.Get("X-Harvest-Id")),
		"site":            fixed(w.owner.Get("/scraper/" + scraper + "/site").Object()["id"]),
		"group":           fixed(w.owner.Get("/scraper/" + scraper).Object()["groupId"]),
		"ranScraper":      fixed(ran),
		"run":             fixed(w.owner.Run(ran).ID),
		"runnableScraper": runnable,
		"spareRun":        func() string { return w.owner.Run(runnable()).ID },
		"spareScraper":    func() string { return w.owner.Scraper("shop.example") },
		"spareKey": func() string {
			keys := w.roles[admin].Post("/keys", "name", "Spare", "access", "read")
			return regexp.MustCompile(`key_\w+`).FindString(keys.Find("tbody form").AttrOr("action", ""))
		},
	}
	for name, thing := range moreThings {
		w.things[name] = func() string { return thing(w) }
	}
	return w
}

// colleagues signs in a new user of the first account for each role.
func (w *accessWorld) colleagues() map[level]*apptest.Visitor {
	return map[level]*apptest.Visitor{member: w.colleague(models.RoleMember), admin: w.colleague(models.RoleAdmin), staff: w.colleague(models.RoleAdmin, apptest.Staff)}
}

// colleague signs in another user of the first account.
func (w *accessWorld) colleague(role models.Role, perks ...apptest.Perk) *apptest.Visitor {
	other := w.app.Account("0", perks...)
	w.app.Exec("UPDATE users SET account_id = ?, role = ? WHERE email = ?", w.owner.AccountID, role, other.Email)
	return other.SignIn()
}

var thingName = regexp.MustCompile(`\{(\w+)\}`)

func (w *accessWorld) fill(text string) string {
	return thingName.ReplaceAllStringFunc(text, func(name string) string { return w.things[name[1:len(name)-1]]() })
}

func (w *accessWorld) requireNothingOfTheOwner(t *testing.T, route string, reply apptest.Reply) {
	for _, private := range []string{w.fill("{scraper}"), w.fill("{group}"), w.shop.URL[len("http://"):], w.owner.Email} {
		require.NotContains(t, reply.Body, private, route)
	}
}
