package account

import (
	"encoding/json"
	"errors"
	"io"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/entries"
)

type exportedEntry struct {
	HarvestID    string    `json:"harvest_id"`
	URL          string    `json:"url"`
	Image        string    `json:"image"`
	ImageTitle   string    `json:"image_title"`
	LastModified time.Time `json:"last_modified,omitzero"`
	Source       string    `json:"source"`
}

// writeEntries writes the addresses that one harvest stored.
func writeEntries(db *gorm.DB, harvestID string, w io.Writer) error {
	ctx, lines := db.Statement.Context, json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	set, err := entries.Open(ctx, db, harvestID)
	if err == nil {
		err = set.Each(ctx, entries.Filter{}, func(block []entries.Entry) error {
			for _, e := range block {
				if err := lines.Encode(exportedEntry{harvestID, e.URL, e.Image, e.ImageTitle, e.Modified(), e.Source}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if errors.Is(err, entries.ErrGone) {
		return database.ErrRowsGone
	}
	return err
}
