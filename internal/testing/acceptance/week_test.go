package acceptance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

// changingShop keeps its sitemap in step with its products, which are at /p/NUMBER.
type changingShop struct {
	*apptest.Shop
	dates map[int]int
}

func (s changingShop) put(day, number int, price, stock string) {
	s.Set(fmt.Sprint("/p/", number), strings.NewReplacer("InStock", stock, "1.299,00", price+",00").Replace(productPage(fmt.Sprint("Product ", number), price)))
	s.dates[number] = day
}

func (s changingShop) publish(most int) {
	xml := "<urlset><url><loc>SHOP/about</loc></url>"
	for _, number := range slices.Sorted(maps.Keys(s.dates))[:min(most, len(s.dates))] {
		xml += fmt.Sprintf("<url><loc>SHOP/p/%d</loc><lastmod>2031-03-%02d</lastmod></url>", number, s.dates[number]+1)
	}
	s.Set("/sitemap.xml", xml+"</urlset>")
}

type change struct{ Kind, URL string }

func (s changingShop) words(changes []change) string {
	var words []string
	for _, c := range changes {
		words = append(words, c.Kind+strings.TrimPrefix(c.URL, s.URL))
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func TestAWeekInAChangingShop(t *testing.T) {
	t.Parallel()
	clock := eveningClock()
	shop := changingShop{apptest.NewShop(t, "/robots.txt", "Sitemap: SHOP/sitemap.xml", "/hidden", productPage("Unlisted", "5")), map[int]int{}}
	for number := range 10 {
		shop.put(0, number, "100", "InStock")
	}
	var mu sync.Mutex
	var alerts []string
	receiver := apptest.NewShop(t)
	receiver.Handle("/hook", func(_ http.ResponseWriter, r *http.Request) {
		var digest struct {
			Event   string
			Changes []change
		}
		_ = json.NewDecoder(r.Body).Decode(&digest)
		mu.Lock()
		defer mu.Unlock()
		alerts = append(alerts, cmp.Or(shop.words(digest.Changes), digest.Event))
	})

	app := apptest.StartAt(t, clock)
	account := app.Account("1")
	id, admin := scraperWith(account, shop.Shop, "/hidden"), account.SignIn()
	admin.Post("/scrapers/"+id+"/schedule", "startType", "DAILY", "hour", "6", "timeZone", "Europe/Tallinn", "source", "sitemap", "filter", `{"search":"/p/"}`, "onlyChanged", "true")
	admin.Post("/scrapers/"+id+"/alerts", "webhook", receiver.URL+"/hook", "threshold", "5")

	for i, day := range []struct {
		name, changes     string
		happen            func(day int)
		listed            int // -1 breaks the sitemap
		files, pages, all int
	}{
		{"the first read", "", func(int) {}, 99, 2, 11, 11},
		{"prices move", "PRICE_DOWN/p/1 PRICE_UP/p/2", func(d int) { shop.put(d, 1, "80", "InStock"); shop.put(d, 2, "101", "InStock") }, 99, 2, 3, 11},
		{"one comes, one goes, one sells out", "GONE/p/4 NEW/p/10 OUT_OF_STOCK/p/3", func(d int) {
			shop.put(d, 10, "7", "InStock")
			shop.put(d, 3, "100", "OutOfStock")
			delete(shop.dates, 4)
			account.Call("DELETE", "/scraper/"+id+"/site/links", object{"links": shop.URLs("/p/5")}).Object()
		}, 99, 2, 3, 10},
		{"the sitemap is broken, and a page too", "", func(int) { shop.Fail("/p/6", 500) }, -1, 1, 9, 9},
		{"both are mended", "BACK_IN_STOCK/p/3", func(d int) { shop.put(d, 3, "100", "InStock"); shop.put(0, 6, "100", "InStock") }, 99, 2, 3, 10},
		{"the sitemap shrinks suspiciously", "", func(int) {}, 2, 2, 8, 10},
		{"all is listed, the gone one too", "NEW/p/4", func(d int) { shop.put(d, 4, "100", "InStock") }, 99, 2, 9, 11},
	} {
		day.happen(i)
		if shop.Fail("/sitemap.xml", 404); day.listed >= 0 {
			shop.publish(day.listed)
		}
		before := account.Balance()
		run := scheduledRun(account, clock, id)
		require.Equal(t, fmt.Sprintf("03-%02d 04", 5+i), run.Started.Format("01-02 15"), day.name)
		require.Equal(t, []int{day.files + day.pages, day.all}, []int{(before - account.Balance()) / page, run.ItemsQuantity}, day.name)
		require.EqualValues(t, (day.all-day.pages)*page, run.SavedMicros, day.name)
		apptest.Eventually(t, "the comparison", func() bool {
			return app.Count("SELECT count(*) FROM runs WHERE compared_at IS NULL") == 0
		})
		changes := apptest.As[struct{ Content []change }](account.Get("/scraper/" + id + "/changes?runId=" + run.ID)).Content
		require.Equal(t, day.changes, shop.words(changes), day.name)
	}

	require.Equal(t, shop.URLs("/hidden", "/p/0", "/p/1", "/p/2", "/p/3", "/p/4", "/p/6", "/p/7", "/p/8", "/p/9", "/p/10"), account.Links(id))
	apptest.Eventually(t, "the alerts", func() bool { return app.Count("SELECT count(*) FROM river_job WHERE state <> 'completed'") == 0 })
	mu.Lock()
	defer mu.Unlock()
	require.ElementsMatch(t, []string{"PRICE_DOWN/p/1", "GONE/p/4 NEW/p/10 OUT_OF_STOCK/p/3", "SYNC_FAILED", "RESUMED", "BACK_IN_STOCK/p/3", "NEW/p/4"}, alerts)
}
