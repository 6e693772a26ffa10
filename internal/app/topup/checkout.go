package topup

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/stripe/stripe-go/v85"
	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

func newStripeClient(options Options) *stripe.Client {
	return stripe.NewClient(options.StripeKey, stripe.WithBackends(stripe.NewBackendsWithConfig(&stripe.BackendConfig{
		URL: &options.StripeEndpoint, HTTPClient: &http.Client{Timeout: 20 * time.Second},
		EnableTelemetry: new(false), LeveledLogger: &stripe.LeveledLogger{Level: stripe.LevelNull},
	})))
}

func cents(n int64) models.Money { return models.Money(n) * models.Cent }

// openCheckout asks Stripe for a payment page. Both ways back from it lead to a page that only looks.
func (s *Service) openCheckout(ctx context.Context, topUp *models.TopUp) error {
	page := s.options.BaseURL + "/top-ups/" + topUp.ID
	session, err := s.createSession(ctx, stripe.CheckoutSessionCreateParams{
		Params:            stripe.Params{IdempotencyKey: &topUp.ID},
		Mode:              stripe.String(stripe.CheckoutSessionModePayment),
		ClientReferenceID: &topUp.ID,
		CustomerEmail:     &topUp.Email,
		SuccessURL:        new(page + "?checkout=done"),
		CancelURL:         &page,
		// Refunds and disputes must come in euros too.
		AdaptivePricing:   &stripe.CheckoutSessionCreateAdaptivePricingParams{Enabled: new(false)},
		PaymentIntentData: &stripe.CheckoutSessionCreatePaymentIntentDataParams{Description: new("Shelfmap top-up " + topUp.Reference)},
		LineItems: []*stripe.CheckoutSessionCreateLineItemParams{{
			Quantity: new(int64(1)),
			PriceData: &stripe.CheckoutSessionCreateLineItemPriceDataParams{
				Currency:    stripe.String(stripe.CurrencyEUR),
				UnitAmount:  new(int64(topUp.Amount / models.Cent)),
				ProductData: &stripe.CheckoutSessionCreateLineItemPriceDataProductDataParams{Name: new("Shelfmap wallet top-up")},
			},
		}},
	})
	if err != nil {
		s.log.Error("Stripe did not open a checkout", "account", topUp.AccountID, "error", err)
		return models.Errorf(models.CodeUnavailable, "The card payment could not be started, and nothing was charged. Try again in a moment.")
	}
	topUp.SessionID, topUp.CheckoutURL = session.ID, session.URL
	return nil
}

// createSession turns off Managed Payments, which some accounts have on by default: it would refuse the item, or add tax to it.
// The parameter is newer than the SDK's API version, so a Stripe that does not know it is asked again without.
func (s *Service) createSession(ctx context.Context, plain stripe.CheckoutSessionCreateParams) (*stripe.CheckoutSession, error) {
	unmanaged := plain
	unmanaged.AddExtra("managed_payments[enabled]", "false")
	session, err := s.stripe.V1CheckoutSessions.Create(ctx, &unmanaged)
	if stripeErr, ok := errors.AsType[*stripe.Error](err); ok && strings.Contains(stripeErr.Param+stripeErr.Msg, "managed_payments") {
		plain.SetIdempotencyKey(*plain.IdempotencyKey + "-plain")
		return s.stripe.V1CheckoutSessions.Create(ctx, &plain)
	}
	return session, err
}

// noteSession moves a top-up forwards only, so that a late or repeated event changes nothing.
func (s *Service) noteSession(tx *gorm.DB, event stripe.EventType, session stripe.CheckoutSession) error {
	if session.PaymentIntent != nil {
		if err := lockPayment(tx, session.PaymentIntent.ID); err != nil {
			return err
		}
	}
	topUp, err := database.Optional[models.TopUp](tx.Clauses(database.ForUpdate).
		Where("id = ? AND session_id = ? AND method = ?", session.ClientReferenceID, session.ID, models.ByCard))
	if err != nil || topUp == nil {
		return err
	}
	switch {
	case session.PaymentStatus == stripe.CheckoutSessionPaymentStatusPaid && topUp.Status != models.TopUpPaid:
		return s.acceptPayment(tx, topUp, session)
	case !topUp.Waiting():
		return nil
	case event == stripe.EventTypeCheckoutSessionExpired:
		topUp.Status = models.TopUpExpired
	case event == stripe.EventTypeCheckoutSessionAsyncPaymentFailed:
		topUp.Status = models.TopUpFailed
	default:
		topUp.Status = models.TopUpProcessing
	}
	return tx.Save(topUp).Error
}

func (s *Service) acceptPayment(tx *gorm.DB, topUp *models.TopUp, session stripe.CheckoutSession) error {
	if session.PaymentIntent == nil || session.Currency != stripe.CurrencyEUR || cents(session.AmountTotal) != topUp.Amount {
		return s.refusePayment(tx, topUp, session)
	}
	earlier, err := paidBy(tx, session.PaymentIntent.ID)
	if err != nil {
		return err
	}
	if earlier != nil {
		return s.refusePayment(tx, topUp, session)
	}
	topUp.PaymentID = &session.PaymentIntent.ID
	if err := s.credit(tx, topUp, topUp.Amount, "Top-up by card"); err != nil {
		return err
	}
	return s.applyReversals(tx, topUp)
}

// refusePayment leaves the case to people, since another delivery would not mend it.
func (s *Service) refusePayment(tx *gorm.DB, topUp *models.TopUp, session stripe.CheckoutSession) error {
	s.log.Error("a Stripe payment does not match its top-up, and was not credited",
		"topUp", topUp.ID, "session", session.ID, "cents", session.AmountTotal, "currency", session.Currency)
	topUp.Status, topUp.Note = models.TopUpFailed, "The payment does not match this top-up. Contact support with the reference."
	return tx.Save(topUp).Error
}

// lockPayment makes a payment's events take turns, even before a top-up knows the payment's id.
func lockPayment(tx *gorm.DB, paymentID string) error { return database.Lock(tx, "payment "+paymentID) }

func paidBy(tx *gorm.DB, paymentID string) (*models.TopUp, error) {
	return database.Optional[models.TopUp](tx.Clauses(database.ForUpdate).Where("payment_id = ?", paymentID))
}
