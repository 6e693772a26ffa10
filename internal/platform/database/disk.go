package database

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"gorm.io/gorm"
)

const (
	diskWatchName = "disk watch"
	// fullFor keeps a disk that has room for only some writes from counting as full and free by turns.
	fullFor = 10 * time.Second
	// roomProbe needs 4 MB of new blocks. A small write proves nothing, since it may fit into a block that exists.
	roomProbe = "CREATE TEMPORARY TABLE room_probe ON COMMIT DROP AS SELECT repeat('x', 1000) FROM generate_series(1, 4000)"
)

// diskWatch remembers when a pool's statement last failed for lack of room. As a GORM plugin, it travels with the pool.
type diskWatch struct{ lastFull atomic.Pointer[time.Time] }

func (*diskWatch) Name() string              { return diskWatchName }
func (*diskWatch) Initialize(*gorm.DB) error { return nil }

func watchDisk(config *pgconn.Config, now func() time.Time) *diskWatch {
	watch, keepsConnection := &diskWatch{}, config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		if IsFull(err) {
			watch.lastFull.Store(new(now()))
		}
		return keepsConnection(conn, err)
	}
	return watch
}

// HasRoom is false from the moment that a statement of this pool finds the disk full, until a trial write succeeds.
func HasRoom(ctx context.Context, db *gorm.DB) bool {
	watch := db.Plugins[diskWatchName].(*diskWatch)
	last := watch.lastFull.Load()
	if last == nil {
		return true
	}
	if db.NowFunc().Sub(*last) < fullFor || db.WithContext(ctx).Exec(roomProbe).Error != nil {
		return false
	}
	watch.lastFull.CompareAndSwap(last, nil)
	return true
}
