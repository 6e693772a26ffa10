package acceptance

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestFirstAdminLinkWorksOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	link, other := strings.TrimPrefix(app.SetupURL, app.URL), app.Another()
	visitor := app.Visitor()
	require.Contains(t, visitor.Get("/").Text("main"), "Nobody is set up yet")
	require.Equal(t, 403, visitor.Post("/sign-up", "email", "a@example.com", "password", apptest.Password).Status)

	short := visitor.Post(link, "email", "owner@example.com", "password", "short")
	require.Equal(t, 422, short.Status)
	require.Equal(t, "owner@example.com", short.Find("[name=email]").AttrOr("value", ""))
	require.Equal(t, "/scrapers", visitor.Post(link, "email", " Owner@Example.com", "password", apptest.Password).Path)
	require.Equal(t, 1, app.Count("SELECT count(*) FROM users WHERE staff AND email = 'owner@example.com' AND password_hash LIKE '$2a$%'"))

	require.Equal(t, 404, app.Visitor().Post(link, "email", "b@example.com", "password", apptest.Password).Status)
	require.Equal(t, 404, other.Visitor().Get(strings.TrimPrefix(other.SetupURL, other.URL)).Status)
	require.Empty(t, app.Another().SetupURL)
}

func TestSignInIsThrottledAndSignOutEndsTheSession(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	app := apptest.StartAt(t, clock)
	account := app.Account("0")
	visitor := account.SignIn()
	stolen := "shelfmap_session=" + visitor.Cookie("shelfmap_session")
	require.Equal(t, "/wallet", app.Visitor().Get("/wallet", "Cookie", stolen).Path)
	visitor.Post("/sign-out")
	require.Equal(t, "/sign-in?next=%2Fwallet", app.Visitor().Get("/wallet", "Cookie", stolen).Path)
	require.Contains(t, visitor.Get("/wallet", "HX-Request", "true").Header.Get("HX-Redirect"), "expired=true")

	for range 10 {
		require.Equal(t, 422, visitor.Post("/sign-in", "email", account.Email, "password", "wrong").Status)
	}
	require.Equal(t, 429, visitor.Post("/sign-in", "email", account.Email, "password", apptest.Password).Status)
	clock.Advance(15 * time.Minute)
	require.Equal(t, "/wallet", visitor.Post("/sign-in", "email", account.Email, "password", apptest.Password, "next", "/wallet").Path)
	for _, next := range []string{"//other.invalid", "/\\other.invalid", "https://other.invalid"} {
		require.Equal(t, "/scrapers", app.Visitor().Post("/sign-in", "email", account.Email, "password", apptest.Password, "next", next).Path)
	}
	clock.Advance(31 * 24 * time.Hour)
	require.Contains(t, visitor.Get("/wallet").Path, "/sign-in")
}

func TestFormsNeedTheirTokenAndOrigin(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("0")
	admin := account.SignIn()
	form := "url=shop.example&_csrf=" + admin.Token()
	require.Equal(t, 403, admin.PostRaw("/scrapers", "url=shop.example").Status)
	require.Equal(t, 403, admin.PostRaw("/scrapers", "url=shop.example&_csrf=guess").Status)
	require.Equal(t, 403, admin.PostRaw("/scrapers", form, "Sec-Fetch-Site", "same-site").Status)
	require.JSONEq(t, "[]", account.Get("/scraper/list").Body)
	accepted := admin.PostRaw("/scrapers", form, "Sec-Fetch-Site", "same-origin")
	require.Equal(t, "shop.example", accepted.Text("h1"))
	require.Contains(t, accepted.Header.Get("Content-Security-Policy"), "default-src 'none'; script-src 'self';")
}

func TestKeysAreShownOnceAndCanBeRevoked(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	admin := app.Account("0").SignIn()
	secret := admin.Post("/keys", "name", "<b>Script</b>", "access", "read").Text("[role=status] code")
	script := app.Client(secret)
	require.Zero(t, script.Balance())
	script.Call("PUT", "/scraper", apptest.ScraperBody("shop.example")).Refused(403, "FORBIDDEN")
	require.Zero(t, app.Count("SELECT count(*) FROM api_keys k WHERE strpos(k::text, ?) > 0", secret))

	keys := admin.Get("/keys")
	require.NotContains(t, keys.Body, secret)
	require.Equal(t, "<b>Script</b>", keys.Text("tbody tr:first-child td:first-child"))
	require.NotContains(t, keys.Text("tbody tr:first-child"), "Never")
	admin.Post(keys.Find("tbody form").AttrOr("action", ""))
	script.Get("/wallet").Refused(401, "UNAUTHORIZED")
}

func TestOpeningSitemapsByAddressNeverSpends(t *testing.T) {
	t.Parallel()
	app, shop := apptest.Start(t), smallShop(t)
	account, broke := app.Account("1"), app.Account("0")
	view := account.SignIn().Get("/scrapers/" + account.Scraper(shop.URL) + "/sitemaps")
	require.Contains(t, view.Text("main"), "Each file costs €0.0001")
	require.Contains(t, broke.SignIn().Post("/scrapers/"+broke.Scraper(shop.URL)+"/sitemaps/read").Text("main"), "The wallet is empty")
	require.Zero(t, shop.Hits(""))
}

func TestFirstAdminLinkEndsOnceThereIsStaff(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	link := strings.TrimPrefix(app.SetupURL, app.URL)
	app.Account("0")
	require.Equal(t, 200, app.Visitor().Get(link).Status)
	app.Account("0", apptest.Staff)
	require.Equal(t, 404, app.Visitor().Post(link, "email", "late@example.com", "password", apptest.Password).Status)
}
