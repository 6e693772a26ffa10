// Package pgtest gives each test a database of its own on a real PostgreSQL.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"shelfmap/internal/platform/localpg"
)

var (
	dataDir   string
	server    *localpg.Server
	admin     *pgxpool.Pool
	databases atomic.Int64
	templates sync.Map // From a prepare function's address to its func() (name, error).
)

// Main is the whole of a TestMain. The server starts with the first test that
// asks for a database, and is removed after the last, when the cleanups run too.
func Main(m *testing.M, cleanups ...func()) {
	var err error
	if dataDir, err = os.MkdirTemp("", "shelfmap-test-"); err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		os.Exit(1)
	}
	code := m.Run()
	for _, cleanup := range cleanups {
		cleanup()
	}
	if server != nil {
		admin.Close()
		err = server.Stop()
	}
	removeErr := os.RemoveAll(dataDir)
	if err := errors.Join(err, removeErr); err != nil {
		fmt.Fprintln(os.Stderr, "pgtest:", err)
		code = 1
	}
	os.Exit(code)
}

// Empty returns the URL of a new, empty database that is dropped with the test.
func Empty(t testing.TB) string {
	t.Helper()
	check(t, start())
	return clone(t, "template0")
}

// Prepared is Empty with a head start: prepare runs once in a test binary, on a
// template of which every test gets a copy.
func Prepared(t testing.TB, prepare func(url string) error) string {
	t.Helper()
	check(t, start())
	once, _ := templates.LoadOrStore(reflect.ValueOf(prepare).Pointer(), sync.OnceValues(func() (string, error) {
		return makeTemplate(prepare)
	}))
	template, err := once.(func() (string, error))()
	check(t, err)
	return clone(t, template)
}

var start = sync.OnceValue(func() (err error) {
	if dataDir == "" {
		return errors.New("call pgtest.Main from this package's TestMain")
	}
	server, err = localpg.Start(context.Background(), dataDir,
		"fsync=off", "synchronous_commit=off", "full_page_writes=off", "max_connections=400", "shared_buffers=64MB")
	if err != nil {
		return err
	}
	admin, err = pgxpool.New(context.Background(), server.URL())
	return err
})

func makeTemplate(prepare func(url string) error) (string, error) {
	name, err := create("template0")
	if err != nil {
		return "", err
	}
	if err := prepare(server.DatabaseURL(name)); err != nil {
		return "", fmt.Errorf("prepare the template: %w", err)
	}
	// A database cannot be copied while anyone is connected to it.
	return name, execute(
		"ALTER DATABASE "+name+" ALLOW_CONNECTIONS false",
		"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '"+name+"'",
	)
}

func clone(t testing.TB, template string) string {
	t.Helper()
	name, err := create(template)
	check(t, err)
	t.Cleanup(func() { check(t, execute("DROP DATABASE "+name+" WITH (FORCE)")) })
	return server.DatabaseURL(name)
}

func create(template string) (string, error) {
	name := fmt.Sprintf("test_%d", databases.Add(1))
	return name, execute("CREATE DATABASE " + name + " TEMPLATE " + template)
}

func execute(statements ...string) error {
	for _, statement := range statements {
		if _, err := admin.Exec(context.Background(), statement); err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal("pgtest:", err)
	}
}
