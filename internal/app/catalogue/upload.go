package catalogue

import (
	"context"
	"fmt"
	"time"

	"shelfmap/internal/format/productsheet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/models"
)

const uploadLife = 24 * time.Hour

// ErrUploadOver answers for an upload that is no longer kept.
var ErrUploadOver = models.Errorf(models.CodeInvalid, "That preview is over: it was confirmed, is a day old, or has made way for a newer one.")

// Upload is a sheet between its preview and its confirmation.
type Upload struct {
	ID, Name string
	Data     []byte
}

// KeepUpload replaces the user's last one, if the sheet can be read.
func (s *Service) KeepUpload(ctx context.Context, actor models.Actor, name string, data []byte) (id string, err error) {
	defer errwrap.While("keeping an upload", &err)
	if _, err := s.PreviewSheet(ctx, actor, string(data), productsheet.Choices{}); err != nil {
		return "", err
	}
	id = models.NewID("upl")
	err = s.DB.WithContext(ctx).Exec(`INSERT INTO catalogue_uploads VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (account_id, user_id)
		DO UPDATE SET (id, name, data, created_at) = (excluded.id, excluded.name, excluded.data, excluded.created_at)`,
		id, actor.AccountID, actor.UserID, models.Storable(models.Shortened(name, 100)), data, s.DB.NowFunc()).Error
	if err != nil {
		return "", fmt.Errorf("keeping the sheet: %w", err)
	}
	return id, nil
}

// Upload returns one that the account keeps.
func (s *Service) Upload(ctx context.Context, actor models.Actor, id string) (_ Upload, err error) {
	defer errwrap.While("loading an upload", &err)
	return database.One[Upload](s.DB.WithContext(ctx).Table("catalogue_uploads").
		Where("id = ? AND account_id = ? AND created_at > ?", models.Storable(id), actor.AccountID, s.DB.NowFunc().Add(-uploadLife)), ErrUploadOver)
}

// ConfirmUpload stores a kept sheet, and forgets it.
func (s *Service) ConfirmUpload(ctx context.Context, actor models.Actor, id string, chosen productsheet.Choices, answer Confirmation) (Preview, error) {
	upload, err := s.Upload(ctx, actor, id)
	if err != nil {
		return Preview{}, err
	}
	done, err := s.StoreSheet(ctx, actor, string(upload.Data), chosen, answer)
	if err == nil {
		// The products are stored whatever becomes of this, and the nightly purge takes what it leaves.
		s.DB.WithContext(ctx).Exec("DELETE FROM catalogue_uploads WHERE id = ?", upload.ID)
	}
	return done, err
}

// PurgeUploads forgets those that nobody confirmed.
func (s *Service) PurgeUploads(ctx context.Context) (err error) {
	defer errwrap.While("purging uploads", &err)
	return s.DB.WithContext(ctx).Exec("DELETE FROM catalogue_uploads WHERE created_at <= ?", s.DB.NowFunc().Add(-uploadLife)).Error
}
