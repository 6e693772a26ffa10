package topup

import (
	"context"
	"strings"

	"gorm.io/gorm"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// Cancel withdraws a transfer that the admin will not send.
func (s *Service) Cancel(ctx context.Context, actor models.Actor, id string) error {
	if err := actor.MayAdminister(); err != nil {
		return err
	}
	if _, err := s.Get(ctx, actor, id); err != nil {
		return err
	}
	return s.changeTransfer(ctx, id, func(tx *gorm.DB, transfer *models.TopUp) error {
		if err := closeTransfer(tx, transfer, models.TopUpCancelled, ""); err != nil {
			return err
		}
		return audit.Admin(tx, actor, "Cancelled the bank transfer %s", transfer.Reference)
	})
}

// Banks drop a reference's dash, or break it with spaces.
var withoutSeparators = strings.NewReplacer("-", "", " ", "")

// Transfers lists every account's transfers for staff, pending ones first. The search is part of a reference or mail address.
func (s *Service) Transfers(ctx context.Context, actor models.Actor, search string, paging models.Paging) (models.Page[models.TopUp], error) {
	if err := actor.MaySupport(); err != nil {
		return models.Page[models.TopUp]{}, err
	}
	search = strings.TrimSpace(search)
	if err := audit.Staff(s.db.WithContext(ctx), actor, "", "Listed transfers matching %q", search); err != nil {
		return models.Page[models.TopUp]{}, err
	}
	query := s.db.WithContext(ctx).Model(&models.TopUp{}).Where("method = ?", models.ByTransfer).
		Where("strpos(replace(reference, '-', ''), upper(?)) > 0 OR strpos(email, lower(?)) > 0", withoutSeparators.Replace(search), search)
	return database.Paginate[models.TopUp](query, "status = 'pending' DESC, created_at DESC, id", paging)
}

// Confirm credits what the bank received, once. Money can also arrive for a transfer that was cancelled or declined.
func (s *Service) Confirm(ctx context.Context, actor models.Actor, id, typedAmount string) error {
	if err := actor.MaySupport(); err != nil {
		return err
	}
	received, err := parseCents(typedAmount)
	if err != nil {
		return err
	}
	if received > 2*Most {
		return models.Invalid("amount", "One transfer can credit at most %s.", 2*Most)
	}
	return s.changeTransfer(ctx, id, func(tx *gorm.DB, transfer *models.TopUp) error {
		if transfer.Status == models.TopUpPaid {
			return errSettled(transfer)
		}
		if err := s.credit(tx, transfer, received, "Top-up by bank transfer"); err != nil {
			return err
		}
		return audit.Staff(tx, actor, transfer.AccountID, "Confirmed the bank transfer %s: %s received", transfer.Reference, received)
	})
}

// Decline closes a transfer with a reason that the customer reads.
func (s *Service) Decline(ctx context.Context, actor models.Actor, id, typedReason string) error {
	if err := actor.MaySupport(); err != nil {
		return err
	}
	reason, err := models.CheckedText("reason", typedReason, 500)
	if err != nil {
		return err
	}
	if reason == "" {
		return models.Invalid("reason", "Give a reason. The customer will read it.")
	}
	return s.changeTransfer(ctx, id, func(tx *gorm.DB, transfer *models.TopUp) error {
		if err := closeTransfer(tx, transfer, models.TopUpDeclined, reason); err != nil {
			return err
		}
		return audit.Staff(tx, actor, transfer.AccountID, "Declined the bank transfer %s: %s", transfer.Reference, reason)
	})
}

func (s *Service) changeTransfer(ctx context.Context, id string, change func(*gorm.DB, *models.TopUp) error) error {
	return s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		transfer, err := database.One[models.TopUp](tx.Clauses(database.ForUpdate).Where("id = ? AND method = ?", id, models.ByTransfer), errNoTopUp)
		if err != nil {
			return err
		}
		return change(tx, &transfer)
	})
}

func closeTransfer(tx *gorm.DB, transfer *models.TopUp, status models.TopUpStatus, note string) error {
	if transfer.Status != models.TopUpPending {
		return errSettled(transfer)
	}
	transfer.Status, transfer.Note = status, note
	return tx.Save(transfer).Error
}

func errSettled(transfer *models.TopUp) error {
	return models.Errorf(models.CodeInvalid, "The transfer %s is %s already. Nothing was changed.", transfer.Reference, transfer.Status)
}
