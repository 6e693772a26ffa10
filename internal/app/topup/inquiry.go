package topup

import (
	"context"
	"errors"
	"fmt"

	"github.com/stripe/stripe-go/v85"
	"gorm.io/gorm"

	"shelfmap/models"
)

// AskAboutOpenPayments makes up for events that never came. It asks Stripe about a card payment that is open
// after a minute, and then after a quarter of its age each time, but at least hourly.
func (s *Service) AskAboutOpenPayments(ctx context.Context) error {
	if !s.Offer().Card {
		return nil
	}
	var due []models.TopUp
	err := s.db.WithContext(ctx).Raw(`
		UPDATE top_ups SET asked_at = @now WHERE id IN (
			SELECT id FROM top_ups WHERE method = 'card' AND status IN ('pending', 'processing')
			AND coalesce(asked_at, created_at) + least(greatest((asked_at - created_at) / 4, interval '1 minute'), interval '1 hour') <= @now
			ORDER BY asked_at NULLS FIRST LIMIT 20 FOR UPDATE SKIP LOCKED)
		RETURNING *`, map[string]any{"now": s.db.NowFunc()}).Scan(&due).Error
	if err != nil {
		return fmt.Errorf("finding open card payments: %w", err)
	}
	for _, topUp := range due {
		if err := s.askAbout(ctx, topUp); err != nil && ctx.Err() == nil {
			s.log.Error("Stripe could not be asked about a payment", "topUp", topUp.ID, "error", err)
		}
	}
	return nil
}

// askAbout does what the events about a top-up's checkout would have done.
func (s *Service) askAbout(ctx context.Context, topUp models.TopUp) error {
	session, err := s.stripe.V1CheckoutSessions.Retrieve(ctx, topUp.SessionID, nil)
	if refusal, ok := errors.AsType[*stripe.Error](err); ok && refusal.Code == stripe.ErrorCodeResourceMissing {
		// It was opened with another key, such as a test key. An event that it was paid would still credit it.
		session = &stripe.CheckoutSession{ID: topUp.SessionID, ClientReferenceID: topUp.ID, Status: stripe.CheckoutSessionStatusExpired}
	} else if err != nil {
		return fmt.Errorf("retrieving the checkout: %w", err)
	}
	event, err := s.missedEvent(ctx, session)
	if err != nil || event == "" {
		return err
	}
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error { return s.noteSession(tx, event, *session) })
	if err != nil || session.PaymentStatus != stripe.CheckoutSessionPaymentStatusPaid || session.PaymentIntent == nil {
		return err
	}
	return s.askAboutReversals(ctx, session.PaymentIntent.ID)
}

// missedEvent is the event that would have told of the session's state, or "" while it is open.
func (s *Service) missedEvent(ctx context.Context, session *stripe.CheckoutSession) (stripe.EventType, error) {
	switch {
	case session.Status == stripe.CheckoutSessionStatusExpired:
		return stripe.EventTypeCheckoutSessionExpired, nil
	case session.Status != stripe.CheckoutSessionStatusComplete:
		return "", nil
	case session.PaymentStatus == stripe.CheckoutSessionPaymentStatusPaid || session.PaymentIntent == nil:
		return stripe.EventTypeCheckoutSessionCompleted, nil
	}
	// A session looks the same whether a slow payment is on its way or has failed.
	payment, err := s.stripe.V1PaymentIntents.Retrieve(ctx, session.PaymentIntent.ID, nil)
	if err != nil {
		return "", fmt.Errorf("retrieving the payment: %w", err)
	}
	if payment.Status == stripe.PaymentIntentStatusRequiresPaymentMethod || payment.Status == stripe.PaymentIntentStatusCanceled {
		return stripe.EventTypeCheckoutSessionAsyncPaymentFailed, nil
	}
	return stripe.EventTypeCheckoutSessionCompleted, nil
}

// askAboutReversals is for a payment whose own event was lost, since those of its refunds and disputes may be too.
func (s *Service) askAboutReversals(ctx context.Context, paymentID string) error {
	db := s.db.WithContext(ctx)
	for refund, err := range s.stripe.V1Refunds.List(ctx, &stripe.RefundListParams{PaymentIntent: &paymentID}).All(ctx) {
		if err != nil {
			return fmt.Errorf("listing the payment's refunds: %w", err)
		}
		if err := db.Transaction(func(tx *gorm.DB) error { return s.noteRefund(tx, *refund) }); err != nil {
			return err
		}
	}
	for dispute, err := range s.stripe.V1Disputes.List(ctx, &stripe.DisputeListParams{PaymentIntent: &paymentID}).All(ctx) {
		if err != nil {
			return fmt.Errorf("listing the payment's disputes: %w", err)
		}
		if err := db.Transaction(func(tx *gorm.DB) error { return s.noteDispute(tx, *dispute) }); err != nil {
			return err
		}
	}
	return nil
}
