package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/testing/apptest"
)

// BenchmarkBigHarvest is for profiling; make bench gives the published figures.
func BenchmarkBigHarvest(b *testing.B) {
	shop, err := demoshop.ListenWorkload("", demoshop.Big)
	require.NoError(b, err)
	defer shop.Close()
	account := apptest.Start(b).Account("100")
	id := account.Scraper(shop.URL)
	for b.Loop() {
		require.Equal(b, demoshop.Big.Products, account.Harvest(id, "refresh=true").Int())
	}
}
