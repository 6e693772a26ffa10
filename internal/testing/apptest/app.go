// Package apptest starts whole servers for tests, and gives them real clients: REST, forms and Chromium.
package apptest

import (
	"bytes"
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"shelfmap/internal/app/account"
	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/models"
	"shelfmap/web"
)

// Patience is how long a test waits for something that should happen. It is a guard against hanging, not a measure.
const Patience = 90 * time.Second

// App is a running server with its own database.
type App struct {
	*web.Server
	T           testing.TB
	DB          *gorm.DB
	DatabaseURL string
	Clock       clockwork.Clock
	stop        func()
}

// Migrated returns the address of a new database with the schema in it.
func Migrated(t testing.TB) string {
	return pgtest.Prepared(t, func(url string) error {
		db, err := database.Open(url, time.Now)
		if err != nil {
			return err
		}
		defer database.Close(db)
		return database.Migrate(context.Background(), db)
	})
}

// Start serves with these extra flags. Fetches may reach 127.0.0.1, where test shops listen.
func Start(t testing.TB, flags ...string) *App {
	return StartAt(t, clockwork.NewRealClock(), flags...)
}

// StartAt is Start on a given clock.
func StartAt(t testing.TB, clock clockwork.Clock, flags ...string) *App {
	return StartOn(t, Migrated(t), clock, append([]string{"--allow-network=127.0.0.1/32"}, flags...)...)
}

// Another starts a second instance on the same database.
func (a *App) Another(flags ...string) *App {
	return StartOn(a.T, a.DatabaseURL, a.Clock, append([]string{"--allow-network=127.0.0.1/32"}, flags...)...)
}

// StartOn serves on a given database, with no network allowed unless the flags say so.
func StartOn(t testing.TB, databaseURL string, clock clockwork.Clock, flags ...string) *App {
	t.Helper()
	settings, err := web.ParseSettings(append([]string{"--listen=127.0.0.1:0", "--password-cost=4", "--exchange-rates-url=", "--database-url=" + databaseURL}, flags...)...)
	require.NoError(t, err)
	db, err := database.Open(databaseURL, clock.Now)
	require.NoError(t, err)
	t.Cleanup(func() { database.Close(db) })
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	server, err := web.Start(t.Context(), settings, clock, log)
	require.NoError(t, err)
	app := &App{Server: server, T: t, DB: db, DatabaseURL: databaseURL, Clock: clock, stop: sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
		defer cancel()
		if err := server.Stop(ctx); err != nil {
			t.Log("stop:", err)
		}
	})}
	t.Cleanup(app.Close)
	return app
}

// Close stops the server ahead of the test's end, interrupting its work.
func (a *App) Close() { a.stop() }

// Command runs a command on the app's database and returns what it printed.
func (a *App) Command(args ...string) string {
	a.T.Helper()
	var out, errs bytes.Buffer
	require.Zero(a.T, web.Main(append(args, "--database-url="+a.DatabaseURL), &out, &errs), errs.String())
	return out.String()
}

// Account is what `account create` prints, with a client for each key.
type Account struct {
	*Client   `json:"-"`
	Reader    *Client `json:"-"`
	Email     string  `json:"-"`
	AccountID string
	FullKey   string
	ReadKey   string
	SetupURL  string
}

// Perk is something more than a new account has.
type Perk func(*account.NewAccount)

// Staff makes the account's admin support staff too.
func Staff(input *account.NewAccount) { input.Staff = true }

// Subscribed puts the account on the paid plan.
func Subscribed(input *account.NewAccount) { input.Plan = models.PlanSubscription }

// Account creates an account with so many euros. It calls the use case behind `account create`,
// since the command would connect and look for migrations each time, and knows no test's clock.
func (a *App) Account(credit string, perks ...Perk) *Account {
	a.T.Helper()
	amount, err := models.ParseSum(credit)
	require.NoError(a.T, err)
	input := account.NewAccount{Email: models.NewID("admin") + "@example.com", Credit: amount, Plan: models.PlanFree}
	for _, perk := range perks {
		perk(&input)
	}
	created, err := account.New(a.DB, wallet.New(a.DB, nil), account.Options{}).Create(a.T.Context(), input)
	require.NoError(a.T, err)
	return &Account{
		Client: a.Client(created.FullKey), Reader: a.Client(created.ReadKey), Email: input.Email, AccountID: created.AccountID,
		FullKey: created.FullKey, ReadKey: created.ReadKey, SetupURL: a.URL + account.SetupPath(created.SetupToken),
	}
}

// Count runs a query for one number.
func (a *App) Count(query string, args ...any) (n int) {
	a.T.Helper()
	require.NoError(a.T, a.DB.Raw(query, args...).Scan(&n).Error)
	return n
}

// Exec runs a statement.
func (a *App) Exec(statement string, args ...any) {
	a.T.Helper()
	require.NoError(a.T, a.DB.Exec(statement, args...).Error)
}

// Eventually waits for a condition, which runs on the test's own goroutine.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); {
		waited := time.Since(began)
		require.True(t, waited < Patience, "gave up waiting for %s", what)
		// Asking takes processor time from what is awaited, so a long wait asks less often.
		time.Sleep(min(20*time.Millisecond+waited/5, 300*time.Millisecond))
	}
}
