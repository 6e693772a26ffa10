package acceptance

import (
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
	"shelfmap/web"
)

const bankDetailsFlag = "--bank-details=Example Ltd; IBAN EE00 0000 0000 0000 0000"

func init() {
	accessFlags = append(accessFlags, bankDetailsFlag)
	moreThings["topUp"] = func(w *accessWorld) string { return startTransfer(w.roles[admin]) }
	accessTable["POST /webhooks/stripe"] = access{needs: anyone}
	accessTable["GET /wallet/top-up"] = access{needs: admin}
	accessTable["POST /wallet/top-up"] = access{needs: admin, body: "amount=10&method=transfer"}
	accessTable["GET /top-ups/:id"] = access{needs: member, id: "{topUp}"}
	accessTable["POST /top-ups/:id/cancel"] = access{needs: admin, id: "{topUp}"}
	accessTable["GET /staff/transfers"] = access{needs: staff}
	accessTable["POST /staff/transfers/:id/confirm"] = access{needs: staff, id: "{topUp}", body: "amount=10"}
	accessTable["GET /staff/top-ups/:id"] = access{needs: staff, id: "{topUp}"}
	accessTable["POST /staff/transfers/:id/reverse"] = access{needs: staff, id: "{topUp}", body: "reason=Mistyped"}
	accessTable["POST /staff/transfers/:id/decline"] = access{needs: staff, id: "{topUp}", body: "reason=Unpaid"}
}

func startTransfer(payer *apptest.Visitor) (id string) {
	return path.Base(payer.Post("/wallet/top-up", "amount", "20", "method", "transfer").Path)
}

func TestTopUpByTransferIsCreditedOnceByStaff(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, bankDetailsFlag)
	account := app.Account("0")
	payer, support := account.SignIn(), app.Account("0", apptest.Staff).SignIn()
	for _, amount := range []string{"", "ten", "-20", "4.99", "10000.01", "10.001", "1,000", "10.000"} {
		require.NotEmpty(t, payer.Post("/wallet/top-up", "amount", amount, "method", "transfer").Text("#field-amount-error"), amount)
	}
	require.Contains(t, payer.Post("/wallet/top-up", "amount", "20", "method", "card").Text("main"), "not offered")

	sent, declined, cancelled := startTransfer(payer), startTransfer(payer), startTransfer(payer)
	payer.Post("/top-ups/" + cancelled + "/cancel")
	require.Contains(t, payer.Get("/top-ups/"+cancelled).Text("main"), "was cancelled")
	require.Contains(t, support.Post("/staff/transfers/"+declined+"/decline").Text("#toasts"), "Give a reason")
	support.Post("/staff/transfers/"+declined+"/decline", "reason", "Nothing came in a month.")
	require.Contains(t, payer.Get("/top-ups/"+declined).Text("main"), "Nothing came in a month.")
	reference := payer.Get("/top-ups/" + sent).Find("main code").First().Text()
	require.Equal(t, reference, support.Get("/staff/transfers").Text("tbody tr:first-child td:first-child"))
	require.Equal(t, reference, support.Get("/staff/transfers?search="+strings.ToLower(strings.ReplaceAll(reference, "-", "+"))).Text("tbody td:first-child"))
	support.Post("/staff/transfers/"+sent+"/confirm", "amount", "0")
	support.Post("/staff/transfers/"+sent+"/confirm", "amount", "1.000")
	require.Zero(t, account.Balance())

	var clicks sync.WaitGroup
	for range 4 {
		clicks.Go(func() { support.Post("/staff/transfers/"+sent+"/confirm", "amount", "19,50") })
	}
	clicks.Wait()
	require.EqualValues(t, 1950*models.Cent, account.Balance())
	require.Equal(t, 1, app.Count("SELECT count(*) FROM audit_events WHERE by_staff AND action LIKE 'Confirmed%'"))
	require.Contains(t, payer.Post("/top-ups/"+sent+"/cancel").Text("#toasts"), "paid already")

	app.Exec("UPDATE accounts SET suspended = true WHERE id = ?", account.AccountID)
	require.Equal(t, 403, payer.Post("/wallet/top-up", "amount", "20", "method", "transfer").Status)
}

func TestTopUpNeedsTheOperatorsSettings(t *testing.T) {
	t.Parallel()
	payer := apptest.Start(t).Account("0").SignIn()
	require.Contains(t, payer.Get("/wallet/top-up").Text("main"), "Ask support")
	require.Equal(t, 422, payer.Post("/wallet/top-up", "amount", "20", "method", "transfer").Status)
	_, err := web.ParseSettings("--stripe-secret-key=sk_test_123")
	require.ErrorContains(t, err, "go together")
}

func TestTopUpInTheBrowserFromTransferToReceipt(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, bankDetailsFlag, "--seller-details=Example Ltd; 1 Example Street")
	account := app.Account("0")
	payer, b := account.SignIn(), apptest.NewBrowser(t)
	b.SignInAs(payer)
	b.Open(app.URL + "/wallet/top-up")
	b.Click("€50")
	b.See("€50.00 buys about 500,000 pages")
	b.Fill("Amount in euros", "2")
	b.Click("Pay by bank transfer")
	b.See("Choose an amount from")
	b.Fill("Amount in euros", "40")
	b.See("€40.00 buys about 400,000 pages")
	b.Check("top-up")
	b.Click("Pay by bank transfer")
	b.See("IBAN EE00")
	b.Check("top-up-transfer")
	var transfer models.TopUp
	require.NoError(t, app.DB.Take(&transfer).Error)

	b.SignInAs(app.Account("0", apptest.Staff).SignIn())
	b.Open(app.URL + "/staff/transfers")
	b.Check("staff-transfers")
	b.Click("Confirm " + transfer.Reference)
	b.Fill("Amount received", "39.50")
	b.Click("Credit wallet")
	b.See("The transfer is confirmed")

	b.SignInAs(payer)
	b.Open(app.URL + "/wallet/top-up")
	b.Click(transfer.Reference)
	b.See("Amount paid")
	b.See("1 Example Street")
	b.Check("top-up-receipt")
	require.EqualValues(t, 3950*models.Cent, account.Balance())
}
