package acceptance

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"

	"shelfmap/internal/app/topup"
	"shelfmap/internal/app/wallet"
	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

// scriptedStripe has stripe-mock check each request, and then gives the answer that the test set for its path, if any.
type scriptedStripe struct {
	stripeApp
	answers *sync.Map
}

func startWithScriptedStripe(t *testing.T) scriptedStripe {
	mock, answers := httputil.NewSingleHostReverseProxy(apptest.StripeMock(t)), &sync.Map{}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, scripted := answers.Load(r.URL.Path)
		if !scripted {
			mock.ServeHTTP(w, r)
			return
		}
		checked := httptest.NewRecorder()
		if mock.ServeHTTP(checked, r); checked.Code != http.StatusOK {
			t.Errorf("stripe-mock refused %s: %s", r.URL, checked.Body)
		}
		if answer.(apptest.Object)["error"] != nil {
			w.WriteHeader(http.StatusBadRequest)
		}
		_ = json.NewEncoder(w).Encode(answer)
	}))
	t.Cleanup(api.Close)
	return scriptedStripe{stripeApp{App: apptest.Start(t, apptest.StripeFlags(api.URL)...), api: api}, answers}
}

// payment starts one whose checkout Stripe then reports in this state.
func (s scriptedStripe) payment(admin *apptest.Visitor, status, paymentStatus string) cardPayment {
	p := s.startPayment(admin)
	p.SessionID = "cs_" + p.Reference
	s.Exec("UPDATE top_ups SET session_id = ? WHERE id = ?", p.SessionID, p.ID)
	s.answers.Store("/v1/checkout/sessions/"+p.SessionID, apptest.Object{
		"id": p.SessionID, "client_reference_id": p.ID, "status": status, "payment_status": paymentStatus,
		"amount_total": 5000, "currency": "eur", "payment_intent": "pi_" + p.Reference,
	})
	return p
}

func (s scriptedStripe) status(p cardPayment) models.TopUpStatus {
	require.NoError(s.T, s.DB.Take(&p.TopUp).Error)
	return p.Status
}

func TestAnEventOfANewerAPIVersionCreditsAndStaffFindThePayment(t *testing.T) {
	t.Parallel()
	app := startWithStripe(t)
	account, desk := app.Account("0"), app.Account("0", apptest.Staff).SignIn()
	p := app.startPayment(account.SignIn())
	app.deliver(strings.NewReplacer(stripe.APIVersion, "2031-09-30.later", `"currency"`, `"mode":{"now":"an object"},"currency"`).Replace(p.paid()))
	require.Equal(t, 50*euro, account.Balance())
	for _, text := range []string{p.Reference, "pi_" + p.Reference, p.SessionID} {
		found := desk.Get("/staff?search=" + text)
		require.Equal(t, account.Email, found.Text("tbody a"), text)
		require.Contains(t, desk.Get(found.Find("a:contains('Open the top-up')").AttrOr("href", "")).Text("main"), "pi_"+p.Reference)
	}
	require.Contains(t, desk.Get("/staff/transfers?search="+p.Reference).Text("tbody"), "By card")
	require.Equal(t, 404, desk.Post("/staff/transfers/"+p.ID+"/reverse", "reason", "Not a transfer").Status)
}

func TestPaymentsThatStayOpenAreAskedAbout(t *testing.T) {
	t.Parallel()
	app := startWithScriptedStripe(t)
	account := app.Account("0")
	admin := account.SignIn()
	paid, slow, failed := app.payment(admin, "complete", "paid"), app.payment(admin, "complete", "unpaid"), app.payment(admin, "complete", "unpaid")
	open, expired, unknown := app.payment(admin, "open", "unpaid"), app.payment(admin, "expired", "unpaid"), app.payment(admin, "", "")
	app.answers.Store("/v1/checkout/sessions/"+unknown.SessionID, apptest.Object{"error": apptest.Object{"type": "invalid_request_error", "code": "resource_missing"}})
	app.answers.Store("/v1/payment_intents/pi_"+slow.Reference, apptest.Object{"status": "processing"})
	app.answers.Store("/v1/payment_intents/pi_"+failed.Reference, apptest.Object{"status": "requires_payment_method"})
	app.answers.Store("/v1/refunds", apptest.Object{"data": []apptest.Object{
		{"id": "re_1", "amount": 1000, "currency": "eur", "status": "succeeded", "payment_intent": "pi_" + paid.Reference},
	}})
	app.answers.Store("/v1/disputes", apptest.Object{"data": []apptest.Object{}})
	asker := topup.New(app.DB, wallet.New(app.DB, nil), topup.Options{StripeKey: apptest.StripeKey, StripeEndpoint: app.api.URL}, slog.Default())
	require.NoError(t, asker.AskAboutOpenPayments(t.Context()))
	require.Zero(t, app.Count("SELECT count(asked_at) FROM top_ups"), "new payments are left to the webhook")

	app.Exec("UPDATE top_ups SET created_at = created_at - interval '2 minutes'")
	want := map[*cardPayment]models.TopUpStatus{
		&paid: models.TopUpPaid, &slow: models.TopUpProcessing, &failed: models.TopUpFailed,
		&open: models.TopUpPending, &expired: models.TopUpExpired, &unknown: models.TopUpExpired,
	}
	for p, status := range want {
		apptest.Eventually(t, string(status), func() bool { return app.status(*p) == status })
	}
	apptest.Eventually(t, "the refund", func() bool { return account.Balance() == 40*euro })
	app.deliver(paid.paid(), paid.refund("re_1", 10, "succeeded"))
	require.Equal(t, 40*euro, account.Balance())
}

func TestACardPaymentIsCancelledOnlyIfNobodyCanPayIt(t *testing.T) {
	t.Parallel()
	app := startWithScriptedStripe(t)
	account := app.Account("0")
	admin := account.SignIn()
	abandoned, paid, stuck := app.payment(admin, "open", "unpaid"), app.payment(admin, "complete", "paid"), app.payment(admin, "open", "unpaid")
	cancel := func(p cardPayment) string { return admin.Post("/top-ups/" + p.ID + "/cancel").Text("#toasts") }
	for _, p := range []cardPayment{paid, stuck} {
		app.answers.Store("/v1/checkout/sessions/"+p.SessionID+"/expire", apptest.Object{"error": apptest.Object{"type": "invalid_request_error"}})
	}
	require.Contains(t, cancel(paid), "has been paid meanwhile")
	require.Equal(t, 50*euro, account.Balance())
	require.Contains(t, cancel(stuck), "still open")
	app.answers.Clear()
	require.Contains(t, cancel(stuck), "is cancelled")

	require.Contains(t, deleteAccountAs(admin, apptest.Password, "delete").Text("main"), abandoned.Reference)
	require.Contains(t, admin.Get("/top-ups/"+abandoned.ID).Text("main"), "Cancel payment")
	require.Contains(t, cancel(abandoned), "is cancelled")
	app.deliver(abandoned.session("expired", "unpaid"))
	require.Equal(t, models.TopUpCancelled, app.status(abandoned))
	require.Contains(t, deleteAccountAs(admin, apptest.Password, "delete").Text("body"), "The account is deleted.")
}
