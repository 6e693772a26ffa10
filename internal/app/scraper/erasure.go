package scraper

import (
	"fmt"

	"gorm.io/gorm"

	"shelfmap/models"
)

// BeforeErasure waits out the workers of the account's running scrapers, then locks all of its scrapers.
func BeforeErasure(tx *gorm.DB, accountID string) error {
	var running []string
	err := tx.Model(&models.Scraper{}).Where("account_id = ? AND last_run_state IN ?", accountID, []models.RunState{models.RunQueued, models.RunRunning}).
		Order("id").Pluck("id", &running).Error
	if err != nil {
		return fmt.Errorf("list running scrapers: %w", err)
	}
	for _, id := range running {
		if err := TakeLock(tx, accountID, id); err != nil {
			return fmt.Errorf("wait for a running scraper: %w", err)
		}
	}
	if err := tx.Exec("SELECT FROM scrapers WHERE account_id = ? ORDER BY id FOR UPDATE", accountID).Error; err != nil {
		return fmt.Errorf("lock scrapers: %w", err)
	}
	return nil
}
