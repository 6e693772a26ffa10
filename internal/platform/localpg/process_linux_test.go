package localpg

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const parentVariable = "SHELFMAP_TEST_PARENT_OF"

func TestMain(m *testing.M) {
	if dir := os.Getenv(parentVariable); dir != "" {
		beParent(dir)
		return
	}
	m.Run()
}

// beParent stands in for Shelfmap: it prints its database's URL, then keeps
// running through Ctrl-C, as if draining, until its input ends.
func beParent(dir string) {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	started := make(chan *Server)
	go func() {
		runtime.LockOSThread() // Never unlocked, so this thread ends early.
		server, err := Start(context.Background(), dir, "fsync=off")
		if err != nil {
			log.Fatal(err)
		}
		started <- server
	}()
	server := <-started
	fmt.Println(server.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
	if err := server.Stop(); err != nil {
		log.Fatal(err)
	}
}

// startParent runs beParent as the given user, in a process group of its own.
func startParent(t *testing.T, dir string, user owner) (pid int, url string) {
	t.Helper()
	cmd := exec.Command("/proc/self/exe") // The binary's own directory is private.
	cmd.Dir, cmd.Stderr = "/", os.Stderr
	cmd.Env = append(os.Environ(), parentVariable+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: user.credential}
	input, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		input.Close()
		_ = cmd.Wait() // Some tests kill it.
	})
	url, err = bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	return cmd.Process.Pid, strings.TrimSpace(url)
}

func TestSurvivesCtrlCButNotItsParent(t *testing.T) {
	t.Parallel()
	dir := reachableDir(t)
	pid, url := startParent(t, dir, owner{})

	require.NoError(t, syscall.Kill(-pid, syscall.SIGINT))
	query(t, url, "CREATE TABLE kept AS SELECT 'yes' AS answer")

	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(dir, "postgres", "postmaster.pid"))
		return os.IsNotExist(err)
	}, time.Minute, 10*time.Millisecond)
	require.Equal(t, "yes", query(t, start(t, dir).URL(), "TABLE kept"))
}

func TestOrdinaryUserCanServeAndBeJoined(t *testing.T) {
	t.Parallel()
	dir := reachableDir(t)
	var user owner
	if os.Geteuid() == 0 {
		var err error
		user, err = lookUpOwner("nobody")
		require.NoError(t, err)
		require.NoError(t, user.give(dir))
	}
	_, url := startParent(t, dir, user)
	query(t, url, "CREATE TABLE kept AS SELECT 'yes' AS answer")

	joined, err := Join(t.Context(), dir)
	require.NoError(t, err)
	require.Equal(t, "yes", query(t, joined.URL(), "TABLE kept"))
}
