package account

import (
	"fmt"
	"slices"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
)

// holdings names, in sorted order, all that owns rows of the download: the account, its link lists, sitemaps, crawls and unpruned runs.
// A list's name changes when links are taken off it or restored.
func holdings(db *gorm.DB, accountID string) (names []string, err error) {
	err = db.Raw(`
		SELECT id::text FROM accounts WHERE id = @account
		UNION ALL SELECT concat_ws(' ', l.id, undo_at, undo_count) FROM link_lists l JOIN scrapers s ON s.id = scraper_id WHERE account_id = @account
		UNION ALL SELECT id FROM entry_sets WHERE account_id = @account AND expires_at IS NOT NULL
		UNION ALL SELECT id FROM crawls WHERE account_id = @account
		UNION ALL SELECT id FROM runs WHERE account_id = @account AND NOT pruned`, map[string]any{"account": accountID}).Scan(&names).Error
	if err != nil {
		return nil, fmt.Errorf("listing what the account holds: %w", err)
	}
	if len(names) == 0 {
		return nil, database.ErrRowsGone
	}
	slices.Sort(names)
	return names, nil
}

// stillHeld fails a download during which rows were deleted. Rows that were added do no harm.
func stillHeld(db *gorm.DB, accountID string, before []string) error {
	after, err := holdings(db, accountID)
	if err != nil {
		return err
	}
	for _, name := range before {
		if _, held := slices.BinarySearch(after, name); !held {
			return database.ErrRowsGone
		}
	}
	return nil
}
