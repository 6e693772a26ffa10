package schedule

import (
	"context"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"shelfmap/internal/app/harvest"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/models"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var (
	admin = models.Actor{AccountID: "a", Email: "admin@example.com", Role: models.RoleAdmin}
	// firstRun is an hour after each test begins.
	firstRun = time.Date(2031, 1, 10, 6, 0, 0, 0, time.UTC)
)

func migrate(address string) error {
	db, err := database.Open(address, time.Now)
	if err != nil {
		return err
	}
	defer database.Close(db)
	return database.Migrate(context.Background(), db)
}

// world has three scrapers: "daily", and "manual" and "category" with no schedule. It is its own queue.
type world struct {
	*Service
	t      *testing.T
	clock  *clockwork.FakeClock
	queued []Due
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{t: t, clock: clockwork.NewFakeClockAt(firstRun.Add(-time.Hour))}
	db, err := database.Open(pgtest.Prepared(t, migrate), w.clock.Now)
	require.NoError(t, err)
	t.Cleanup(func() { database.Close(db) })
	w.Service = &Service{DB: db, Queue: w}
	require.NoError(t, db.Create(&models.Account{ID: "a", Plan: models.PlanFree}).Error)
	require.NoError(t, db.Exec("INSERT INTO groups (id, account_id, name, is_default) VALUES ('g', 'a', 'All', true)").Error)
	for _, made := range []models.Scraper{
		{ID: "daily", StartType: models.StartDaily, Schedule: models.Schedule{Hour: 6}, NextRunAt: new(firstRun)},
		{ID: "manual", StartType: models.StartManual}, {ID: "category", StartType: models.StartManual, Type: models.TypeCategory},
	} {
		made.AccountID, made.GroupID, made.URL, made.List.ID = "a", "g", "https://shop.example", made.ID
		made.Mapping = map[string]string{}
		require.NoError(t, db.Create(&made).Error)
	}
	return w
}

func (w *world) EnqueueScheduledRuns(_ *gorm.DB, due []Due) error {
	w.queued = append(w.queued, due...)
	return nil
}

func (w *world) daily() (found models.Scraper) {
	require.NoError(w.t, w.DB.Take(&found, "id = 'daily'").Error)
	return found
}

func TestSyncSettingsAreChecked(t *testing.T) {
	w := newWorld(t)
	filtered := SyncSettings{Filter: &harvest.Filter{Search: "boot"}, OnlyChanged: true}
	require.NoError(t, w.SaveSync(t.Context(), admin, "daily", filtered))
	for _, c := range []struct {
		id       string
		settings SyncSettings
		refusal  string
	}{
		{"manual", filtered, "need a schedule"},
		{"manual", SyncSettings{OnlyChanged: true}, "need a schedule"},
		{"daily", SyncSettings{Filter: filtered.Filter, CategoryID: "category"}, "either the sitemap or a category"},
		{"daily", SyncSettings{Filter: &harvest.Filter{ModifiedSince: "soon"}}, "filter cannot be used"},
		{"daily", SyncSettings{CategoryID: "category", OnlyChanged: true}, "the sitemap's dates"},
		{"daily", SyncSettings{CategoryID: "manual"}, "one that reads a category"},
		{"category", SyncSettings{CategoryID: "category"}, "Choose another scraper"},
		{"daily", SyncSettings{CategoryID: "unknown"}, "no such scraper"},
	} {
		require.ErrorContains(t, w.SaveSync(t.Context(), admin, c.id, c.settings), c.refusal)
	}
	saved, err := SyncOf(w.daily())
	require.NoError(t, err)
	require.Equal(t, filtered, saved)

	require.NoError(t, w.DB.Exec("UPDATE scrapers SET start_type = 'MANUAL', next_run_at = NULL").Error)
	require.NoError(t, w.SaveSync(t.Context(), admin, "daily", filtered), "a paused schedule keeps its filter")
}

func TestAnAdminsNewZoneMovesSchedulesToItsHour(t *testing.T) {
	w := newWorld(t)
	member := models.Actor{AccountID: "a", Role: models.RoleMember}
	for _, c := range []struct {
		actor            models.Actor
		zone             string
		changed, refused bool
	}{
		{member, "UTC", false, false}, {member, "Asia/Tokyo", false, true},
		{admin, "", false, true}, {admin, "Mars/Olympus", false, true}, {admin, "Asia/Tokyo", true, false},
	} {
		changed, err := setTimeZone(w.DB, c.actor, c.zone)
		require.Equal(t, []bool{c.changed, c.refused}, []bool{changed, models.CodeOf(err) != ""}, "%s sets %q: %v", c.actor.Role, c.zone, err)
	}
	require.Equal(t, firstRun.Add(15*time.Hour), w.daily().NextRunAt.UTC())
}

func TestDaysOfDowntimeGiveOneRun(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, w.FireDue(t.Context()))
	require.Empty(t, w.queued)
	w.clock.Advance(74 * time.Hour)
	for range 2 {
		require.NoError(t, w.FireDue(t.Context()))
		require.Len(t, w.queued, 1)
	}
	require.Equal(t, firstRun, w.queued[0].At.UTC())
	require.Equal(t, firstRun.AddDate(0, 0, 4), w.daily().NextRunAt.UTC())
}
