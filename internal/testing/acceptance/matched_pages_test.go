package acceptance

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func init() {
	accessTable["GET "+api+"/scraper/:id/schedule/cost"] = access{needs: readKey, id: "{scraper}"}
}

func TestAScheduleReadsOnlyTheMatchedPages(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	app := apptest.StartAt(t, clock)
	app.Another()
	account := app.Account("1")
	admin := account.SignIn()
	north := newRival(account, "North", "kettle", "105,EUR,InStock", "toaster", "100,EUR,InStock", "blender", "70,EUR,InStock")
	// next goes to the matched pages' next time, waits until all is done, and returns the pages paid for.
	next := func() int {
		balance := account.Balance()
		due, err := time.Parse(time.RFC3339, account.Get("/scraper/" + north.id).Object()["nextMatchedRun"].(string))
		require.NoError(t, err)
		clock.Advance(due.Sub(clock.Now()))
		apptest.Eventually(t, "the scheduled time", func() bool {
			clock.Advance(time.Second)
			return app.Count(`SELECT count(*) FROM scrapers WHERE next_matched_at > ? AND NOT EXISTS (SELECT FROM runs WHERE compared_at IS NULL)
				AND NOT EXISTS (SELECT FROM river_job WHERE kind = 'scheduled_run' AND state <> 'completed')`, due) == 1
		})
		return (balance - account.Balance()) / page
	}
	health := func() any { return account.Get("/scraper/" + north.id).Object()["health"] }
	configure(account, north.id, object{"matchedEveryHours": 1}).Refused(400, "INVALID_REQUEST")
	configure(account, north.id, object{"startType": "DAILY", "matchedEveryHours": 5}).Refused(400, "INVALID_REQUEST")
	hour := (clock.Now().UTC().Hour() + 5) % 24
	configure(account, north.id, object{"startType": "DAILY", "scheduleDetails": object{"hour": hour}, "matchedEveryHours": 1}).Object()
	require.Zero(t, next(), "nothing is matched")
	require.Equal(t, "OK", health())

	addProducts(account, "kettle", "100")
	awaitStandings(account)
	require.Subset(t, account.Get("/scraper/"+north.id+"/schedule/cost").Object(), object{"matchedPages": 1.0, "monthlyMicros": 70010.0 + 9120})
	require.Contains(t, admin.Get("/scrapers/"+north.id+"/schedule").Text("main"), "Every hour: about €0.07")
	account.Call("PUT", "/scraper/"+north.id+"/alerts", object{"matchedOnly": true}).Object()
	reprice := func(ware, price string) {
		north.Set("/"+ware, strings.Replace(offer("Moss "+ware, price+",EUR,InStock"), `"offers"`, `"gtin":"`+wares[ware]+`","offers"`, 1))
	}
	reprice("kettle", "95")
	reprice("toaster", "90")
	require.Equal(t, 1, next())
	run := account.NewestRun(north.id)
	require.True(t, run.MatchedOnly)
	require.Equal(t, []string{"kettle UNDERCUT 100/95 #2"}, standings(account, "")[:1])
	require.Equal(t, 3, app.Count("SELECT count(*) FROM current_offers WHERE NOT stale"))
	require.Equal(t, 3, account.Get("/scraper/data/group/"+run.GroupID+"?isLastRun=true").Total())
	require.Contains(t, admin.Get("/scrapers/"+north.id+"/results").Text("main"), "Moss blender")

	north.Fail("/kettle", 500)
	require.Zero(t, next())
	require.Equal(t, "DEGRADED", health(), "one page is not the whole shop")
	reprice("kettle", "94")
	require.Equal(t, 1, next())
	require.Equal(t, "OK", health())

	reprice("kettle", "93")
	require.Equal(t, 3, next(), "the whole list takes its place")
	require.False(t, account.NewestRun(north.id).MatchedOnly)
	require.Equal(t, []int{4, 3}, []int{app.Count("SELECT count(*) FROM changes"), app.Count("SELECT count(*) FROM changes WHERE told AND name = 'Moss kettle'")})
	require.Zero(t, app.Count("SELECT count(*) FROM changes WHERE told AND name <> 'Moss kettle'"))
	require.Nil(t, configure(account, north.id, object{"startType": "MANUAL"}).Object()["nextMatchedRun"])
}
