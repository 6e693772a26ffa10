package acceptance

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"shelfmap/internal/apptest"
	"shelfmap/models"
)

const stripeSigningSecret = "whsec_test"

// startStripeMock runs Stripe's own mock, which checks each request against Stripe's API description.
func startStripeMock(t *testing.T) *url.URL {
	mock := exec.CommandContext(t.Context(), "../../.tools/stripe-mock", "-http-addr", "127.0.0.1:0", "-https-addr", "127.0.0.1:0")
	out, err := mock.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, mock.Start(), "run tools/install-stripe-mock.sh")
	t.Cleanup(func() { _ = mock.Wait() })
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if _, host, found := strings.Cut(lines.Text(), "for HTTP at address: "); found {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return &url.URL{Scheme: "http", Host: host}
		}
	}
	require.FailNow(t, "stripe-mock did not start")
	return nil
}

// stripeApp is a server that takes cards, with what it last asked of Stripe.
type stripeApp struct {
	*apptest.App
	api   *httptest.Server
	asked chan url.Values
}

func startWithStripe(t *testing.T) stripeApp {
	mock, asked := httputil.NewSingleHostReverseProxy(startStripeMock(t)), make(chan url.Values, 1)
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
	return stripeApp{apptest.Start(t, "--stripe-api-url="+api.URL, "--stripe-secret-key=sk_test_123", "--stripe-webhook-secret="+stripeSigningSecret), api, asked}
}

func (a stripeApp) deliverSigned(event, secret string) apptest.Reply {
	signed := webhook.GenerateTestSignedPayload(&webhook.UnsignedPayload{Payload: []byte(event), Secret: secret})
	return a.Client("").Send(http.MethodPost, "/webhooks/stripe", event, "Stripe-Signature", signed.Header)
}

func (a stripeApp) deliver(events ...string) {
	for _, event := range events {
		reply := a.deliverSigned(event, stripeSigningSecret)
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
	object["currency"], object["payment_intent"] = "eur", "pi_"+p.Reference
	event, err := json.Marshal(apptest.Object{
		"id": models.NewID("evt"), "object": "event", "api_version": stripe.APIVersion, "type": kind, "data": apptest.Object{"object": object},
	})
	require.NoError(p.t, err)
	return string(event)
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
