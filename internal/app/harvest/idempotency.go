package harvest

import (
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

const keyLife = 24 * time.Hour

// idempotencyKey has no answer while its harvest runs.
type idempotencyKey struct {
	AccountID string `gorm:"primaryKey"`
	Key       string `gorm:"primaryKey"`
	Request   string
	HarvestID string
	Answer    *Answer   `gorm:"serializer:json"`
	CreatedAt time.Time `gorm:"autoCreateTime:false"`
}

func (r Request) fingerprint() string {
	return fmt.Sprintf("harvest %s cap=%d refresh=%t", r.ScraperID, r.Cap, r.Refresh)
}

func replay(tx *gorm.DB, actor models.Actor, request Request) (*Answer, error) {
	if request.IdempotencyKey == "" {
		return nil, nil
	}
	known, err := database.Optional[idempotencyKey](tx.Where("account_id = ? AND key = ? AND created_at > ?",
		actor.AccountID, request.IdempotencyKey, tx.NowFunc().Add(-keyLife)))
	switch {
	case known == nil:
		return nil, err
	case known.Request != request.fingerprint():
		return nil, models.Errorf(models.CodeIdempotencyReused, "This Idempotency-Key was used for another request. Send a new one.")
	case known.Answer == nil:
		return nil, models.Errorf(models.CodeIdempotencyInFlight, "The first call with this Idempotency-Key is still running. Ask again shortly.")
	}
	return known.Answer, nil
}

func remember(tx *gorm.DB, actor models.Actor, request Request, started Started) error {
	if request.IdempotencyKey == "" {
		return nil
	}
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(&idempotencyKey{
		AccountID: actor.AccountID, Key: request.IdempotencyKey, Request: request.fingerprint(),
		HarvestID: started.HarvestID, Answer: started.Answer, CreatedAt: tx.NowFunc(),
	}).Error
}

// settleKey stores the answer for replays, or frees the key after a failure that cost nothing.
func settleKey(tx *gorm.DB, answer Answer) error {
	key := tx.Model(&idempotencyKey{}).Where("harvest_id = ?", answer.HarvestID)
	if answer.err() != nil && answer.Cost == 0 {
		return key.Delete(&idempotencyKey{}).Error
	}
	return key.Updates(idempotencyKey{Answer: &answer}).Error
}
