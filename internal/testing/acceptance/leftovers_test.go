package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/app/topup"
	"shelfmap/internal/testing/apptest"
	"shelfmap/internal/testing/scaletest"
)

func TestADeletedScraperLeavesNoLinkResults(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	account := app.Account("1")
	shop, paths := productShop(t, 3)
	deleted, kept := scraperWith(account, shop, paths...), scraperWith(account, shop, paths...)
	runID := account.Run(deleted).ID
	account.Run(kept)
	account.Call("DELETE", "/scraper/"+deleted, nil)
	require.Equal(t, 3, app.Count("SELECT count(*) FROM run_pages"))

	app.Exec("INSERT INTO run_pages (run_id, position, url) VALUES (?, 1, 'left by an earlier release')", runID)
	require.NoError(t, runService(app).Prune(t.Context()))
	require.Equal(t, 3, app.Count("SELECT count(*) FROM run_pages"))
	require.Equal(t, 200, account.SignIn().Get("/runs/"+runID).Status)
}

func TestOnlyOldReversalsOfNoTopUpAreForgotten(t *testing.T) {
	t.Parallel()
	h := seedHistory(t, scaletest.Size{Users: 1, Scrapers: 4, Runs: 2, Harvests: 1, Links: 5, Entries: 50})
	require.NoError(t, h.db.Exec(`UPDATE top_ups SET payment_id = 'ours';
		INSERT INTO payment_reversals SELECT payment, 're_1', 'refund', 1, 1, now() - days * interval '1 day'
		FROM (VALUES ('ours', 900), ('early', 89), ('stray', 91)) known (payment, days)`).Error)
	require.NoError(t, topup.ForgetStrayReversals(t.Context(), h.db))
	require.Equal(t, []string{"early", "ours"}, h.column(t, "SELECT payment_id FROM payment_reversals ORDER BY 1"))
}
