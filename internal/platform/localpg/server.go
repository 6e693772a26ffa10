// Package localpg runs a private PostgreSQL from the programs installed on
// this machine. It listens only on a unix socket that no other user can reach.
package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
)

// ErrInUse means that another process runs the data directory's PostgreSQL.
var ErrInUse = errors.New("another Shelfmap is already using this data directory")

// Server is a running PostgreSQL, started or joined by this process.
type Server struct {
	socketDir string
	stop      func() error
}

// Start runs the PostgreSQL of dataDir, creating it the first time. Settings
// are extra "name=value" pairs. The context bounds only the start: the server
// runs until Stop or, on Linux, until this process ends in any way. If it dies
// meanwhile, it is started again.
func Start(ctx context.Context, dataDir string, settings ...string) (*Server, error) {
	dir, turn, err := enter(ctx, dataDir)
	if err != nil {
		return nil, err
	}
	defer turn.Close()
	return own(ctx, dir, settings)
}

// Join gives a short command the database of the server running in dataDir;
// Stop then does nothing. With no server running, Join starts PostgreSQL
// itself, and other calls of Start and Join wait until it is stopped.
func Join(ctx context.Context, dataDir string) (*Server, error) {
	dir, turn, err := enter(ctx, dataDir)
	if err != nil {
		return nil, err
	}
	server, err := own(ctx, dir, nil)
	if err != nil {
		turn.Close()
		if errors.Is(err, ErrInUse) {
			return joinRunning(dir)
		}
		return nil, err
	}
	stop := server.stop
	server.stop = func() error {
		defer turn.Close()
		return stop()
	}
	return server, nil
}

// URL is the connection string of the shelfmap database, for pgx or libpq.
func (s *Server) URL() string { return s.DatabaseURL(databaseName) }

// DatabaseURL is the connection string of another database on this server.
func (s *Server) DatabaseURL(name string) string { return connectionURL(s.socketDir, name) }

// Stop ends open connections, shuts PostgreSQL down cleanly and frees the data
// directory. It may be called more than once.
func (s *Server) Stop() error { return s.stop() }

// enter waits for the turn to start or join. Whoever starts PostgreSQL keeps
// the turn until it is ready, so nobody joins one that is half started.
func enter(ctx context.Context, path string) (dataDir, *os.File, error) {
	dir, err := openDataDir(path)
	if err != nil {
		return "", nil, err
	}
	turn, err := waitForLock(ctx, dir.turnLock())
	return dir, turn, err
}

func own(ctx context.Context, dir dataDir, settings []string) (*Server, error) {
	lock, err := tryLock(dir.ownerLock())
	if errors.Is(err, ErrInUse) {
		return nil, fmt.Errorf("%w (%s): stop it first, or choose another --data-dir", err, dir)
	}
	if err != nil {
		return nil, err
	}
	running, err := launch(ctx, dir, settings)
	if err != nil {
		lock.Close()
		return nil, err
	}
	stop := supervise(running)
	return &Server{socketDir: running.socketDir, stop: sync.OnceValue(func() error {
		defer lock.Close()
		return stop()
	})}, nil
}

func joinRunning(dir dataDir) (*Server, error) {
	running, ok := readPIDFile(dir)
	if !ok || !running.ready {
		return nil, fmt.Errorf("the Shelfmap that uses %s has no database running: try again, or see %s", dir, dir.log())
	}
	return &Server{socketDir: running.socketDir, stop: func() error { return nil }}, nil
}
