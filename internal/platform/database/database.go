// Package database opens and migrates PostgreSQL, and holds the query plumbing that use cases share.
package database

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"shelfmap/internal/platform/errwrap"
)

const maxConnections = 24

// Open connects to the database. Records take their times from now.
func Open(url string, now func() time.Time) (*gorm.DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("read the database address: %w", err)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	disk := watchDisk(&config.Config, now)
	pool := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(setUpSession))
	pool.SetMaxOpenConns(maxConnections)
	pool.SetMaxIdleConns(maxConnections)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	db, err := gorm.Open(unlogged{postgres.Dialector{Config: &postgres.Config{Conn: pool}}}, &gorm.Config{
		Logger:                 logger.Discard, // it would print bound values, secrets among them
		SkipDefaultTransaction: true,
		NowFunc:                now,
		Plugins:                map[string]gorm.Plugin{disk.Name(): disk},
	})
	if err != nil {
		return nil, fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	return db, nil
}

// unlogged spares GORM from writing every value into a statement's text, which Scan does even for a log that is discarded.
type unlogged struct{ postgres.Dialector }

func (unlogged) Explain(statement string, _ ...any) string { return statement }

// Close ends the connections.
func Close(db *gorm.DB) {
	if pool, err := db.DB(); err == nil {
		pool.Close()
	}
}

// Ping reports whether the database answers.
func Ping(ctx context.Context, db *gorm.DB) (err error) {
	defer errwrap.While("reaching the database", &err)
	return db.WithContext(ctx).Exec("SELECT 1").Error
}
