package localpg

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// reachableDir is t.TempDir without the private parent that would shut out the
// postgres user.
func reachableDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "shelfmap-test-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

func start(t *testing.T, dir string, settings ...string) *Server {
	t.Helper()
	server, err := Start(t.Context(), dir, append(settings, "fsync=off")...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Stop()) })
	return server
}

// query runs one statement and returns its first value, if it has any.
func query(t *testing.T, url, sql string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	result := conn.PgConn().ExecParams(t.Context(), sql, nil, nil, nil, nil).Read()
	require.NoError(t, result.Err)
	if len(result.Rows) == 0 {
		return ""
	}
	return string(result.Rows[0][0])
}

func requirePrivate(t *testing.T, server *Server) {
	t.Helper()
	info, err := os.Stat(server.socketDir)
	require.NoError(t, err)
	require.EqualValues(t, 0o700, info.Mode().Perm())
	require.Empty(t, query(t, server.URL(), "SHOW listen_addresses"))
}

func TestOneServerAtATimeAndCommandsJoinIt(t *testing.T) {
	t.Parallel()
	dir := reachableDir(t)
	server := start(t, dir, "work_mem=7MB")
	requirePrivate(t, server)
	require.Equal(t, "7MB", query(t, server.URL(), "SHOW work_mem"))
	require.Equal(t, "öl", query(t, server.URL(), "SELECT lower('ÖL')"))
	query(t, server.URL(), "CREATE TABLE kept AS SELECT 'yes' AS answer")

	_, err := Start(t.Context(), dir)
	require.ErrorIs(t, err, ErrInUse)
	require.ErrorContains(t, err, dir)

	joined, err := Join(t.Context(), dir)
	require.NoError(t, err)
	require.NoError(t, joined.Stop())
	require.Equal(t, "yes", query(t, joined.URL(), "TABLE kept"))
	require.NoError(t, server.Stop())

	alone, err := Join(t.Context(), dir)
	require.NoError(t, err)
	require.Equal(t, "yes", query(t, alone.URL(), "TABLE kept"))
	impatient, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = Join(impatient, dir)
	require.ErrorIs(t, err, context.DeadlineExceeded, "a second command waits for the first")
	require.NoError(t, alone.Stop())
	require.NoFileExists(t, filepath.Join(dir, "postgres", "postmaster.pid"))
}

func TestAwkwardDirectoryAndEnvironment(t *testing.T) {
	base := reachableDir(t)
	require.NoError(t, os.Chmod(base, 0o755))
	t.Chdir(base)
	t.Setenv("PGPORT", "1")
	t.Setenv("PGDATA", filepath.Join(base, "elsewhere"))
	t.Setenv("LANG", "xx_XX")
	dir := filepath.Join("my shop's data, "+strings.Repeat("long", 40), "é")

	server := start(t, dir)
	requirePrivate(t, server)
	joined, err := Join(t.Context(), filepath.Join(base, dir))
	require.NoError(t, err)

	dump, err := Program("pg_dump")
	require.NoError(t, err)
	output, err := exec.CommandContext(t.Context(), dump, joined.URL()).CombinedOutput()
	require.NoError(t, err, string(output))

	require.NoError(t, server.Stop())
	require.NoDirExists(t, server.socketDir)
}

func TestFailedStartsLeaveTheDirectoryUsable(t *testing.T) {
	t.Parallel()
	dir := reachableDir(t)
	require.NoError(t, os.Chmod(dir, 0o755))
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "postgres.draft", "half-made"), 0o700))

	_, err := Start(t.Context(), dir, "fsync=off", "no_such_setting=1")
	require.ErrorContains(t, err, "no_such_setting")

	ctx, cancel := context.WithCancel(t.Context())
	server, err := Start(ctx, dir, "fsync=off")
	cancel()
	require.NoError(t, err)
	require.Equal(t, "1", query(t, server.URL(), "SELECT 1"), "the server outlives the context of its start")
	require.NoError(t, server.Stop())

	require.NoError(t, os.WriteFile(filepath.Join(dir, "postgres", "PG_VERSION"), []byte("7\n"), 0o600))
	_, err = Start(t.Context(), dir)
	require.ErrorContains(t, err, "written by PostgreSQL 7")
}

func TestUnreachableDirectoryIsExplained(t *testing.T) {
	t.Parallel()
	closed := reachableDir(t)
	require.NoError(t, os.Chmod(closed, 0))
	defer func() { require.NoError(t, os.Chmod(closed, 0o700)) }()

	_, err := Start(t.Context(), filepath.Join(closed, "data"))
	if os.Geteuid() == 0 {
		require.ErrorContains(t, err, "the postgres user cannot reach "+closed)
	} else {
		require.ErrorIs(t, err, os.ErrPermission)
	}
}

func TestOrphanIsReplaced(t *testing.T) {
	t.Parallel()
	dir, err := openDataDir(reachableDir(t))
	require.NoError(t, err)
	orphan, err := launch(t.Context(), dir, []string{"fsync=off"})
	require.NoError(t, err)

	server := start(t, string(dir))
	require.NoError(t, orphan.wait())
	require.Equal(t, "1", query(t, server.URL(), "SELECT 1"))
}

func TestProgramsFollowTheData(t *testing.T) {
	installed := []installation{{"new", 17}, {"old", 15}}
	for version, want := range map[string]string{"": "new", "15": "old"} {
		got, err := choose(installed, version)
		require.NoError(t, err)
		require.Equal(t, want, got.dir)
	}
	_, err := choose(nil, "")
	require.ErrorContains(t, err, installHint)
	_, err = Program("pg_nothing")
	require.ErrorContains(t, err, installHint)
}

func TestDefaultDataDir(t *testing.T) {
	for _, c := range []struct {
		goos      string
		uid       int
		xdg, want string
	}{
		{"linux", 0, "/xdg", "/var/lib/shelfmap"},
		{"linux", 1000, "/xdg", "/xdg/shelfmap"},
		{"linux", 1000, "relative", "/home/u/.local/share/shelfmap"},
		{"darwin", 501, "", "/home/u/Library/Application Support/shelfmap"},
	} {
		env := map[string]string{"HOME": "/home/u", "XDG_DATA_HOME": c.xdg}
		require.Equal(t, c.want, defaultDataDir(c.goos, c.uid, func(name string) string { return env[name] }))
	}
}
