package linklist

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"
	"gorm.io/gorm/clause"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

const (
	importLife  = 24 * time.Hour
	importBatch = 5_000
	// An import of more links, or a file that unpacks to more bytes, waits for the large turn.
	smallImportLinks = 100_000
	smallImportBytes = 16 << 20
)

var errImportGone = models.Errorf(models.CodeInvalid,
	"This preview was already added, is over a day old, or has been replaced by a newer one. Nothing was changed. Paste or upload the links again.")

// linkImport keeps a preview's links until they are confirmed, on any instance. A list has at most one.
type linkImport struct {
	ListID    string `gorm:"primaryKey"`
	ID        string
	Links     []byte
	LinkCount int
	CreatedAt time.Time
}

func (s *Service) keepImport(ctx context.Context, listID string, links []byte, count int) (id string, err error) {
	db := s.db.WithContext(ctx)
	pending := linkImport{ListID: listID, ID: models.NewID("imp"), Links: links, LinkCount: count, CreatedAt: db.NowFunc()}
	return pending.ID, db.Clauses(clause.OnConflict{
		Columns: []clause.Column{{Name: "list_id"}}, DoUpdates: clause.AssignmentColumns([]string{"id", "links", "link_count", "created_at"}),
	}).Create(&pending).Error
}

// ConfirmImport adds the links of a preview, once.
func (s *Service) ConfirmImport(ctx context.Context, actor models.Actor, scraperID, importID string) (added Added, err error) {
	var count int
	if err := s.db.WithContext(ctx).Raw(`SELECT link_imports.link_count FROM link_imports
		WHERE id = ? AND list_id = (SELECT id FROM link_lists WHERE scraper_id = ?)`, models.Storable(importID), models.Storable(scraperID)).Scan(&count).Error; err != nil {
		return added, fmt.Errorf("size up an import: %w", err)
	}
	err = s.inLargeTurnIf(ctx, count > smallImportLinks, actor.AccountID, func(ctx context.Context) error {
		added, err = s.confirmImport(ctx, actor, scraperID, importID)
		return err
	})
	return added, err
}

func (s *Service) confirmImport(ctx context.Context, actor models.Actor, scraperID, importID string) (added Added, err error) {
	_, err = s.change(ctx, actor, scraperID, func(tx database.BulkTx, scraper *models.Scraper) error {
		var pending linkImport
		taken := tx.Raw("DELETE FROM link_imports WHERE list_id = ? AND id = ? AND created_at > ? RETURNING *",
			scraper.List.ID, models.Storable(importID), tx.NowFunc().Add(-importLife)).Scan(&pending)
		if err := database.Changed(taken, errImportGone); err != nil {
			return err
		}
		added, err = s.insert(ctx, tx, scraper, pending.feed, byHand)
		return err
	})
	return added, err
}

// PurgeImports drops the previews that can no longer be confirmed.
func (s *Service) PurgeImports(ctx context.Context) error {
	db := s.db.WithContext(ctx)
	return db.Exec("DELETE FROM link_imports WHERE created_at <= ?", db.NowFunc().Add(-importLife)).Error
}

// importLine is a link as a pending import stores it.
func importLine(url, title string) []byte {
	return []byte(url + "\t" + title + "\n")
}

func (i linkImport) feed(offer func([]Link) error) error {
	unpacked, err := zstd.NewReader(bytes.NewReader(i.Links), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return err
	}
	defer unpacked.Close()
	var batch []Link
	lines := bufio.NewScanner(unpacked)
	for lines.Scan() {
		url, title, _ := strings.Cut(lines.Text(), "\t")
		if batch = append(batch, Link{URL: url, Title: title}); len(batch) == importBatch {
			if err := offer(batch); err != nil {
				return err
			}
			batch = nil
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	return offer(batch)
}
