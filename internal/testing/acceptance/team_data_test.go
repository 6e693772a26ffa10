package acceptance

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

// fillAccount gives an account rows in nearly every table, and returns the scraper that ran.
func fillAccount(owner *apptest.Account, boss *apptest.Visitor, shop *apptest.Shop) string {
	shop.Set("/boot", `<script type="application/ld+json">{"@type":"Product","name":"Boot","gtin":"`+wares["kettle"]+`","offers":{"price":"9.50","priceCurrency":"EUR"}}</script>`)
	scraper := scraperWith(owner, shop, "/boot")
	owner.Harvest(scraper, "").Int()
	comparedRun(owner, scraper)
	addProducts(owner, "kettle", "10")
	awaitStandings(owner)
	decideMatch(owner, matchesOf(owner, "")[0].ID, "MATCHED")
	awaitStandings(owner)
	newSheetFeed(owner, object{})
	boss.Post("/scrapers/"+scraper+"/alerts", "webhook", shop.URL+"/hook")
	inviteByLink(boss, "guest-"+owner.Email, "member")
	newConnection(boss, "Price helper", nowhere, "read")
	owner.App.Exec(`INSERT INTO top_ups (id, account_id, email, method, status, reference, amount, received, taken_back, adjustments, session_id, checkout_url, payment_id, note, created_at)
		VALUES (@id, @account, @email, 'card', 'failed', @account, 1, 0, 0, 0, '', '', @account, '', now())`,
		map[string]any{"id": "top_" + scraper, "account": owner.AccountID, "email": owner.Email})
	return scraper
}

func deleteAccountAs(boss *apptest.Visitor, password, confirmation string) apptest.Reply {
	return boss.Post("/settings/delete", "own-password", password, "confirmation", confirmation)
}

func TestTeamDataDownloadIsWholeAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	owner, other := app.Account("1"), app.Account("1")
	boss := owner.SignIn()
	scraper := fillAccount(owner, boss, smallShop(t))
	fillAccount(other, other.SignIn(), smallShop(t))
	app.Exec(`INSERT INTO run_rows SELECT run_id, position, n, int4send(n), url, name, price, old_price, high_price, currency, availability,
		brand, sku, gtin, image, extra, sources, read_at FROM run_rows, generate_series(10, 4509) n WHERE run_id = ?`, owner.NewestRun(scraper).ID)

	crawl := startCrawl(owner.Client, object{"url": apptest.NewShop(t, "/", productPage("Crawled boot", "1")).URL})
	apptest.Eventually(t, "the crawl", func() bool { return owner.Send("GET", crawl, nil).Object()["status"] == "completed" })

	body := boss.Get("/settings/data").Body
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	require.NoError(t, err)
	lines, texts := map[string]int{}, map[string]string{}
	for _, file := range archive.File {
		content, err := fs.ReadFile(archive, file.Name)
		require.NoError(t, err)
		texts[file.Name] = string(content)
		for _, private := range []string{"hash", "whsec_", "$2a$", `\\x`, owner.FullKey, other.Email, other.AccountID} {
			require.NotContains(t, string(content), private, file.Name)
		}
		for line := range strings.Lines(string(content)) {
			require.True(t, json.Valid([]byte(line)), line)
			lines[strings.TrimSuffix(file.Name, ".jsonl")]++
		}
	}
	require.Equal(t, map[string]int{
		"account": 1, "users": 1, "invitations": 1, "keys": 2, "connections": 1, "groups": 1, "scrapers": 1, "links": 1, "harvests": 1, "harvest_files": 4,
		"runs": 1, "run_pages": 1, "run_rows": 4501, "ledger": 4, "top_ups": 1, "audit_log": 6, "offers": 1, "price_history": 1, "alerts": 1,
		"sitemap_addresses": owner.Get("/scraper/" + scraper + "/sitemaps").Total(), "crawls": 1, "crawl_documents": 1,
		"catalogue": 1, "products": 1, "own_prices": 1, "matches": 1, "price_indexes": 3, "sheet_feeds": 1,
	}, lines)
	require.Contains(t, texts["sitemap_addresses.jsonl"], `/shoes/red"`)
	require.Contains(t, texts["matches.jsonl"], `"decided":true`)
	require.Contains(t, texts["crawl_documents.jsonl"], `"document":{"markdown":`)
}

// rowsByTable leaves out the audit log, and the tables about the installation, an app or a shop.
func rowsByTable(app *apptest.App) map[string]int {
	var tables []string
	require.NoError(app.T, app.DB.Raw(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND (tablename = 'river_job' OR tablename NOT LIKE 'river%')
		AND tablename NOT IN ('audit_events', 'notes', 'throttles', 'oauth_clients', 'shop_rests')`).Scan(&tables).Error)
	rows := map[string]int{}
	for _, table := range tables {
		rows[table] = app.Count("SELECT count(*) FROM " + table)
	}
	return rows
}

func TestTeamDeletionLeavesNothingEvenOfRunningWork(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	other := app.Account("1")
	fillAccount(other, other.SignIn(), smallShop(t))
	before := rowsByTable(app)

	owner, shop := app.Account("1"), smallShop(t)
	boss := owner.SignIn()
	fillAccount(owner, boss, smallShop(t))
	scraper := owner.Scraper(shop.URL)
	app.Exec("INSERT INTO quotas VALUES (?, 1, now())", owner.AccountID)
	app.Exec("INSERT INTO payment_reversals (payment_id, id, kind, stage, amount) VALUES (?, 're_1', 'refund', 1, 1)", owner.AccountID)
	shop.Set("/slow", "A page")
	releasePage, releaseSitemap := shop.Hold("/slow"), shop.Hold("/b.xml")
	owner.StartRun(scraperWith(owner, shop, "/slow"))
	harvest := inBackground(func() apptest.Reply { return owner.Harvest(scraper, "") })
	shop.AwaitHit("/slow")
	shop.AwaitHit("/b.xml")

	require.Equal(t, 422, deleteAccountAs(boss, "wrong", "delete").Status)
	require.Equal(t, 422, deleteAccountAs(boss, apptest.Password, "yes").Status)
	require.Contains(t, deleteAccountAs(boss, apptest.Password, "Delete ").Text("body"), "The account is deleted.")
	releasePage()
	releaseSitemap()
	require.NotEqual(t, 200, harvest().Status)
	require.Equal(t, 401, owner.Get("/wallet").Status)
	app.Close()

	after := rowsByTable(app)
	// Refusals that belong to nobody, such as the 401, are still noted.
	after["request_errors"] -= app.Count("SELECT count(*) FROM request_errors WHERE account_id IS NULL")
	require.Equal(t, before, after)
	require.Equal(t, 1, app.Count("SELECT count(*) FROM audit_events WHERE account_id = ? AND action LIKE 'Deleted the account%'", owner.AccountID))
}

func TestTeamLastStaffAccountGoesLast(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	operator, customer := app.Account("1", apptest.Staff).SignIn(), app.Account("1").SignIn()
	require.Contains(t, deleteAccountAs(operator, apptest.Password, "delete").Text("main"), "last support staff")
	deleteAccountAs(customer, apptest.Password, "delete")
	deleteAccountAs(operator, apptest.Password, "delete")
	require.Zero(t, app.Count("SELECT count(*) FROM accounts"))
}

func TestTeamOfASuspendedAccountKeepsItsPasswordsAndData(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	boss := app.Account("1").SignIn()
	app.Exec("UPDATE accounts SET suspended = true")
	require.Equal(t, 403, boss.Post("/team/invitations", "email", "buyer@example.com", "role", "member").Status)
	require.Equal(t, 403, deleteAccountAs(boss, apptest.Password, "delete").Status)
	require.Equal(t, "application/zip", boss.Get("/settings/data").Header.Get("Content-Type"))
	require.Contains(t, boss.Post("/settings/password", "current", apptest.Password, "password", changedPassword).Text("body"), "Password changed")
	boss.Post("/settings/sign-out-everywhere")
	require.True(t, isSignedOut(boss))
}
