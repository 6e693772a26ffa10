package acceptance

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/apptest"
)

func TestHangingWebhooksHoldUpNoOtherAccount(t *testing.T) {
	t.Parallel()
	app, receiver := apptest.Start(t), apptest.NewShop(t, "/hang", "", "/answer", "")
	defer receiver.Hold("/hang")()
	alert := func(path string, times int) {
		id := app.Account("1").Scraper(receiver.URL)
		app.Exec("INSERT INTO alert_settings (scraper_id, webhook_url) VALUES (?, ?)", id, receiver.URL+path)
		app.Exec(`INSERT INTO river_job (kind, queue, max_attempts, args)
			SELECT 'webhook', 'webhooks', 14, jsonb_build_object('scraperId', ?::text) FROM generate_series(1, ?::int)`, id, times)
		receiver.AwaitHit(path)
	}
	alert("/hang", 400)
	alert("/answer", 20)
	apptest.Eventually(t, "every alert of the other account", func() bool { return receiver.Hits("/answer") == 20 })
	require.Less(t, receiver.Hits("/hang"), 40, "most are still waiting for their account's share")
}

func TestSchedulesThatWaitOnASitemapHoldUpNothingElse(t *testing.T) {
	t.Parallel()
	app, slow := apptest.Start(t), smallShop(t)
	defer slow.Hold("/index.xml")()
	waiting, other := app.Account("1"), app.Account("1")
	for range 20 {
		configure(waiting, waiting.Scraper(slow.URL), object{"startType": "DAILY"})
	}
	app.Exec(`UPDATE scrapers SET sync = '{"filter": {}}', next_run_at = now()`)
	slow.AwaitHit("/index.xml")

	shop, paths := productShop(t, 1)
	due, queuedEarlier := scraperWith(other, shop, paths...), scraperWith(other, shop, paths...)
	configure(other, due, object{"startType": "DAILY"})
	app.Exec("UPDATE scrapers SET next_run_at = now() WHERE id = ?", due)
	// This is how the last release queued one.
	app.Exec(`INSERT INTO river_job (kind, queue, max_attempts, args)
		VALUES ('scheduled_run', 'default', 8, jsonb_build_object('scraperId', ?::text, 'due', now()))`, queuedEarlier)
	apptest.Eventually(t, "both runs and their comparisons", func() bool {
		return app.Count("SELECT count(*) FROM runs WHERE compared_at IS NOT NULL") == 2
	})
	require.Equal(t, 20, app.Count("SELECT count(*) FROM river_job WHERE queue = 'syncs' AND finalized_at IS NULL"))
}

type putOffJob struct{}

func (putOffJob) Kind() string { return "put_off" }

// The notice is River's own, so this holds its name and shape to the version in use.
func TestAnAnnouncedJobNeedsNoPoll(t *testing.T) {
	t.Parallel()
	url := apptest.Migrated(t)
	db := openDatabase(t, url)
	driver, release, err := database.QueueDriver(t.Context(), db, url)
	require.NoError(t, err)
	defer release()
	var tries atomic.Int32
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(context.Context, *river.Job[putOffJob]) error {
		tries.Add(1)
		return river.JobSnooze(300 * time.Millisecond)
	}))
	client, err := river.NewClient(driver, &river.Config{
		Workers: workers, Queues: map[string]river.QueueConfig{"late": {MaxWorkers: 2}}, FetchPollInterval: time.Hour,
	})
	require.NoError(t, err)
	require.NoError(t, client.Start(context.Background()))
	defer func() { require.NoError(t, client.Stop(t.Context())) }()
	_, err = client.Insert(t.Context(), putOffJob{}, &river.InsertOpts{Queue: "late"})
	require.NoError(t, err)

	apptest.Eventually(t, "the job's third try", func() bool {
		require.NoError(t, database.AnnounceDueJobs(t.Context(), db, []string{"late"}))
		return tries.Load() >= 3
	})
}
