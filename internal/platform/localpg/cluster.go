package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5"
)

const (
	databaseName = "shelfmap"
	superuser    = "shelfmap"
)

// cluster is PostgreSQL's files, with the programs and the user that open them.
type cluster struct {
	dir      dataDir
	owner    owner
	programs installation
}

func openCluster(ctx context.Context, dir dataDir, durable bool) (cluster, error) {
	version, err := os.ReadFile(filepath.Join(dir.cluster(), "PG_VERSION"))
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return cluster{}, fmt.Errorf("open the database files: %w", err)
	}
	c := cluster{dir: dir}
	if c.programs, err = choose(installations(), strings.TrimSpace(string(version))); err != nil {
		return cluster{}, err
	}
	if c.owner, err = findOwner(dir); err != nil {
		return cluster{}, err
	}
	if err := c.owner.checkReach(ctx, dir); err != nil {
		return cluster{}, err
	}
	if isNew {
		if err := c.create(ctx, durable); err != nil {
			return cluster{}, fmt.Errorf("create the database in %s: %w", dir, err)
		}
	}
	return c, nil
}

// create works under another name, so that an interrupted first start never
// leaves half a cluster where a whole one is expected.
func (c cluster) create(ctx context.Context, durable bool) error {
	draft := c.dir.cluster() + ".draft"
	if err := os.RemoveAll(draft); err != nil {
		return err
	}
	if err := os.Mkdir(draft, 0o700); err != nil {
		return err
	}
	if err := c.owner.give(draft); err != nil {
		return err
	}
	// Trusting local connections is safe: the socket is in a 0700 directory.
	args := []string{
		"--pgdata", draft, "--username", superuser, "--auth-local=trust", "--auth-host=reject",
		"--encoding=UTF8", "--locale=" + characterLocale,
	}
	if !durable {
		args = append(args, "--no-sync")
	}
	cmd := c.owner.command(ctx, c.programs.program("initdb"), args...)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	var output strings.Builder
	cmd.Stderr = &output
	child, err := startProcess(cmd)
	if err == nil {
		err = child.wait()
	}
	if err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("initdb: %w: %s", err, strings.TrimSpace(output.String())))
	}
	return os.Rename(draft, c.dir.cluster())
}

func ensureDatabase(ctx context.Context, socketDir string) error {
	conn, err := pgx.Connect(ctx, connectionURL(socketDir, "postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var exists bool
	err = conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", databaseName).Scan(&exists)
	if err == nil && !exists {
		_, err = conn.Exec(ctx, "CREATE DATABASE "+databaseName)
	}
	return err
}
