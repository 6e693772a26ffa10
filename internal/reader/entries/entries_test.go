package entries

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/sitemap"
	"shelfmap/internal/testing/pgtest"
	"shelfmap/models"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestBasePath(t *testing.T) {
	for path, want := range map[string]string{
		"/shoes/red-boot/": "/shoes/", "/shoes": "/shoes/", "/red-boot.html": "/", "/": "/", "": "/",
		"/a/b/c.html?x=/y": "/a/b/", "/size-4.5": "/size-4.5/", "/caf%C3%A9/mug": "/café/",
	} {
		require.Equal(t, want, NewScope(RestrictBasePath, "https://shop.example"+path).BasePath, path)
	}
	scope := scopeMatcher{Scope: NewScope(RestrictBasePath, "https://shop.example/café/mug")}
	require.True(t, scope.keeps("http://www.shop.example/caf%c3%a9"))
	require.False(t, scope.keeps("https://shop.example/cafés/mug"))
	require.False(t, scope.keeps("https://shop.example:8443/café/mug"))
}

// The set is larger than the sample, so that sorted pages have to be bracketed.
func TestPagesEqualAPlainSort(t *testing.T) {
	db, err := database.Open(pgtest.Empty(t), time.Now)
	require.NoError(t, err)
	defer database.Close(db)
	require.NoError(t, database.Migrate(t.Context(), db))
	require.NoError(t, db.Exec("ALTER TABLE entry_blocks DROP CONSTRAINT entry_blocks_set_id_fkey").Error)

	random := rand.New(rand.NewPCG(7, 7))
	var all []Entry
	writer := NewWriter(t.Context(), db, "set")
	for i := range 2*sampleSize + 1000 {
		entry := Entry{Source: fmt.Sprint("file", i/7000), Entry: sitemap.Entry{
			URL:          fmt.Sprintf("https://shop.example/%x/%d", random.IntN(4096), i),
			ImageTitle:   []string{"", "a", "B", "é"}[random.IntN(4)],
			LastModified: random.Int64N(50) - 2,
		}}
		all = append(all, entry)
		require.NoError(t, writer.Add(entry.Source, []sitemap.Entry{entry.Entry}))
	}
	require.NoError(t, writer.Close())
	set, err := Open(t.Context(), db, "set")
	require.NoError(t, err)

	for round := range 16 {
		filter := Filter{Search: []string{"", "/A", "7"}[round%3]}
		order := Order{Field: SortField(round % 4), Descending: round%8 > 4}
		want := slices.DeleteFunc(slices.Clone(all), func(e Entry) bool { return !strings.Contains(e.URL, strings.ToLower(filter.Search)) })
		slices.SortStableFunc(want, func(a, b Entry) int { return plainOrder(order, a, b) })
		paging := models.Paging{Size: 1 + random.IntN(1000)}
		paging.Page = []int{0, len(want) / paging.Size, random.IntN(len(want)/paging.Size + 1)}[random.IntN(3)]

		page, err := set.Page(t.Context(), filter, order, paging)
		require.NoError(t, err)
		require.Equal(t, len(want), page.Total)
		require.Equal(t, want[paging.Offset():min(paging.Offset()+paging.Size, len(want))], page.Items, "%+v %+v", order, paging)
	}

	require.NoError(t, db.Exec("DELETE FROM entry_blocks WHERE position = 1").Error)
	require.ErrorIs(t, set.Each(t.Context(), Filter{}, func([]Entry) error { return nil }), ErrGone)
}

func plainOrder(order Order, a, b Entry) int {
	value := func(e Entry) string {
		switch {
		case order.Field == ByURL:
			return e.URL
		case order.Field == ByImageTitle:
			return strings.ToLower(e.ImageTitle)
		case order.Field == ByLastModified && e.LastModified != 0:
			return fmt.Sprint(5000 + e.LastModified)
		}
		return ""
	}
	if order.Descending || value(a) == "" || value(b) == "" {
		a, b = b, a
	}
	return cmp.Compare(value(a), value(b))
}
