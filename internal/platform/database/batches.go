package database

import (
	"database/sql"

	"gorm.io/gorm"

	"shelfmap/internal/platform/errwrap"
	"shelfmap/models"
)

// BatchSize is how many rows InBatches reads at a time.
const BatchSize = 2000

// ErrRowsGone ends a reading that could no longer be whole.
var ErrRowsGone = models.Errorf(models.CodeNotFound, "These rows were deleted or changed, so they cannot be read whole. Reload to see what is there now.")

// InBatches hands over a query's rows in the order of key, and holds no connection while consume runs.
// key lists the columns that end an index, and keyOf gives a row's values for them.
// Rows that are deleted meanwhile are left out, so a caller who needs them all ends with StillThere.
func InBatches[T any](rows *gorm.DB, key string, keyOf func(T) []any, consume func([]T) error) (err error) {
	defer errwrap.While("working in batches", &err)
	rows = rows.Order(key).Limit(BatchSize).Session(&gorm.Session{})
	for rest := rows; ; {
		var batch []T
		if err := findInIndexOrder(rest, &batch); err != nil || len(batch) == 0 {
			return err
		}
		if err := consume(batch); err != nil || len(batch) < BatchSize {
			return err
		}
		rest = rows.Where("("+key+") > ?", keyOf(batch[len(batch)-1]))
	}
}

// findInIndexOrder forbids a sort: where the statistics miss the rows' owner, the planner may sort all of them for each batch.
// A caller's own transaction keeps its settings.
func findInIndexOrder(rows *gorm.DB, batch any) error {
	if _, inTransaction := rows.Statement.ConnPool.(SQLTx); inTransaction {
		return rows.Find(batch).Error
	}
	return rows.Transaction(func(tx *gorm.DB) error {
		err := tx.Session(&gorm.Session{NewDB: true}).Exec("SELECT set_config('enable_sort', 'off', true), set_config('jit', 'off', true)").Error
		if err != nil {
			return err
		}
		return tx.Find(batch).Error
	})
}

// StillThere returns ErrRowsGone if the query finds nothing.
func StillThere(owner *gorm.DB) error {
	var found int64
	if err := owner.Count(&found).Error; err != nil || found > 0 {
		return err
	}
	return ErrRowsGone
}

// Snapshot lets several queries see the database as it was at the first of them.
func Snapshot(db *gorm.DB, read func(tx *gorm.DB) error) error {
	return db.Transaction(read, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
}
