package database

import (
	"context"
	"database/sql"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"gorm.io/gorm"
)

// BulkTx is a transaction that can also COPY.
type BulkTx struct {
	*gorm.DB
	conn *sql.Conn
}

// Bulk runs work in a transaction that can also COPY.
func Bulk(ctx context.Context, db *gorm.DB, work func(BulkTx) error) error {
	return db.WithContext(ctx).Connection(func(pinned *gorm.DB) error {
		conn := pinned.Statement.ConnPool.(*sql.Conn)
		return pinned.Session(&gorm.Session{NewDB: true}).Transaction(func(tx *gorm.DB) error {
			return work(BulkTx{DB: tx, conn: conn})
		})
	})
}

// Copy streams rows into a table. The source must not use this transaction.
func (tx BulkTx) Copy(table string, columns []string, rows pgx.CopyFromSource) error {
	return tx.conn.Raw(func(driverConn any) error {
		_, err := driverConn.(*stdlib.Conn).Conn().CopyFrom(tx.Statement.Context, pgx.Identifier{table}, columns, rows)
		return err
	})
}
