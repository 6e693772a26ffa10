package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
	"shelfmap/web"
)

// installation runs a program as an operator would: in real processes, on a private PostgreSQL unless flags say otherwise.
type installation struct {
	t                *testing.T
	program, dataDir string
	env              []string
}

// thisProgram is the test binary, acting as shelfmap.
func thisProgram(t *testing.T) installation {
	program, err := os.Executable()
	require.NoError(t, err)
	return installation{t: t, program: program, dataDir: filepath.Join(reachableDir(t), "data")}
}

// reachableDir is t.TempDir without the private parent that would shut out the postgres user.
func reachableDir(t *testing.T) string {
	dir, err := os.MkdirTemp("/tmp", "shelfmap-test-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	require.NoError(t, os.Chmod(dir, 0o711))
	return dir
}

func environmentWithout(prefixes ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	})
}

func (i installation) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(i.t.Context(), i.program, args...)
	cmd.Dir = "/"
	cmd.Env = append(environmentWithout("SHELFMAP_", "DATABASE_URL="), apptest.ActAsProgram+"=1", "SHELFMAP_DATA_DIR="+i.dataDir)
	cmd.Env = append(cmd.Env, i.env...)
	return cmd
}

func (i installation) succeeds(args ...string) string {
	i.t.Helper()
	out, err := i.command(args...).CombinedOutput()
	require.NoError(i.t, err, "%s", out)
	return string(out)
}

func (i installation) fails(args ...string) string {
	i.t.Helper()
	cmd := i.command(args...)
	out, _ := cmd.CombinedOutput()
	require.Equal(i.t, 1, cmd.ProcessState.ExitCode(), "%s", out)
	return string(out)
}

// installedServer is a serve process. Its App has addresses, and no database handle.
type installedServer struct {
	*apptest.App
	process *os.Process
	stop    func()
}

func (i installation) serve(flags ...string) installedServer {
	t := i.t
	printed, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	require.NoError(t, err)
	defer printed.Close()
	cmd := i.command(append([]string{"serve", "--listen=127.0.0.1:0", "--password-cost=4"}, flags...)...)
	cmd.Stdout, cmd.Stderr = printed, t.Output()
	cmd.Cancel = nil // It is stopped in good order below.
	require.NoError(t, cmd.Start())
	stop := sync.OnceFunc(func() {
		require.NoError(t, cmd.Process.Signal(syscall.SIGCONT))
		require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
		require.NoError(t, cmd.Wait())
	})
	t.Cleanup(stop)
	await := func(words string) string {
		var match []string
		apptest.Eventually(t, words, func() bool {
			match = regexp.MustCompile(words + ` (\S+)\n`).FindStringSubmatch(fileText(t, printed.Name()))
			return match != nil
		})
		return match[1]
	}
	app := &apptest.App{T: t, Server: &web.Server{URL: await("ready at")}}
	if slices.Contains(flags, "--demo") {
		app.DemoShopURL = await("sample shop is at")
	}
	return installedServer{app, cmd.Process, stop}
}

// account creates one with a euro.
func (i installation) account(app *apptest.App) *apptest.Account {
	return printedAccount(app, i.succeeds("account", "create", "--json", "--email=owner@example.com", "--credit=1"))
}
