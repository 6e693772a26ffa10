package acceptance

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/models"
)

// stripeApp is a server that takes cards, with what it last asked of Stripe.
type stripeApp struct {
	*apptest.App
	api   *httptest.Server
	asked chan url.Values
}

func startWithStripe(t *testing.T, flags ...string) stripeApp {
	mock, asked := httputil.NewSingleHostReverseProxy(apptest.StripeMock(t)), make(chan url.Values, 1)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		form, _ := url.ParseQuery(string(body))
		select {
		case asked <- form:
		default:
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		mock.ServeHTTP(w, r)
	}))
	t.Cleanup(api.Close)
	return stripeApp{apptest.Start(t, append(apptest.StripeFlags(api.URL), flags...)...), api, asked}
}

func (a stripeApp) deliver(events ...string) {
	for _, event := range events {
		reply := a.DeliverSigned(event, apptest.StripeSigningSecret)
		require.Equal(a.T, 200, reply.Status, reply.Body)
	}
}

// cardPayment is a top-up of 50 euros, and writes the events that Stripe would send about it.
type cardPayment struct {
	models.TopUp
	t testing.TB
}

func (a stripeApp) startPayment(admin *apptest.Visitor) cardPayment {
	page := admin.Post("/wallet/top-up", "amount", "50", "method", "card")
	payment := cardPayment{t: a.T}
	require.NoError(a.T, a.DB.Take(&payment.TopUp, "id = ?", path.Base(page.Path)).Error, page.Text("main"))
	return payment
}

func (p cardPayment) event(kind string, object apptest.Object) string {
	return apptest.StripeEvent(p.t, p.TopUp, kind, object)
}

func (p cardPayment) session(kind, status string) string {
	return p.event("checkout.session."+kind, apptest.Object{"id": p.SessionID, "client_reference_id": p.ID, "payment_status": status, "amount_total": 5000})
}

func (p cardPayment) paid() string { return p.session("completed", "paid") }

func (p cardPayment) refundedInAll(euros int) string {
	return p.event("charge.refunded", apptest.Object{"id": "ch_1", "amount": 5000, "amount_refunded": euros * 100})
}

func (p cardPayment) refund(id string, euros int, status string) string {
	return p.event("refund.updated", apptest.Object{"id": id, "amount": euros * 100, "status": status})
}

func (p cardPayment) dispute(status string) string {
	return p.event("charge.dispute.updated", apptest.Object{"id": "dp_1", "amount": 5000, "status": status})
}
