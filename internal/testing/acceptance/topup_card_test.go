package acceptance

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

func TestTopUpByCardIsCreditedOnlyByAVerifiedPaidEvent(t *testing.T) {
	t.Parallel()
	app := startWithStripe(t)
	account := app.Account("0")
	admin := account.SignIn()
	p := app.startPayment(admin)
	page, asked := "/top-ups/"+p.ID, <-app.asked
	require.Equal(t, "5000", asked.Get("line_items[0][price_data][unit_amount]"))
	require.Equal(t, "eur", asked.Get("line_items[0][price_data][currency]"))
	require.Equal(t, p.ID, asked.Get("client_reference_id"))
	require.Equal(t, p.CheckoutURL, admin.Get(page).Find("a:contains('Continue to payment')").AttrOr("href", "none"))
	require.Contains(t, admin.Get(strings.TrimPrefix(asked.Get("success_url"), app.URL)).Text("main"), "Waiting for Stripe")
	viaHTMX := admin.PostRaw("/wallet/top-up", "amount=5&method=card&_csrf="+admin.Token(), "HX-Request", "true")
	require.Contains(t, viaHTMX.Header.Get("HX-Redirect"), "https://checkout.stripe.com/")

	require.Equal(t, 400, app.DeliverSigned(p.paid(), "whsec_other").Status)
	old := app.DeliverSigned(strings.Replace(p.paid(), stripe.APIVersion, "2020-08-27", 1), apptest.StripeSigningSecret)
	require.Equal(t, 400, old.Status)
	require.Contains(t, old.Body, stripe.APIVersion)
	app.deliver(strings.Replace(p.paid(), p.SessionID, "cs_other", 1), p.session("something_new", "paid"), p.session("completed", "unpaid"))
	require.Contains(t, admin.Get(page).Text("main"), "on its way")
	require.Empty(t, admin.Get(page+"?shown=processing").Header.Get("HX-Refresh"))

	app.Exec("ALTER TABLE wallet_lines ADD CONSTRAINT broken CHECK (false) NOT VALID")
	cleared := p.session("async_payment_succeeded", "paid")
	require.Equal(t, 500, app.DeliverSigned(cleared, apptest.StripeSigningSecret).Status)
	require.Zero(t, account.Balance())
	app.Exec("ALTER TABLE wallet_lines DROP CONSTRAINT broken")
	app.deliver(cleared, cleared)
	require.EqualValues(t, 50*models.Euro, account.Balance())
	require.Equal(t, "true", admin.Get(page+"?shown=processing").Header.Get("HX-Refresh"))
	require.Equal(t, "Receipt", admin.Get(page).Text("h1"))

	for _, swap := range []func(cardPayment) (string, string){
		func(cardPayment) (string, string) { return ":5000", ":4999" },
		func(cardPayment) (string, string) { return `"eur"`, `"usd"` },
		func(other cardPayment) (string, string) { return other.Reference, p.Reference },
	} {
		other := app.startPayment(admin)
		right, wrong := swap(other)
		app.deliver(strings.Replace(other.paid(), right, wrong, 1))
		require.Contains(t, admin.Get("/top-ups/"+other.ID).Text("main"), "does not match")
	}
	require.EqualValues(t, 50*models.Euro, account.Balance())

	app.api.Close()
	require.Contains(t, admin.Post("/wallet/top-up", "amount", "5", "method", "card").Text("main"), "nothing was charged")
	app.Exec("DELETE FROM accounts WHERE id = ?", account.AccountID)
	app.deliver(p.paid(), p.refundedInAll(50))
}

func TestTopUpThatIsDisputedAfterSpendingLeavesADebt(t *testing.T) {
	t.Parallel()
	app := startWithStripe(t)
	account := app.Account("0")
	admin := account.SignIn()
	first, second := app.startPayment(admin), app.startPayment(admin)
	app.deliver(first.paid())
	spent := wallet.Movement{Kind: models.EntryRun, SubjectID: "run_1", Key: "spent"}
	require.NoError(t, wallet.New(app.DB, nil).TakeBack(app.DB, account.AccountID, 30*models.Euro, spent))
	app.deliver(first.dispute("needs_response"), first.dispute("needs_response"))
	require.Zero(t, account.Balance())
	require.Contains(t, admin.Get("/wallet/top-up?amount=50").Text("#buys"), "200,000 pages, since it first goes to the debt of €30.00")
	app.deliver(second.paid())
	require.EqualValues(t, 20*models.Euro, account.Balance())
	app.deliver(first.dispute("won"))
	require.EqualValues(t, 70*models.Euro, account.Balance())
}

type paymentStory struct {
	events []string
	status models.TopUpStatus
	kept   models.Money
}

func paymentStories(p cardPayment) []paymentStory {
	unpaid := p.session("completed", "unpaid")
	paid := func(euros models.Money, events ...string) paymentStory {
		return paymentStory{append(events, p.paid()), models.TopUpPaid, euros * models.Euro}
	}
	return []paymentStory{
		paid(50),
		{[]string{unpaid, p.session("async_payment_succeeded", "paid")}, models.TopUpPaid, 50 * models.Euro},
		{[]string{unpaid, p.session("async_payment_failed", "unpaid")}, models.TopUpFailed, 0},
		{[]string{p.session("expired", "unpaid")}, models.TopUpExpired, 0},
		paid(20, p.refundedInAll(10), p.refundedInAll(30)),
		paid(0, p.refundedInAll(10), p.refund("re_1", 10, "succeeded"), p.refundedInAll(50), p.refund("re_2", 40, "succeeded")),
		paid(50, p.refundedInAll(10), p.refund("re_1", 10, "pending"), p.refund("re_1", 10, "failed")),
		paid(45, p.refundedInAll(10), p.refund("re_1", 10, "failed"), p.refundedInAll(5), p.refund("re_2", 5, "succeeded")),
		paid(50, p.dispute("warning_needs_response"), p.dispute("warning_closed")),
		paid(0, p.dispute("warning_needs_response"), p.dispute("needs_response")),
		paid(0, p.refundedInAll(10), p.dispute("under_review"), p.dispute("lost")),
		paid(40, p.refundedInAll(10), p.dispute("needs_response"), p.dispute("won")),
		paid(50, p.dispute("prevented")),
		paid(0, p.dispute("prevented"), strings.Replace(p.dispute("prevented"), `"status"`, `"balance_transactions":[{"amount":-5000}],"status"`, 1)),
	}
}

func TestTopUpEndsTheSameWhateverTheOrderAndNumberOfDeliveries(t *testing.T) {
	t.Parallel()
	app, random := startWithStripe(t), rand.New(rand.NewPCG(5, 8))
	account := app.Account("100")
	admin, want := account.SignIn(), 100*models.Euro
	for round := range 56 {
		p := app.startPayment(admin)
		stories := paymentStories(p)
		story := stories[round%len(stories)]
		events := slices.Repeat(story.events, 1+random.IntN(3))
		random.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		for together := range slices.Chunk(events, 1+round/len(stories)*2) {
			var deliveries sync.WaitGroup
			for _, event := range together {
				deliveries.Go(func() { assert.Equal(t, 200, app.DeliverSigned(event, apptest.StripeSigningSecret).Status) })
			}
			deliveries.Wait()
		}
		want += story.kept
		require.EqualValues(t, want, account.Balance(), "round %d", round)
		require.Equal(t, 1, app.Count("SELECT count(*) FROM top_ups WHERE id = ? AND status = ?", p.ID, story.status), "round %d", round)
	}
	require.EqualValues(t, want, app.Count("SELECT sum(amount)::bigint FROM wallet_entries"))
}

func TestAnAccountThatExpectsMoneyCannotBeDeleted(t *testing.T) {
	t.Parallel()
	app := startWithStripe(t, bankDetailsFlag)
	admin := app.Account("0").SignIn()
	card := app.startPayment(admin)
	require.Contains(t, deleteAccountAs(admin, apptest.Password, "delete").Text("main"), "card payment is still open")
	app.deliver(card.session("expired", "unpaid"))
	transfer := startTransfer(admin)
	require.Contains(t, deleteAccountAs(admin, apptest.Password, "delete").Text("main"), "is still expected")
	admin.Post("/top-ups/" + transfer + "/cancel")
	require.Contains(t, deleteAccountAs(admin, apptest.Password, "delete").Text("body"), "The account is deleted.")
}

func TestCheckoutOpensWhereStripeDoesNotKnowManagedPayments(t *testing.T) {
	t.Parallel()
	mock, keys := httputil.NewSingleHostReverseProxy(apptest.StripeMock(t)), make(chan string, 2)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys <- r.Header.Get("Idempotency-Key")
		if dump, _ := httputil.DumpRequest(r, true); strings.Contains(string(dump), "managed_payments") {
			http.Error(w, `{"error":{"type":"invalid_request_error","code":"parameter_unknown","param":"managed_payments"}}`, http.StatusBadRequest)
			return
		}
		mock.ServeHTTP(w, r)
	}))
	t.Cleanup(api.Close)
	admin := apptest.Start(t, apptest.StripeFlags(api.URL)...).Account("0").SignIn()
	require.Contains(t, admin.Post("/wallet/top-up", "amount", "5", "method", "card").Text("main"), "Continue to payment")
	require.Len(t, keys, 2)
	require.NotEqual(t, <-keys, <-keys)
}
