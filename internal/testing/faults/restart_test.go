package faults

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/platform/localpg"
	"shelfmap/internal/testing/apptest"
)

// dataDir is not below t.TempDir, whose parent would shut out the postgres user.
func dataDir(t *testing.T) string {
	dir, err := os.MkdirTemp("/tmp", "shelfmap-test-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	return dir
}

func startPostgres(t *testing.T, dir string) *localpg.Server {
	server, err := localpg.Start(t.Context(), dir, "fsync=off", "shared_buffers=32MB")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Stop()) })
	return server
}

func TestPostgreSQLRestartsUnderLoad(t *testing.T) {
	t.Parallel()
	dir := dataDir(t)
	database := startPostgres(t, dir)
	server := serve(t, database.URL(), append(apptest.StripeFlags(apptest.StripeMock(t).String()), "--metrics-listen=127.0.0.1:0")...)
	customer := startCustomer(t, server.App, 503)
	customer.await("work of each kind", func() bool { return server.Count("SELECT count(DISTINCT kind) FROM wallet_entries") >= 6 })

	require.NoError(t, database.Stop())
	customer.await("refusals", func() bool { return customer.refused.Load() >= 10 })
	requireCleanRefusals(t, customer)
	require.Contains(t, metricsOf(server), "shelfmap_database_up 0")
	startPostgres(t, dir)
	awaitReady(server.App)

	// PostgreSQL answers the death of one backend by dropping every connection and recovering from its log.
	harvests := customer.harvests.Load()
	customer.await("more work", func() bool { return customer.harvests.Load() > harvests })
	require.NoError(t, syscall.Kill(server.Count("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"), syscall.SIGKILL))
	customer.finish()
	awaitReady(server.App)
	customer.await("the test's own connections", func() bool { return server.DB.Exec("SELECT").Error == nil })

	customer.audit()
	require.Contains(t, metricsOf(server), "shelfmap_database_up 1")
	require.NotContains(t, server.log(), `"status":500`)
}

func requireCleanRefusals(t *testing.T, c *customer) {
	rest := c.Get("/wallet")
	require.Contains(t, rest.Refused(503, "SERVICE_UNAVAILABLE"), "Try again")
	require.Equal(t, "5", rest.Header.Get("Retry-After"))
	c.Send("POST", "/mcp", object{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}).Refused(503, "SERVICE_UNAVAILABLE")
	for _, route := range []string{"/v1/extract-urls", "/v1/map", "/v2/scrape"} {
		reply := c.Send("POST", route, object{})
		require.Equal(t, 503, reply.Status, route)
		require.JSONEq(t, `{"success":false,"error":"Shelfmap cannot do this right now. Try again in a moment."}`, reply.Body)
	}
	for _, route := range []string{"/scrapers", "/healthz", "/readyz"} {
		require.Equal(t, 503, c.admin.Get(route).Status, route)
	}
	require.Contains(t, c.admin.Get("/wallet").Text("main"), "Try again in a moment")
}

func awaitReady(app *apptest.App) {
	apptest.Eventually(app.T, "readiness", func() bool { return app.Visitor().Get("/readyz").Status == 200 })
}

func metricsOf(p *process) string {
	listener := handleOn(p.T.(*testing.T), "")
	listener.URL = p.MetricsURL
	return listener.Visitor().Get("").Body
}

func TestThePrivatePostgreSQLIsStartedAgain(t *testing.T) {
	t.Parallel()
	dir := dataDir(t)
	server := serve(t, "", "--data-dir="+dir)
	joined, err := localpg.Join(t.Context(), dir)
	require.NoError(t, err)
	site := handleOn(t, joined.URL())
	site.URL = server.URL
	account := site.Account("1")

	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		postmaster := site.Count(`SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)::int`)
		require.NoError(t, syscall.Kill(postmaster, signal))
		apptest.Eventually(t, "another postmaster", func() bool {
			var pid int
			return site.DB.Raw(`SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)::int`).Scan(&pid).Error == nil && pid != postmaster
		})
		awaitReady(site)
		apptest.Eventually(t, "the wallet", func() bool { return account.Get("/wallet").Status == 200 })
	}
	require.Equal(t, euro, account.Balance())
	server.signal(syscall.SIGTERM)
	require.Zero(t, server.awaitExit())
}

func TestAnOutsideServersIsolationLevelIsNotTrusted(t *testing.T) {
	t.Parallel()
	var level string
	require.NoError(t, handleOn(t, apptest.Migrated(t)+"&default_transaction_isolation=serializable").DB.Raw("SHOW transaction_isolation").Scan(&level).Error)
	require.Equal(t, "read committed", level)
}
