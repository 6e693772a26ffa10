package acceptance

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/web"
)

func TestFlagsAreAlsoEnvironmentVariables(t *testing.T) {
	t.Setenv("SHELFMAP_PAGE_PRICE", "0.002")
	t.Setenv("SHELFMAP_MAX_URLS", "7")
	t.Setenv("SHELFMAP_ALLOW_NETWORK", "127.0.0.1/32,127.0.0.2/32")
	t.Setenv("DATABASE_URL", "postgres:///shelfmap")
	settings, err := web.ParseSettings("--demo")
	require.NoError(t, err)
	require.EqualValues(t, 2000, settings.PagePrice)
	require.Equal(t, 7, settings.MaxURLs)
	require.Len(t, settings.AllowNetwork, 2)
	require.Equal(t, "postgres:///shelfmap", settings.DatabaseURL)
	require.True(t, settings.Keyless)
}

func TestBadFlagsAreRefusedByName(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"serve --keyless --listen=:3000":                 "loopback",
		"serve --demo --public-url=https://shop.example": "loopback",
		"serve --page-price=0.0000001":                   "--page-price",
		"serve --allow-network=nonsense":                 "--allow-network",
		"serve --max-urls=0":                             "more than zero",
		"account create --email=a@example.com --plan=x":  "--plan",
	} {
		var out bytes.Buffer
		require.Equal(t, 2, web.Main(strings.Fields(flags), &out, &out), flags)
		require.Contains(t, out.String(), want)
	}
}

// printedAccount reads what `account create --json` printed.
func printedAccount(app *apptest.App, printed string) *apptest.Account {
	app.T.Helper()
	account := &apptest.Account{}
	require.NoError(app.T, json.Unmarshal([]byte(printed), account))
	account.Client, account.Reader = app.Client(account.FullKey), app.Client(account.ReadKey)
	return account
}

func TestCommandsWorkBesideAServer(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	require.Equal(t, 200, app.Visitor().Get("/healthz").Status)
	const email = "owner@example.com"
	account := printedAccount(app, app.Command("account", "create", "--json", "--email", email, "--credit", "12.50", "--plan=subscription", "--staff"))
	require.True(t, strings.HasPrefix(account.SetupURL, app.URL+"/setup/"))
	require.Equal(t, 12_500_000, account.Reader.Balance())
	require.Equal(t, 403, account.Reader.Call("PUT", "/scraper/group", object{"name": "Ours"}).Status)
	require.Equal(t, 1, app.Count("SELECT count(*) FROM accounts WHERE id = ? AND plan = 'subscription'", account.AccountID))
	require.Equal(t, 200, account.SignIn().Get("/staff").Status)

	var out bytes.Buffer
	require.Equal(t, 1, web.Main([]string{"account", "create", "--email", email, "--database-url", app.DatabaseURL}, &out, &out))
	require.Contains(t, out.String(), "already has an account")

	id := account.Scraper(smallShop(t).URL)
	account.Harvest(id, "").Int()
	require.Contains(t, app.Command("purge"), "wiped: 1")
	require.Zero(t, account.Get("/scraper/"+id+"/sitemaps").Total())
}
