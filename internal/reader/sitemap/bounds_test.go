package sitemap

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

const oneEntry = "<urlset><url><loc>/a</loc></url>"

func TestOversizedFilesStopAtTheLimit(t *testing.T) {
	bomb := oneEntry + strings.Repeat(" ", 4<<20)
	emptyGzip := string(gzipped(""))
	for name, body := range map[string]any{
		"gzip bomb": gzipped(gzipped(bomb)), "zip bomb": zipped(bomb),
		"endless address": endless(oneEntry+"<url><loc>", "xxxx"), "endless comment": endless(oneEntry+"<!--", "xxxx"),
		"endless nesting": endless(oneEntry+"<url>", "<a>"), "endless brackets": endless(oneEntry, "<<?"),
		"endless line": endless("/a\n", "xxxx"), "endless empty gzip": endless(string(gzipped(oneEntry)), emptyGzip),
	} {
		got := newShop(t, files{"/sitemap.xml": body}).walk(t, Limits{FileBytes: 256 << 10})
		assert.Equal(t, []any{[]string{"/a"}, []Limit{MaxBytes}, 1}, []any{got.paths, got.Limits, got.Partial}, name)
	}
}

func TestADrippingFileTimesOut(t *testing.T) {
	got := newShop(t, files{"/sitemap.xml": index("/silent", "/slow"), "/silent": stall(""), "/slow": stall(oneEntry)}).
		walk(t, Limits{FileTimeout: time.Second})
	assert.Equal(t, []any{[]string{"/a"}, 1, 1}, []any{got.paths, got.Failed, got.Partial})
	assert.Contains(t, got.Files[2].Failure, "too long")
}

func TestHugeIndexesEndAtTheFileLimit(t *testing.T) {
	shop := newShop(t, files{"/sitemap.xml": index(numbered("/i", 50_000)...), "/i0": index(numbered("/dead", 50_000)...)})
	got := shop.walk(t, Limits{})
	assert.Equal(t, []any{[]Limit{MaxFiles}, 2, 498, true}, []any{got.Limits, got.Billable, got.Failed, got.NamedUnreadable})
}

func TestMoreThan50000EntriesInAFile(t *testing.T) {
	want := numbered("/p", 60_000)
	assert.Equal(t, want, readOne(t, urlset(want...)).paths)
}

func TestFullLookaheadDoesNotStarveAnEarlierIndex(t *testing.T) {
	// The large files fill the look-ahead while the first file is still awaited.
	large := gzipped(urlset(numbered("https://s.example/"+strings.Repeat("p", 1900), 1400)...))
	served := files{
		"/sitemap.xml": index(append([]string{"/late", "/inner"}, numbered("/large", 9)...)...),
		"/late":        inTurn(status(503, ""), status(503, ""), status(200, urlset("/1"))),
		"/inner":       index("/child"), "/child": urlset("/2"), "/robots.txt": "Sitemap: /sitemap.xml", "*": large,
	}
	got := newShop(t, served).walk(t, Limits{})
	assert.Equal(t, []string{"/1", "/2"}, got.paths[:2])
	assert.Equal(t, [2]int{1402, 14}, [2]int{got.Addresses, got.Billable})
}

func TestAPausedFileUsesNoneOfItsTime(t *testing.T) {
	expired := make(chan struct{})
	clock := startClock(300*time.Millisecond, func() { close(expired) })
	clock.pauseFor(func() {
		select {
		case <-expired:
			t.Error("the clock ran out while paused")
		case <-time.After(400 * time.Millisecond):
		}
	})
	<-expired
}
