package acceptance

import (
	"archive/zip"
	"io/fs"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"shelfmap/handlers/wire"
	"shelfmap/internal/testing/apptest"
)

func init() {
	accessFlags = append(accessFlags, "--subscription-price=0.01")
	moreThings["subscribed"] = func(w *accessWorld) string { subscribe(w.owner.Client, euro/100).Object(); return "" }
	maps.Copy(accessTable, map[string]access{
		"POST /wallet/plan/subscribe":               {needs: admin, body: "priceMicros=10000"},
		"POST /wallet/plan/cancel":                  {needs: admin},
		"POST /wallet/plan/resume":                  {needs: admin},
		"GET " + api + "/plan":                      {needs: readKey},
		"PUT " + api + "/plan/subscription":         {needs: fullKey, body: `{"priceMicros":10000}`},
		"DELETE " + api + "/plan/subscription":      {needs: fullKey},
		"POST " + api + "/plan/subscription/resume": {needs: fullKey, body: "{subscribed}", public: true},
	})
}

func subscribe(client *apptest.Client, micros int) apptest.Reply {
	return client.Call("PUT", "/plan/subscription", object{"priceMicros": micros})
}

func TestASubscriptionRenewsWarnsAndEndsAcrossTwoInstances(t *testing.T) {
	t.Parallel()
	clock, box := clockwork.NewFakeClockAt(time.Date(2031, 1, 31, 10, 0, 0, 0, time.UTC)), apptest.NewMailbox(t).Start()
	flags := append(box.Flags(), "--subscription-price=9")
	app := apptest.StartAt(t, clock, flags...)
	account := app.Account("20")
	there, body := app.Another(flags...).Client(account.FullKey), object{"domain": smallShop(t).URL}
	dailyCap := func() string { return extract(there, body).Header.Get("X-RateLimit-Limit") }
	sweepUntil := func(at time.Time, what string, holds func(wire.AccountPlan) bool) {
		clock.Advance(clock.Until(at))
		apptest.Eventually(t, what, func() bool {
			clock.Advance(5 * time.Second)
			return holds(apptest.As[wire.AccountPlan](account.Reader.Get("/plan")))
		})
	}

	require.Equal(t, "50", dailyCap())
	app.Exec("UPDATE quotas SET used = 50")
	failure(t, extract(account.Client, body), 429, "allows 500 in 24 hours and 10 at once, for €9.00 a month. An admin can subscribe at "+app.URL+"/wallet#plan")
	require.Contains(t, subscribe(there, 8*euro).Refused(400, "INVALID_REQUEST"), "now costs €9.00, not €8.00")
	require.Subset(t, subscribe(there, 9*euro).Object(), object{"plan": "subscription", "chargedMicros": 9e6})
	require.Subset(t, subscribe(account.Client, 9*euro).Object(), object{"plan": "subscription", "chargedMicros": 0.0})
	require.Equal(t, "500", dailyCap())

	march := time.Date(2031, 3, 31, 10, 0, 0, 0, time.UTC)
	sweepUntil(march.AddDate(0, 0, -31), "the renewal", func(p wire.AccountPlan) bool { return p.Subscription.PaidUntil.Equal(march) })
	sweepUntil(march.AddDate(0, 0, -7), "the warning", func(wire.AccountPlan) bool { return box.Count() > 0 })
	require.Contains(t, box.Await(account.Email).Text, "Top up before 31 Mar 2031, 10:00 UTC")
	sweepUntil(march, "the end", func(p wire.AccountPlan) bool { return p.Plan == "free" && box.Count() > 1 })
	require.Contains(t, box.Await(account.Email).Subject, "has ended")
	require.Equal(t, "50", dailyCap())
	require.Equal(t, []int{2 * euro, 2}, []int{account.Balance(), box.Count()})
}

func TestTheWalletPageStaysTrueWhileARenewalIsOverdue(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, "--subscription-price=9")
	account := app.Account("9")
	subscribe(account.Client, 9*euro).Object()
	app.Exec("UPDATE wallets SET debt = ?", euro)
	app.Exec("UPDATE subscriptions SET paid_until = now() - interval '1 day', warned_at = now(), warned_of = price")
	boss := account.SignIn()

	require.Regexp(t, `The wallet owes €1.00.*does not cover the subscription`, boss.Get("/keys").Text("body"), "a debt does not hide the warning")
	require.Contains(t, boss.Get("/wallet").Text("#cancel-plan"), "the subscription ends now")
	require.Regexp(t, `Free plan.*ended, because it was cancelled`, boss.Post("/wallet/plan/cancel").Text("#plan"))
}

func TestBrowserSubscribesAndEveryRecordKnows(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, "--subscription-price=9")
	account, b := app.Account("10"), apptest.NewBrowser(t)
	boss, desk := account.SignIn(), app.Account("0", apptest.Staff).SignIn()
	require.Contains(t, boss.Post("/wallet/plan/subscribe", "priceMicros", "5000000").Body, "A month now costs €9.00, not €5.00. Nothing was charged.")

	b.SignInAs(boss)
	b.Open(app.URL + "/wallet")
	b.See("€9.00 a month")
	k := keyboard{t, b}
	k.skipToContent()
	k.use("Subscribe")
	b.See("Balance after")
	b.Check("plan-confirm")
	k.use("Pay €9.00 and subscribe")
	b.See("The first month cost €9.00")
	k.skipToContent()
	k.use("Cancel the subscription")
	b.See("can undo this for free")
	k.use("Stop renewing")
	b.See("will not renew, because it was cancelled")
	b.Check("plan-cancelled")
	k.skipToContent()
	k.use("Keep it, at €9.00 a month")
	b.See("The cancellation is undone")
	app.Exec("UPDATE subscriptions SET warned_at = now(), warned_of = price")
	b.Open(app.URL + "/wallet")
	b.See("The wallet does not cover the subscription")
	b.Check("plan-short")

	require.Equal(t, euro, account.Balance())
	require.Contains(t, boss.Get("/keys").Text("main"), "0 of 500")
	require.Regexp(t, `€9.00 in the last 30 days.*In the same days\s*Subscription\s*€9.00\s*History`, boss.Get("/wallet").Text("main"))
	require.Regexp(t, `"Subscription, .+ to .+",plan,pln_\w+,-9.00,1.00`, boss.Get("/wallet/statement").Body)
	download := boss.Get("/settings/data").Body
	archive, err := zip.NewReader(strings.NewReader(download), int64(len(download)))
	require.NoError(t, err)
	for file, want := range map[string]string{"subscription": `"price_micros":9000000`, "ledger": `"kind":"plan"`, "audit_log": "Subscribed at €9.00 a month"} {
		content, err := fs.ReadFile(archive, file+".jsonl")
		require.NoError(t, err)
		require.Contains(t, string(content), want)
	}

	require.Contains(t, desk.Get("/staff?search="+account.Email).Text("tbody"), "subscription")
	file := desk.Post("/staff/accounts/"+account.AccountID+"/plan", "plan", "free")
	require.Contains(t, file.Text("main"), "The account pays for this itself")
	desk.Post(file.Find(`a[href^="/staff/charges/pln_"]`).AttrOr("href", "") + "/refund")
	require.Equal(t, 10*euro, account.Balance())
	require.Regexp(t, `Subscription\s*€9.00\s*€9.00 refunded`, boss.Get("/wallet").Text("main"))

	deleteAccountAs(boss, apptest.Password, "delete")
	require.Zero(t, app.Count("SELECT count(*) FROM subscriptions"))
}
