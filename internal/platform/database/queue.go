package database

import (
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/rivermigrate"
	"golang.org/x/sync/semaphore"
	"gorm.io/gorm"

	"shelfmap/internal/platform/errwrap"
)

// SQLTx is the transaction type that River's client is generic over.
type SQLTx = *sql.Tx

// QueueDriver lets River share the pool, with one connection of its own to listen on. Call release when done.
func QueueDriver(ctx context.Context, db *gorm.DB, url string) (driver riverdriver.Driver[SQLTx], release func(), err error) {
	defer errwrap.While("connecting the queue", &err)
	pool, err := db.DB()
	if err != nil {
		return nil, nil, err
	}
	listener, err := pgxpool.New(context.WithoutCancel(ctx), url)
	if err != nil {
		return nil, nil, err
	}
	return frugalDriver{riverdatabasesql.NewWithPgxListener(pool, listener), semaphore.NewWeighted(fetchesAtOnce)}, listener.Close, nil
}

// fetchesAtOnce keeps River's queues, which all look for jobs at the same moment, from opening a connection each.
const fetchesAtOnce = 2

type frugalDriver struct {
	*riverdatabasesql.Driver
	fetches *semaphore.Weighted
}

func (d frugalDriver) GetExecutor() riverdriver.Executor {
	return frugalExecutor{d.Driver.GetExecutor(), d.fetches}
}

type frugalExecutor struct {
	riverdriver.Executor
	fetches *semaphore.Weighted
}

func (e frugalExecutor) JobGetAvailable(ctx context.Context, params *riverdriver.JobGetAvailableParams) (*riverdriver.JobGetAvailableResult, error) {
	if err := e.fetches.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer e.fetches.Release(1)
	return e.Executor.JobGetAvailable(ctx, params)
}

// migrateQueue brings River's own tables up to date. Its migrator takes no lock.
func migrateQueue(ctx context.Context, db *gorm.DB, pool *sql.DB) error {
	migrator, err := rivermigrate.New(riverdatabasesql.New(pool), nil)
	if err != nil {
		return err
	}
	return db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if err := AllowIdling(tx); err != nil {
			return err
		}
		if err := Lock(tx, "queue migrations"); err != nil {
			return err
		}
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
}
