package demoshop_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/demoshop"
)

func TestWorkloadHasItsStatedShape(t *testing.T) {
	for _, zipped := range []bool{false, true} {
		server, err := demoshop.ListenWorkload("", demoshop.Workload{Products: 1001, PerFile: 500, Gzip: zipped})
		require.NoError(t, err)
		t.Cleanup(func() { server.Close() })

		pages, size := walk(t, server.URL)
		require.Contains(t, get(t, server.URL+"/_served"), `"requests":5,`)
		require.InDelta(t, 360, size/len(pages), 15, "bytes of XML for an entry")
		var addresses []string
		for _, page := range pages {
			addresses = append(addresses, page.Address)
		}
		require.False(t, slices.IsSorted(addresses))
		slices.Sort(addresses)
		require.Len(t, slices.Compact(addresses), 1001)

		page := get(t, pages[0].Address)
		require.InDelta(t, 100_000, len(page), 2000)
		require.Greater(t, strings.Index(page, "ld+json"), strings.Index(page, "</nav>"))
		require.Equal(t, pages[0].Title, structuredData(t, page).Name)

		status, _ := fetch(t, pages[0].Address+"0000")
		require.Equal(t, http.StatusNotFound, status)
	}
}
