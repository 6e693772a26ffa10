package localpg

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
)

var defaultSettings = []string{
	"listen_addresses=",
	"port=" + port,
	"unix_socket_permissions=0700",
	"timezone=UTC",
	"log_timezone=UTC",
	"log_checkpoints=off",
	"shared_buffers=256MB",
	"work_mem=16MB",
	// A bulk COPY should not be held up by checkpoints or a full log buffer.
	"max_wal_size=4GB",
	"checkpoint_timeout=15min",
	"wal_buffers=16MB",
	// The defaults assume spinning disks and long analytical queries.
	"random_page_cost=1.1",
	"jit=off",
}

// postmaster is PostgreSQL's main process.
type postmaster struct {
	*process
	cluster   cluster
	socketDir string
	settings  []string
}

// launch needs the owner lock, and returns once the database can be used.
func launch(ctx context.Context, dir dataDir, settings []string) (*postmaster, error) {
	c, err := openCluster(ctx, dir, !slices.Contains(settings, "fsync=off"))
	if err != nil {
		return nil, err
	}
	if err := stopOrphan(ctx, dir); err != nil {
		return nil, fmt.Errorf("stop the PostgreSQL left running in %s: %w", dir, err)
	}
	socketDir, err := c.makeSocketDir()
	if err != nil {
		return nil, fmt.Errorf("start PostgreSQL: %w", err)
	}
	_ = os.Rename(dir.log(), dir.log()+".1") // The last log may explain a crash. The first start has none.
	p, err := c.spawn(ctx, socketDir, settings)
	if err != nil {
		c.removeSocketDir(socketDir)
		return nil, fmt.Errorf("start PostgreSQL: %w", err)
	}
	if err = p.waitUntilReady(ctx); err == nil {
		err = ensureDatabase(ctx, p.socketDir)
	}
	if err != nil {
		_ = p.stop() // The failure to start is the one worth reporting.
		return nil, fmt.Errorf("start PostgreSQL: %w", err)
	}
	return p, nil
}

func (c cluster) spawn(ctx context.Context, socketDir string, settings []string) (*postmaster, error) {
	log, err := os.OpenFile(c.dir.log(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	args := []string{"-D", c.dir.cluster(), "-k", socketDir}
	for _, setting := range slices.Concat(defaultSettings, settings) {
		args = append(args, "-c", setting)
	}
	cmd := c.owner.command(context.WithoutCancel(ctx), c.programs.program("postgres"), args...)
	cmd.Stdout, cmd.Stderr = log, log
	child, err := startProcess(cmd)
	if err != nil {
		return nil, err
	}
	return &postmaster{process: child, cluster: c, socketDir: socketDir, settings: settings}, nil
}

func (p *postmaster) waitUntilReady(ctx context.Context) error {
	for !p.hasExited() {
		if state, ok := readPIDFile(p.cluster.dir); ok && state.ready && state.pid == p.cmd.Process.Pid {
			return nil
		}
		if err := pause(ctx); err != nil {
			return err
		}
	}
	log, err := os.ReadFile(p.cluster.dir.log())
	return errors.Join(fmt.Errorf("it ended at once: %s", strings.TrimSpace(string(log))), err)
}

func (p *postmaster) stop() error {
	defer p.cluster.removeSocketDir(p.socketDir)
	// SIGINT is the fast shutdown: it does not wait for clients to leave.
	if err := p.cmd.Process.Signal(syscall.SIGINT); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return fmt.Errorf("stop PostgreSQL: %w", err)
	}
	if err := p.wait(); err != nil {
		return fmt.Errorf("PostgreSQL did not end cleanly (see %s): %w", p.cluster.dir.log(), err)
	}
	return nil
}
