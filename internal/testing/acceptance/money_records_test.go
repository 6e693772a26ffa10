package acceptance

import (
	"bytes"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
	"shelfmap/web"
)

func referenceOf(app *apptest.App, id string) string {
	var topUp models.TopUp
	require.NoError(app.T, app.DB.Take(&topUp, "id = ?", id).Error)
	return topUp.Reference
}

func TestRecordsOfATransferOutliveTheSettingsAndTheAccount(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, bankDetailsFlag, "--seller-details=First Ltd")
	account, operator := app.Account("1"), app.Account("0", apptest.Staff)
	payer, desk := account.SignIn(), operator.SignIn()
	paid, old, pending := startTransfer(payer), startTransfer(payer), startTransfer(payer)
	desk.Post("/staff/transfers/"+paid+"/confirm", "amount", "20")
	desk.Post("/staff/transfers/"+old+"/confirm", "amount", "20")
	reference, now := referenceOf(app, paid), time.Now().UTC()
	month := func(ahead int) string {
		return payer.Get("/wallet/statement?month=" + now.AddDate(0, ahead, 1-now.Day()).Format("2006-01")).Body
	}
	require.Regexp(t, `(?s)Opening balance,balance,,,0.00.*top-up,`+reference+`,20.00,21.00.*so far,balance,,,41.00`, month(0))
	require.Regexp(t, `Opening balance,balance,,,0.00\s+.*Closing balance,balance,,,0.00\s+$`, month(-1))
	require.Regexp(t, `Opening balance,balance,,,41.00\s+.*balance,,,41.00\s+$`, month(1))

	app.Exec("UPDATE top_ups SET seller_details = NULL WHERE id = ?", old)
	app.Another("--seller-details=First Ltd").Close()
	visitor := app.Another("--seller-details=Second Ltd").Visitor()
	visitor.Post("/sign-in", "email", account.Email, "password", apptest.Password)
	for _, id := range []string{paid, old} {
		require.Contains(t, visitor.Get("/top-ups/"+id).Text("main"), "First Ltd")
	}
	page := visitor.Get("/top-ups/" + pending).Text("main")
	require.Contains(t, page, "Do not send the money")
	require.NotContains(t, page, "Send €20.00")

	payer.Post("/top-ups/" + pending + "/cancel")
	require.Contains(t, deleteAccountAs(payer, apptest.Password, "delete").Text("body"), "The account is deleted.")
	for _, path := range []string{
		"/staff?search=" + account.Email, "/staff?search=" + reference, "/staff/accounts/" + account.AccountID,
		"/staff/transfers?search=" + strings.ReplaceAll(reference, "-", "+"), "/staff/transfers?search=" + account.Email,
	} {
		found := desk.Get(path)
		require.Contains(t, found.Text("main"), reference+": €20.00 paid by transfer", path)
		require.Contains(t, desk.Get(found.Find("main a:contains('Its audit log')").AttrOr("href", "")).Text("main"), "Confirmed the bank transfer", path)
	}
	require.NotContains(t, desk.Get("/staff?search="+operator.Email).Text("main"), "deleted by")
	require.Equal(t, 404, desk.Get("/staff/accounts/acc_unknown").Status)
}

func TestAMistypedTransferIsQuestionedAndReversedOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, bankDetailsFlag)
	account, desk := app.Account("0"), app.Account("0", apptest.Staff).SignIn()
	payer := account.SignIn()
	id := startTransfer(payer)
	transfer := "/staff/transfers/" + id
	reverse := func(fields ...string) string { return desk.Post(transfer+"/reverse", fields...).Text("#toasts") }
	require.Contains(t, reverse("reason", "Early"), "nothing to reverse")
	require.Contains(t, desk.Post(transfer+"/confirm", "amount", "2000").Text("main"), "You typed €2,000.00, but the customer meant to send €20.00")
	require.Zero(t, account.Balance())
	desk.Post(transfer+"/confirm", "amount", "2000", "checked", "yes")
	require.NoError(t, wallet.New(app.DB, nil).TakeBack(app.DB, account.AccountID, 5*models.Euro, wallet.Movement{Kind: models.EntryRun, SubjectID: "run_1", Key: "spent"}))

	require.Contains(t, reverse(), "Give a reason")
	require.Contains(t, reverse("reason", "Mistyped"), "The wallet lacks €5.00")
	require.Equal(t, 1995*euro, account.Balance())
	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() { reverse("reason", "Mistyped", "debt", "yes") })
	}
	clicks.Wait()
	require.Contains(t, payer.Get("/wallet").Text("main"), "The wallet owes €5.00")
	require.Contains(t, payer.Get("/top-ups/"+id).Text("main"), "Support reversed the credit of €2,000.00: Mistyped")

	desk.Post(transfer+"/confirm", "amount", "20")
	require.Contains(t, reverse("reason", "From an old tab", "debt", "yes"), "reversed already")
	require.Equal(t, 15*euro, account.Balance())
	require.Equal(t, 1, app.Count("SELECT count(*) FROM audit_events WHERE by_staff AND action LIKE 'Reversed%debt of €5.00: Mistyped'"))
}

func TestStaffExplainAndRefundScrapesCrawlsAndDeletedRuns(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account, desk := app.Account("1"), app.Account("0", apptest.Staff).SignIn()
	shop, paths := productShop(t, 2)
	shop.Set("/start", `<a href="/start/next">Next</a>`)
	shop.Set("/start/next", "<p>The end</p>")
	scraper := scraperWith(account, shop, paths...)
	account.Run(scraper)
	app.Exec("DELETE FROM runs")
	account.Send("POST", "/v2/scrape", apptest.Object{"url": shop.URL + paths[0]}).Object()
	release := shop.Hold("/start/next")
	crawl := account.Send("POST", "/v2/crawl", apptest.Object{"url": shop.URL + "/start"}).Object()["id"].(string)
	apptest.Eventually(t, "the first charge", func() bool { return app.Count("SELECT count(*) FROM wallet_lines WHERE kind = 'crawl'") == 1 })
	require.Contains(t, desk.Post("/staff/charges/"+crawl+"/refund").Text("#toasts"), "still running")
	release()
	apptest.Eventually(t, "the crawl", func() bool { return app.Count("SELECT count(*) FROM crawls WHERE status = 'completed'") == 1 })
	require.Equal(t, account.Email, desk.Get("/staff?search="+crawl).Text("tbody a"))

	ledger := desk.Get("/staff/accounts/" + account.AccountID)
	for line, explanation := range map[string]string{"Page of": shop.URL + paths[0], "Crawl of": "2 read, 0 failed", "Run on": "€0.0002"} {
		charge := desk.Get(ledger.Find("a:contains('"+line+"')").AttrOr("href", ""))
		require.Contains(t, charge.Text("main"), explanation)
		refund := charge.Find("#refund form").AttrOr("action", "")
		require.Contains(t, desk.Post(refund).Text("main"), "Refunded €")
		require.Contains(t, desk.Post(refund).Text("#toasts"), "refunded already")
	}
	require.Equal(t, euro, account.Balance())
	require.Equal(t, 3, app.Count("SELECT count(*) FROM audit_events WHERE action LIKE 'Refunded%'"))
	require.Contains(t, account.SignIn().Get("/wallet").Text("main"), "€0.0005 in the last 30 days (UTC), and €0.0005 refunded")
	app.Exec("DELETE FROM crawls")
	require.Contains(t, desk.Get("/staff/charges/"+crawl).Text("main"), shop.URL+"/start")
}

func TestAnOpeningCreditThatCouldMeanThousandsIsRefused(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	require.NotZero(t, web.Main([]string{"account", "create", "--email=a@example.com", "--credit=1.000", "--data-dir=" + t.TempDir()}, &out, &out))
	require.Contains(t, out.String(), "could mean thousands")
}

func TestBrowserMendsAMistypedTransfer(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, bankDetailsFlag)
	account, b := app.Account("0"), apptest.NewBrowser(t)
	payer := account.SignIn()
	id := startTransfer(payer)
	reference := referenceOf(app, id)
	b.SignInAs(app.Account("0", apptest.Staff).SignIn())
	b.Open(app.URL + "/staff/transfers")
	b.Click("Confirm " + reference)
	b.Fill("Amount received", "2000")
	b.Click("Credit wallet")
	b.See("You typed €2,000.00")
	b.Check("staff-top-up-doubted")
	b.Click("Credit €2,000.00 anyway")
	b.See("The transfer is confirmed")
	shop, paths := productShop(t, 1)
	account.Send("POST", "/v2/scrape", apptest.Object{"url": shop.URL + paths[0]}).Object()
	b.Click("Review or reverse")
	b.Click("Reverse")
	b.Fill("Reason", "Mistyped")
	b.Click("Leave a debt of €0.0001")
	b.Check("staff-top-up-reverse")
	b.Click("Reverse the credit")
	b.See("Support reversed the credit")
	b.Click("Open the account")
	b.Click("Page of " + strings.TrimPrefix(shop.URL, "http://"))
	b.See("One page was read")
	b.Check("staff-charge")
	deleteAccountAs(payer, apptest.Password, "delete")
	b.Open(app.URL + "/staff/transfers?search=" + reference)
	b.See("Account deleted by")
	b.Check("staff-deleted")
}
