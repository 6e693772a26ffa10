package localpg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// owner is the user that PostgreSQL runs as, for it refuses to run as root.
// Without a credential it is the current user.
type owner struct {
	credential *syscall.Credential
}

func findOwner(dir dataDir) (owner, error) {
	if os.Geteuid() != 0 {
		return owner{}, nil
	}
	if info, err := os.Stat(dir.cluster()); err == nil {
		if stat, ok := info.Sys().(*syscall.Stat_t); ok && stat.Uid != 0 {
			return owner{&syscall.Credential{Uid: stat.Uid, Gid: stat.Gid}}, nil
		}
	}
	return lookUpOwner("postgres")
}

func lookUpOwner(name string) (owner, error) {
	account, err := user.Lookup(name)
	if err != nil {
		return owner{}, fmt.Errorf("PostgreSQL cannot run as root: run Shelfmap as an ordinary user, or add a user named %s: %w", name, err)
	}
	uid, uidErr := strconv.ParseUint(account.Uid, 10, 32)
	gid, gidErr := strconv.ParseUint(account.Gid, 10, 32)
	return owner{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, errors.Join(uidErr, gidErr)
}

// command prepares a program in a process group of its own, so that Ctrl-C
// reaches only Shelfmap, which still needs its database while it drains.
func (o owner) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = append(slices.DeleteFunc(os.Environ(), isPostgresVariable), "LC_ALL=C")
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: o.credential, Setpgid: true}
	endWithParent(cmd.SysProcAttr)
	return cmd
}

func isPostgresVariable(entry string) bool { return strings.HasPrefix(entry, "PG") }

func (o owner) give(path string) error {
	if o.credential == nil {
		return nil
	}
	return os.Chown(path, int(o.credential.Uid), int(o.credential.Gid))
}

// checkReach enters the directory as the owner, which is the one sure test of
// every permission on the way to it.
func (o owner) checkReach(ctx context.Context, dir dataDir) error {
	if o.credential == nil {
		return nil
	}
	cmd := o.command(ctx, "/bin/sh", "-c", ":")
	cmd.Dir = string(dir)
	err := cmd.Run()
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("PostgreSQL cannot run as root, and the postgres user cannot reach %s: choose a --data-dir outside private folders, such as /var/lib/shelfmap, or run Shelfmap as an ordinary user", dir)
	}
	return err
}
