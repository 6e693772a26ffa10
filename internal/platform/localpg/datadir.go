package localpg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// DefaultDataDir is where the private PostgreSQL lives unless told otherwise.
func DefaultDataDir() string {
	return defaultDataDir(runtime.GOOS, os.Geteuid(), os.Getenv)
}

func defaultDataDir(goos string, uid int, getenv func(string) string) string {
	switch {
	case uid == 0: // The postgres user cannot reach root's home.
		return "/var/lib/shelfmap"
	case filepath.IsAbs(getenv("XDG_DATA_HOME")):
		return filepath.Join(getenv("XDG_DATA_HOME"), "shelfmap")
	case goos == "darwin":
		return filepath.Join(getenv("HOME"), "Library", "Application Support", "shelfmap")
	default:
		return filepath.Join(getenv("HOME"), ".local", "share", "shelfmap")
	}
}

// dataDir is the absolute path of a data directory.
type dataDir string

func (d dataDir) cluster() string   { return filepath.Join(string(d), "postgres") }
func (d dataDir) log() string       { return filepath.Join(string(d), "postgres.log") }
func (d dataDir) ownerLock() string { return filepath.Join(string(d), "owner.lock") }
func (d dataDir) turnLock() string  { return filepath.Join(string(d), "turn.lock") }

// RequireData fails unless path already holds a private PostgreSQL. It creates nothing.
func RequireData(path string) error {
	_, err := os.Stat(filepath.Join(dataDir(path).cluster(), "PG_VERSION"))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no database in %s: pass the --data-dir or --database-url that the server uses", path)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s belongs to another user: run this command as the user that runs the server", path)
	}
	return err
}

func openDataDir(path string) (dataDir, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		err = os.MkdirAll(path, 0o755)
	}
	if err == nil && os.Geteuid() == 0 {
		err = allowPassageIfEmpty(path)
	}
	if err != nil {
		return "", fmt.Errorf("prepare the data directory: %w", err)
	}
	return dataDir(path), nil
}

// allowPassageIfEmpty lets the postgres user through a directory that mktemp or
// a strict umask closed. One that holds anything keeps its permissions.
func allowPassageIfEmpty(path string) error {
	if files, err := os.ReadDir(path); err != nil || len(files) > 0 {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return os.Chmod(path, info.Mode()|0o011)
}
