package faults

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestLogsFollowARequestAndHoldNoSecret(t *testing.T) {
	t.Parallel()
	const smtpPassword, databasePassword, hookToken = "smtp-secret", "database-secret", "hook-secret"
	box := apptest.NewMailbox(t) // never started, so that the failures are logged too
	flags := append(apptest.StripeFlags(apptest.StripeMock(t).String()), box.Flags()[1], "--log-level=debug",
		strings.Replace(box.Flags()[0], "smtp://", "smtp://user:"+smtpPassword+"@", 1))
	server := serve(t, apptest.Migrated(t)+"&password="+databasePassword, flags...)
	account, shop := server.Account("1"), newSlowShop(t, 0)
	admin, id := account.SignIn(), shop.scraper(account, 3)

	harvest := account.Harvest(id, "").Header.Get("X-Correlation-Id")
	run := account.Call("POST", "/scraper/"+id+"/run", nil).Header.Get("X-Correlation-Id")
	admin.Post("/scrapers/"+id+"/alerts", "webhook", shop.URL+"/"+hookToken, "threshold", "5")
	admin.Post("/wallet/top-up", "amount", "5", "method", "card")
	server.Visitor().Get("/nowhere/" + account.ReadKey + "?key=" + account.FullKey)
	tooLong := server.Visitor().Get("/", "Cookie", strings.Repeat("x", 33<<10)).Header.Get("X-Correlation-Id")
	invited := admin.Post("/team/invitations", "email", "buyer@example.com", "role", "member", "by", "mail")
	invitation := path.Base(invited.Text("[role=status] code"))
	feed := path.Base(account.Call("POST", "/sheet-feeds", object{"scraperId": id}).Object()["url"].(string))
	read := server.Visitor().Get("/sheet/" + feed)
	require.Equal(t, 200, read.Status)
	apptest.Eventually(t, "the lines", func() bool {
		return len(server.logged("request", "correlationId", harvest, "account", account.AccountID)) == 1 &&
			len(server.logged("request", "correlationId", tooLong)) == 1 &&
			len(server.logged("request", "correlationId", read.Header.Get("X-Correlation-Id"))) == 1 &&
			len(server.logged("harvest done", "correlationId", harvest)) == 1 &&
			len(server.logged("job done", "correlationId", run, "job", "compare_run")) == 1 &&
			len(server.logged("job failed", "correlationId", invited.Header.Get("X-Correlation-Id"), "job", "link_mail")) > 0
	})

	for line := range strings.Lines(server.log()) {
		require.True(t, json.Valid([]byte(line)), line)
		for _, secret := range []string{
			account.FullKey, account.ReadKey, path.Base(account.SetupURL), apptest.Password, admin.Cookie("shelfmap_session"), admin.Token(),
			invitation, hookToken, smtpPassword, databasePassword, apptest.StripeKey, apptest.StripeSigningSecret, account.Email,
			strings.TrimSuffix(feed, ".csv"),
		} {
			require.NotContains(t, line, secret)
		}
	}
}

func TestMetricsHaveAListenerOfTheirOwn(t *testing.T) {
	t.Parallel()
	server := serve(t, apptest.Migrated(t), "--metrics-listen=127.0.0.1:0")
	account := server.Account("1")
	account.Run(newSlowShop(t, 0).scraper(account, 3))
	account.Get("/scraper/unknown")
	require.Equal(t, 404, account.Send("GET", "/metrics", nil).Status)

	for _, line := range []string{
		`shelfmap_http_requests_total{method="GET",route="/api/scraper-api/api/scraper/:id",status="400"} 1`,
		`shelfmap_http_request_duration_seconds_count{method="POST",route="/api/scraper-api/api/scraper/:id/run"} 1`,
		`shelfmap_job_attempts_total{kind="compare_run",result="done"} 1`, `shelfmap_work_unfinished{kind="run"} 0`,
		"shelfmap_job_wait_seconds 0", `go_sql_max_open_connections{db_name="shelfmap"} 24`,
	} {
		apptest.Eventually(t, line, func() bool { return strings.Contains(metricsOf(server), line+"\n") })
	}
	require.NotContains(t, metricsOf(server), account.AccountID)
	problems, err := promlint.New(strings.NewReader(metricsOf(server))).Lint()
	require.NoError(t, err)
	require.Empty(t, problems)
}
