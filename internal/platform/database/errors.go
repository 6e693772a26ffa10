package database

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"regexp"

	"github.com/jackc/pgx/v5/pgconn"
)

func state(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

// IsDuplicate reports whether a unique index refused a row.
func IsDuplicate(err error) bool { return state(err) == "23505" }

// IsLockTimeout reports whether a statement gave up waiting for a lock.
func IsLockTimeout(err error) bool { return state(err) == "55P03" }

// IsBadText reports whether PostgreSQL refused text for a NUL or invalid UTF-8.
func IsBadText(err error) bool { return state(err) == "22021" || state(err) == "22P05" }

// passingState matches a lost connection, a shutdown, a transaction ended for idling, and a primary that has become a standby.
var passingState = regexp.MustCompile(`^(08|57P|25P03|25006)`)

// IsDown reports whether the database could not be reached, so that trying again later may work.
func IsDown(err error) bool {
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[*net.OpError](err)
	return connecting || network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, pgconn.ErrConnClosed) || passingState.MatchString(state(err))
}

// IsFull reports whether the database's disk had no room for a write. The same write can work once there is room.
func IsFull(err error) bool { return state(err) == "53100" }
