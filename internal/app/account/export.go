package account

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"gorm.io/gorm"

	"shelfmap/internal/app/audit"
	"shelfmap/internal/format/sheet"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/models"
)

const exportBatch = 2000

// Export returns what writes the account's data, as a ZIP of JSON Lines files.
func (s *Service) Export(ctx context.Context, actor models.Actor) (_ func(context.Context, io.Writer) error, err error) {
	defer errwrap.While("starting the download of the account's data", &err)
	if err := actor.MayAdminister(); err != nil {
		return nil, err
	}
	if err := audit.Admin(s.db.WithContext(ctx), actor, "Downloaded the account's data"); err != nil {
		return nil, err
	}
	return func(ctx context.Context, w io.Writer) error {
		return writeArchive(s.db.WithContext(ctx), actor.AccountID, w)
	}, nil
}

func writeArchive(db *gorm.DB, accountID string, w io.Writer) (err error) {
	defer errwrap.While("writing the account's data", &err)
	before, err := holdings(db, accountID)
	if err != nil {
		return err
	}
	archive := sheet.NewArchive(w)
	for _, table := range exportedTables {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: table.file + ".jsonl", Method: zip.Deflate, Modified: db.NowFunc()})
		if err == nil {
			err = table.write(db, accountID, file)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", table.file, err)
		}
	}
	if err := stillHeld(db, accountID, before); err != nil {
		return err
	}
	return archive.Close()
}

func (e exportedTable) write(db *gorm.DB, accountID string, w io.Writer) error {
	if e.parents == "" {
		return e.writeRowsOf(db, accountID, w)
	}
	var parents []string
	if err := db.Raw(e.parents, accountID).Scan(&parents).Error; err != nil {
		return err
	}
	for _, parent := range parents {
		if err := e.writeRowsOf(db, parent, w); err != nil {
			return err
		}
	}
	return nil
}

// writeRowsOf reads a batch whole before it writes, so that a slow download holds no connection.
func (e exportedTable) writeRowsOf(db *gorm.DB, owner string, w io.Writer) error {
	if e.unpack != nil {
		return e.unpack(db, owner, w)
	}
	key, size := strings.Join(e.key, ", "), cmp.Or(e.batch, exportBatch)
	all := db.Table(e.table).Where(e.owner+" = ?", owner).Where(e.only).Order(key).Limit(size).
		Select(fmt.Sprintf("(SELECT row_to_json(r) FROM (SELECT %s) r)::text AS line, to_json(ARRAY[%s]::text[])::text AS place", e.columns, key)).
		Session(&gorm.Session{})
	for rest := all; ; {
		var batch []struct{ Line, Place string }
		if err := rest.Scan(&batch).Error; err != nil {
			return err
		}
		for _, row := range batch {
			if _, err := fmt.Fprintln(w, row.Line); err != nil {
				return err
			}
		}
		if len(batch) < size {
			return nil
		}
		var place []string
		if err := json.Unmarshal([]byte(batch[len(batch)-1].Place), &place); err != nil {
			return err
		}
		rest = all.Where("("+key+") > ?", place)
	}
}
