package localpg

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// pidFile is what PostgreSQL says of itself in postmaster.pid.
type pidFile struct {
	pid       int
	socketDir string
	ready     bool
}

func readPIDFile(dir dataDir) (pidFile, bool) {
	const pidLine, socketLine, statusLine = 0, 4, 7
	content, err := os.ReadFile(filepath.Join(dir.cluster(), "postmaster.pid"))
	lines := strings.Split(string(content), "\n")
	if err != nil || len(lines) <= statusLine {
		return pidFile{}, false
	}
	pid, err := strconv.Atoi(lines[pidLine])
	ready := strings.TrimSpace(lines[statusLine]) == "ready"
	return pidFile{pid: pid, socketDir: lines[socketLine], ready: ready}, err == nil && pid > 0
}

func (f pidFile) isListening(ctx context.Context) bool {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(f.socketDir, socketName))
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// stopOrphan ends a PostgreSQL that outlived its Shelfmap: on Linux one still
// shutting down, on macOS one that was never told to. Only an answer on the
// socket proves that the pid has not passed to some other program since.
func stopOrphan(ctx context.Context, dir dataDir) error {
	// PostgreSQL closes its socket a moment before it removes the file.
	const lastMoment = time.Second
	lastHeard := time.Now()
	for time.Since(lastHeard) < lastMoment {
		orphan, ok := readPIDFile(dir)
		if !ok {
			return nil
		}
		if orphan.isListening(ctx) {
			lastHeard = time.Now()
			if orphan.ready {
				_ = syscall.Kill(orphan.pid, syscall.SIGINT) // It may just have ended.
			}
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
	return nil // The file is stale, and PostgreSQL replaces it.
}
