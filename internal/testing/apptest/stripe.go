package apptest

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-go/v85/webhook"

	"shelfmap/models"
)

// The secrets that StripeFlags gives a server.
const (
	StripeKey           = "sk_test_123"
	StripeSigningSecret = "whsec_test"
)

// StripeMock runs Stripe's own mock, which checks each request against Stripe's API description.
func StripeMock(t testing.TB) *url.URL {
	_, here, _, _ := runtime.Caller(0)
	mock := exec.CommandContext(t.Context(), filepath.Join(here, "../../../../.tools/stripe-mock"), "-http-addr", "127.0.0.1:0", "-https-addr", "127.0.0.1:0")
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

// StripeFlags make a server take cards through the API at that address.
func StripeFlags(apiURL string) []string {
	return []string{"--stripe-api-url=" + apiURL, "--stripe-secret-key=" + StripeKey, "--stripe-webhook-secret=" + StripeSigningSecret}
}

// StripeEvent writes an event about a top-up's payment.
func StripeEvent(t testing.TB, topUp models.TopUp, kind string, object Object) string {
	object["currency"], object["payment_intent"] = "eur", "pi_"+topUp.Reference
	event, err := json.Marshal(Object{
		"id": models.NewID("evt"), "object": "event", "api_version": stripe.APIVersion, "type": kind, "data": Object{"object": object},
	})
	require.NoError(t, err)
	return string(event)
}

// DeliverSigned posts an event to the webhook, as Stripe would.
func (a *App) DeliverSigned(event, secret string) Reply {
	signed := webhook.GenerateTestSignedPayload(&webhook.UnsignedPayload{Payload: []byte(event), Secret: secret})
	return a.Client("").Send(http.MethodPost, "/webhooks/stripe", event, "Stripe-Signature", signed.Header)
}
