package acceptance

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func init() {
	moreThings["otherAccount"] = func(w *accessWorld) string { return w.app.Account("0").AccountID }
	for route, row := range map[string]access{
		"GET /wallet/statement":              {needs: member},
		"POST /wallet/low-balance":           {needs: admin},
		"GET /staff":                         {needs: staff},
		"GET /staff/accounts/:id":            {needs: staff, id: "{otherAccount}"},
		"POST /staff/accounts/:id/credit":    {needs: staff, id: "{otherAccount}"},
		"POST /staff/accounts/:id/plan":      {needs: staff, id: "{otherAccount}"},
		"POST /staff/accounts/:id/suspend":   {needs: staff, id: "{otherAccount}"},
		"POST /staff/accounts/:id/reinstate": {needs: staff, id: "{otherAccount}"},
		"GET /staff/harvests":                {needs: staff},
		"GET /staff/harvests/:id":            {needs: staff, id: "{harvest}"},
		"POST /staff/harvests/:id/stop":      {needs: staff, id: "{harvest}"},
		"POST /staff/harvests/:id/refund":    {needs: staff, id: "{harvest}"},
		"GET /staff/runs":                    {needs: staff},
		"GET /staff/runs/:id":                {needs: staff, id: "{run}"},
		"POST /staff/runs/:id/stop":          {needs: staff, id: "{run}"},
		"POST /staff/runs/:id/refund":        {needs: staff, id: "{run}"},
		"GET /staff/charges/:id":             {needs: staff, id: "{harvest}"},
		"POST /staff/charges/:id/refund":     {needs: staff, id: "{harvest}"},
		"GET /staff/audit":                   {needs: staff},
		"GET /staff/system":                  {needs: staff},
	} {
		accessTable[route] = row
	}
}

func TestBrowserSolvesASupportCase(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop := apptest.NewShop(t, "/robots.txt", "Sitemap: SHOP/index.xml", "/index.xml", apptest.Index("/products.xml"))
	shop.Fail("/products.xml", 403)
	customer := app.Account("1")
	failed := customer.Harvest(customer.Scraper(shop.URL), "")
	var refusal struct{ CorrelationID string }
	require.NoError(t, json.Unmarshal([]byte(failed.Body), &refusal))
	app.Command("purge")

	b := apptest.NewBrowser(t)
	b.SignInAs(app.Account("0", apptest.Staff).SignIn())
	b.Open(app.URL + "/staff")
	b.Fill("Search accounts", refusal.CorrelationID)
	b.Click("Find")
	b.See("SITEMAP_UNREACHABLE")
	b.Check("staff-find")
	b.Click("Open the harvest")
	b.See("turned Shelfmap away, so its sitemap could not be read. It cost €0.0002: 2 files at €0.0001.")
	b.See("403")
	b.Check("staff-harvest")
	b.Click("Refund")
	b.Click("Refund €0.0002")
	b.See("Refunded €0.0002")
	require.Equal(t, euro, customer.Balance())

	b.Click("Open the account")
	b.Fill("Euros", "2,50")
	b.Fill("Reason", "For the trouble")
	b.Click("Credit the wallet")
	b.See("Credit from support: For the trouble +€2.50 €3.50")
	b.Check("staff-account")
	for _, stop := range [][2]string{{"Harvests", "Of every account"}, {"Audit log", "Viewed the harvest"}, {"System", "2 wallets were checked"}} {
		b.Click(stop[0])
		b.See(stop[1])
		b.Check("staff-" + stop[0])
	}
}

func TestStaffFindFilterAndRefundOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	shop, paths := productShop(t, 3)
	customer, desk := app.Account("1"), app.Account("0", apptest.Staff).SignIn()
	id := scraperWith(customer, shop, append(paths, "/gone")...)
	harvestID, run := customer.Harvest(id, "").Header.Get("X-Harvest-Id"), customer.Run(id)
	customer.Harvest(customer.Scraper(smallShop(t).URL), "").Int()

	for _, text := range []string{strings.ToUpper(customer.Email), shop.URL + "/p/1", harvestID, run.ID, customer.AccountID} {
		require.Equal(t, customer.Email, desk.Get("/staff?search="+text).Text("tbody a"), text)
	}
	today := time.Now().UTC()
	for query, rows := range map[string]int{
		"harvests": 2, "harvests?outcome=no_sitemap": 1, "harvests?search=" + shop.URL: 1, "runs?outcome=WARNING": 1, "runs?outcome=running": 0,
		"harvests?to=" + today.Format(time.DateOnly): 2, "harvests?from=" + today.AddDate(0, 0, 1).Format(time.DateOnly): 0,
	} {
		require.Equal(t, rows, desk.Get("/staff/"+query).Find("tbody tr").Length(), query)
	}
	require.Contains(t, desk.Get("/staff/runs/"+run.ID).Text("main"), "The page is gone")

	before := customer.Balance()
	var refunds []func() apptest.Reply
	for range 4 {
		refunds = append(refunds, inBackground(func() apptest.Reply { return desk.Post("/staff/runs/" + run.ID + "/refund") }))
	}
	for _, refund := range refunds {
		refund()
		desk.Post("/staff/accounts/"+customer.AccountID+"/credit", "amount", "1", "reason", "Goodwill", "token", "one form")
	}
	require.Equal(t, before+3*page+euro, customer.Balance())
	admin := customer.SignIn()
	require.Contains(t, admin.Get("/runs/"+run.ID).Text("main"), "Refunded €0.0003")
	require.Contains(t, admin.Get("/wallet").Text("main"), "€0.0003 refunded")
	require.Equal(t, 1, app.Count("SELECT count(*) FROM audit_events WHERE action LIKE 'Refunded%'"))

	app.Exec("UPDATE wallets SET balance = balance + 1 WHERE account_id = ?", customer.AccountID)
	app.Exec(`INSERT INTO river_job (kind, args, max_attempts, state, finalized_at, attempt, attempted_at, errors)
		VALUES ('mail', '{"text":"secret-link"}', 1, 'discarded', now(), 1, now(), ARRAY['{"error":"connection refused"}'::jsonb])`)
	system := desk.Get("/staff/system")
	require.Contains(t, system.Text("[role=alert]"), customer.AccountID)
	require.Contains(t, system.Text("main"), "connection refused")
	require.NotContains(t, system.Body, "secret-link")
}

func TestSuspensionStopsWorkAndLeavesLooking(t *testing.T) {
	t.Parallel()
	app, slow := apptest.Start(t), smallShop(t)
	shop, paths := productShop(t, 1)
	shop.Hold(paths[0])
	slow.Hold("/a.xml")
	customer, desk := app.Account("1"), app.Account("0", apptest.Staff).SignIn()
	id, slowID, path := scraperWith(customer, shop, paths...), customer.Scraper(slow.URL), "/staff/accounts/"+customer.AccountID
	customer.StartRun(id)
	harvest := inBackground(func() apptest.Reply { return customer.Harvest(slowID, "") })
	shop.AwaitHit(paths[0])
	slow.AwaitHit("/a.xml")

	desk.Post(path+"/suspend", "reason", "Unpaid")
	require.EqualValues(t, "STOPPED", customer.NewestRun(id).State)
	harvest().Refused(503, "SERVICE_UNAVAILABLE")
	require.Contains(t, customer.Get("/scraper/"+id+"/run").Refused(403, "FORBIDDEN"), "suspended")
	require.Equal(t, euro, customer.Balance())
	admin := customer.SignIn()
	require.Contains(t, admin.Get("/scrapers").Text("main"), "This account is suspended")

	desk.Post(path + "/reinstate")
	desk.Post(path+"/plan", "plan", "subscription")
	customer.Scraper(shop.URL)
	require.Contains(t, admin.Get("/keys").Text("main"), "0 of 500")
}

func TestBrowserShowsWhereTheMoneyWent(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	account.Harvest(account.Scraper(smallShop(t).URL), "").Int()
	app.Exec("INSERT INTO wallet_days VALUES (?, (now() AT TIME ZONE 'UTC')::date - 3, '', 1200), (?, current_date - 40, '', 99)", account.AccountID, account.AccountID)
	app.Exec("INSERT INTO wallet_day_totals SELECT account_id, day, spent FROM wallet_days WHERE scraper_id = ''")
	b := apptest.NewBrowser(t)
	b.SignInAs(account.SignIn())
	b.Open(app.URL + "/wallet")
	b.See("€0.0016 in the last 30 days")
	b.See("API calls and deleted scrapers €0.0012 Test shop €0.0004")
	b.Click("Low-balance warning")
	b.Fill("Warn below, in euros", "2")
	b.Click("Save")
	b.See("The balance is low")
	b.Check("wallet-spending")
	b.Click("Statement")
	statement := strings.Split(strings.TrimSpace(string(b.Download("Everything"))), "\r\n")
	require.Len(t, statement, 3)
	require.True(t, strings.HasSuffix(statement[2], ",-0.0004,0.9996"), statement[2])
}

func TestStaffRefundTheRestOfARetriedRun(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account, desk := app.Account("1"), app.Account("0", apptest.Staff).SignIn()
	shop, paths := productShop(t, 2)
	id := scraperWith(account, shop, append(paths, "/late")...)
	run := account.Run(id)
	desk.Post("/staff/runs/" + run.ID + "/refund")
	shop.Set("/late", productPage("Late", "1"))
	account.Call("POST", "/scraper/load-history/job/"+run.ID+"/retry", nil).Object()
	account.AwaitRun(id)
	require.Equal(t, euro-page, account.Balance())
	require.Contains(t, desk.Get("/staff/runs/"+run.ID).Text("main"), "Refund €0.0001")
	desk.Post("/staff/runs/" + run.ID + "/refund")
	require.Contains(t, desk.Post("/staff/runs/"+run.ID+"/refund").Text("#toasts"), "refunded already")
	require.Equal(t, euro, account.Balance())
}

func TestAScriptThatLoopsOnARefusalDoesNotFillTheTable(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("0")
	for range 105 {
		account.Get("/scraper/unknown").Refused(400, "scraper_not_found")
	}
	account.Reader.Call("PUT", "/scraper", apptest.ScraperBody("shop.example")).Refused(403, "FORBIDDEN")
	require.Equal(t, 101, account.App.Count("SELECT count(*) FROM request_errors"))
}
