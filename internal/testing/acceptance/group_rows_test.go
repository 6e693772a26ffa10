package acceptance

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/app/run"
	"shelfmap/internal/testing/apptest"
	"shelfmap/internal/testing/scaletest"
	"shelfmap/models"
)

// One service answers throughout, so what it remembers is held against a fresh count after each random step.
func TestAGroupsRowsFollowItsRuns(t *testing.T) {
	t.Parallel()
	h := seedHistory(t, scaletest.Size{Users: 1, Scrapers: 6, Runs: 2, Harvests: 1, Links: 5, Entries: 80})
	runs, random := h.runs(), rand.New(rand.NewPCG(1, 2))
	require.NoError(t, h.db.Exec("INSERT INTO groups VALUES ('other', ?, 'Other', false)", h.ID).Error)
	const start = `INSERT INTO runs OVERRIDING USER VALUE SELECT (jsonb_populate_record(runs, jsonb_build_object('id', 'run_' || CAST(@step AS int),
			'place', (SELECT max(place) + 1 FROM runs), 'items', 0, 'pruned', false, 'trial', @step % 3 = 0, 'finished_at', NULL, 'compared_at', NULL))).*
		FROM runs WHERE scraper_id = @scraper LIMIT 1 ON CONFLICT DO NOTHING`
	const read = `WITH grown AS (UPDATE runs SET items = items + 1 WHERE finished_at IS NULL RETURNING id, items)
		INSERT INTO run_rows SELECT id, items, 0, items::text::bytea, items, CAST(@scraper AS text), 1, 1, 1, '', '', '', '', '', '', '{}', '{}', now() FROM grown`
	steps := []string{
		start, start, read, read,
		"UPDATE runs SET finished_at = now(), compared_at = now() WHERE scraper_id = @scraper",
		"UPDATE scrapers SET group_id = CASE group_id WHEN 'other' THEN @group ELSE 'other' END WHERE id = @scraper",
		"UPDATE scrapers SET keep_runs = 1 WHERE id = @scraper",
	}
	for step := range 60 {
		values := map[string]any{"step": step, "group": h.GroupID, "scraper": h.Products[random.IntN(3)].ID}
		require.NoError(t, h.db.Exec(steps[random.IntN(len(steps))], values).Error)
		require.NoError(t, runs.Prune(t.Context()))
		for lastOnly, ranks := range map[bool]int{false: 1000, true: 1} {
			want := h.column(t, `SELECT id || '|' || url FROM (
					SELECT id, number, row_number() OVER (PARTITION BY scraper_id ORDER BY trial OR finished_at IS NULL, number DESC) AS rank
					FROM runs WHERE NOT pruned AND scraper_id IN (SELECT id FROM scrapers WHERE group_id = ?)) ranked
				JOIN run_rows ON run_id = id WHERE rank <= ? ORDER BY number DESC, position`, h.GroupID, ranks)
			require.Equal(t, want, everyPage(t, 19, func(paging models.Paging) (models.Page[run.Record], error) {
				return runs.Data(t.Context(), h.actor, run.DataQuery{GroupID: h.GroupID, LastRunOnly: lastOnly, Paging: paging})
			}, func(r run.Record) string { return fmt.Sprint(r["runId"], "|", r["url"]) }), "step %d", step)
		}
	}
}

func TestAGroupsRowsFollowARetryAndADeletion(t *testing.T) {
	t.Parallel()
	account := apptest.Start(t).Account("1")
	shop, paths := productShop(t, 1)
	id := scraperWith(account, shop, paths[0], "/late")
	first := account.Run(id)
	rows := func() int { return account.Get("/scraper/data/group/" + first.GroupID).Total() }
	require.Equal(t, 1, rows())
	shop.Set("/late", productPage("Boot", "35"))
	account.SignIn().Post("/runs/" + first.ID + "/retry")
	account.AwaitRun(id)
	require.Equal(t, 2, rows())
	account.Call("DELETE", "/scraper/"+id, nil)
	require.Zero(t, rows())
}
