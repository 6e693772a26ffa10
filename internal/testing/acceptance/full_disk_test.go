package acceptance

import (
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

// fillDisk has every insert, update and new table fail as on a full disk.
const fillDisk = `
	CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
	CREATE FUNCTION no_room_for_tables() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
	DO $$ DECLARE name text; BEGIN
		FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'river%' LOOP
			EXECUTE format('CREATE TRIGGER no_room BEFORE INSERT OR UPDATE ON %I FOR EACH ROW EXECUTE FUNCTION no_room()', name);
		END LOOP;
	END $$;
	CREATE EVENT TRIGGER no_room ON ddl_command_start WHEN TAG IN ('CREATE TABLE AS') EXECUTE FUNCTION no_room_for_tables()`

func TestAFullDiskIsNamedAndSatOut(t *testing.T) {
	t.Parallel()
	clock := clockwork.NewFakeClockAt(time.Now())
	app := apptest.StartAt(t, clock, "--role=web")
	account, shop := app.Account("1"), smallShop(t)
	admin := account.SignIn()
	require.Equal(t, 200, admin.Get("/readyz").Status)
	app.Exec(fillDisk)

	const says = "disk is full"
	refused := account.Call("PUT", "/scraper", apptest.ScraperBody(shop.URL))
	require.Contains(t, refused.Refused(503, "SERVICE_UNAVAILABLE"), says)
	require.NotEmpty(t, refused.Header.Get("Retry-After"))
	for door, reply := range map[string]apptest.Reply{
		"portal":       admin.Post("/scrapers", "url", shop.URL, "name", "Shop"),
		"extract-urls": account.Send("POST", "/v1/extract-urls", object{"domain": shop.URL}),
		"scrape":       account.Send("POST", "/v1/scrape", object{"url": shop.URL}),
		"readiness":    admin.Get("/readyz"),
	} {
		require.Equal(t, 503, reply.Status, door)
		require.Contains(t, reply.Body, says, door)
	}
	require.Contains(t, rpc(account.Client, "tools/call", object{"name": "scrapewise_create_scraper", "arguments": object{"body": apptest.ScraperBody(shop.URL)}}).Body, says)

	clock.Advance(time.Hour)
	require.Equal(t, 503, admin.Get("/readyz").Status, "the trial write fails too")
	require.Equal(t, euro, account.Balance(), "reading goes on")
	require.Equal(t, 200, admin.Get("/scrapers").Status)
	require.Equal(t, 200, admin.Get("/healthz").Status)

	app.Exec("DROP FUNCTION no_room, no_room_for_tables CASCADE")
	account.Scraper(shop.URL)
	clock.Advance(time.Minute)
	require.Equal(t, 200, admin.Get("/readyz").Status)
}
