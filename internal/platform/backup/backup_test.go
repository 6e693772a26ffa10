package backup

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/platform/localpg"
	"shelfmap/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestThePasswordIsInNoArgument(t *testing.T) {
	source, err := connect(t.Context(), strings.Replace(pgtest.Empty(t), "@", ":s3cret%2F@", 1))
	require.NoError(t, err)
	defer source.close()
	dump := source.command(t.Context(), "pg_dump")
	require.NotContains(t, dump.String(), "s3cret")
	require.Contains(t, dump.Env, "PGPASSWORD=s3cret/")
}

func TestProgramsGetTheSameAddressWithoutItsPassword(t *testing.T) {
	const want = `host='db.example' port='6543' user='o\'neil' dbname='my shop' connect_timeout='10' sslmode='require' options='-c x=1'`
	for _, address := range []string{
		"postgres://o'neil:s3cret@db.example:6543/my%20shop?sslmode=require&pool_max_conns=3&options=-c%20x%3D1",
		"postgresql://db.example:6543/my%20shop?user=o'neil&password=s3cret&sslpassword=s3cret&sslmode=require&options=-c%20x%3D1",
		`host=db.example port = 6543 user=o\'neil dbname='my shop' password='s3cret\' service=s3cret' sslmode=require options='-c x=1'`,
	} {
		config, err := parseAddress(address)
		require.NoError(t, err, address)
		require.Equal(t, want, conninfo(address, &config.Config), address)
	}
	const two = "postgres://me@a.example:1,b.example:2/shop"
	config, err := parseAddress(two)
	require.NoError(t, err)
	require.Contains(t, conninfo(two, &config.Config), "host='a.example,b.example' port='1,2'")
}

func TestAMistypedAddressIsNotRepeated(t *testing.T) {
	for _, password := range []string{"s3@cret", "s3/cret", "123/cret", "s3%cret"} {
		_, err := parseAddress("postgres://me:" + password + "@db.example/shop")
		require.ErrorIs(t, err, errAddress, password)
	}
}

func TestTheOldestPgDumpThatCanReadTheServerIsChosen(t *testing.T) {
	installed := []localpg.Client{{Path: "13", Major: 13}, {Path: "15", Major: 15}, {Path: "16", Major: 16}}
	for server, want := range map[int]string{14: "15", 15: "15", 16: "16"} {
		chosen, err := dumperFor(server, installed)
		require.NoError(t, err)
		require.Equal(t, want, chosen)
	}
	_, err := dumperFor(17, installed)
	require.ErrorContains(t, err, "newest pg_dump here is version 16: install the client programs of version 17")
	_, err = localpg.Clients("pg_nothing")
	require.ErrorContains(t, err, "pg_nothing is not installed: install")
}

func TestAFileThatAppearsDuringABackupIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "shelfmap.dump")
	_, err := writeWhole(path, func(*os.File) error { return os.WriteFile(path, []byte("theirs"), 0o600) })
	require.ErrorContains(t, err, "already exists")
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, "theirs", string(kept))
}

func TestAnAccountCreatedAfterTheCheckStopsTheClearing(t *testing.T) {
	url := pgtest.Empty(t)
	_, err := bringUpToDate(t.Context(), url)
	require.NoError(t, err)
	target, err := connect(t.Context(), url)
	require.NoError(t, err)
	defer target.close()
	known, err := readMigrations()
	require.NoError(t, err)
	require.NoError(t, target.requireUnused(t.Context(), known), "every table of the migrations is known")
	clearing, err := target.clearing(t.Context(), known)
	require.NoError(t, err)

	_, err = target.Exec(t.Context(), "INSERT INTO accounts (id, plan, created_at) VALUES ('late', 'free', now())")
	require.NoError(t, err)
	_, err = target.Exec(t.Context(), clearing, pgx.QueryExecModeSimpleProtocol)
	require.ErrorContains(t, err, "an account was created meanwhile")
}

func TestOnlyTheOpeningLosesTheSettingThatOlderServersRefuse(t *testing.T) {
	const setting = "\nSET transaction_timeout = 0;"
	rows := "\n" + strings.Repeat("row\n", 2000) + setting
	script, err := io.ReadAll(forAnyServer(strings.NewReader("SET lock_timeout = 0;" + setting + rows)))
	require.NoError(t, err)
	require.Equal(t, "SET lock_timeout = 0;"+rows, string(script))
}
