package account

import (
	"context"
	"math"
	"time"

	"shelfmap/models"
)

const throttleWindow = 15 * time.Minute

// allowance is how many attempts one name gets in a window.
type allowance struct {
	name string
	most int
}

// attempt counts before the work is done, so that parallel guesses cannot slip past the limit.
func (s *Service) attempt(ctx context.Context, allowances ...allowance) error {
	now := s.db.NowFunc()
	for _, allowed := range allowances {
		var counted struct {
			Attempts int
			ResetsAt time.Time
		}
		err := s.db.WithContext(ctx).Raw(`
			INSERT INTO throttles AS t VALUES (sha256(convert_to(@name, 'UTF8')), 1, @reset) ON CONFLICT (key) DO UPDATE SET
				attempts = CASE WHEN t.resets_at > @now THEN t.attempts + 1 ELSE 1 END,
				resets_at = CASE WHEN t.resets_at > @now THEN t.resets_at ELSE excluded.resets_at END
			RETURNING attempts, resets_at`,
			map[string]any{"name": allowed.name, "now": now, "reset": now.Add(throttleWindow)}).Scan(&counted).Error
		if err != nil {
			return err
		}
		if counted.Attempts > allowed.most {
			return models.Errorf(models.CodeThrottled, "Too many attempts. Try again in %.0f min.", math.Ceil(counted.ResetsAt.Sub(now).Minutes()))
		}
	}
	return nil
}

// forgive takes back an attempt that turned out to be honest.
func (s *Service) forgive(ctx context.Context, allowances ...allowance) error {
	for _, allowed := range allowances {
		err := s.db.WithContext(ctx).Exec("UPDATE throttles SET attempts = attempts - 1 WHERE key = sha256(convert_to(?, 'UTF8'))", allowed.name).Error
		if err != nil {
			return err
		}
	}
	return nil
}
