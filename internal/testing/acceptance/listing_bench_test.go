package acceptance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/testing/apptest"
)

// BenchmarkBigListing is for profiling; make bench gives the published figures.
func BenchmarkBigListing(b *testing.B) {
	shop, err := demoshop.ListenWorkload("", demoshop.Big)
	require.NoError(b, err)
	defer shop.Close()
	account := apptest.Start(b).Account("100")
	id := account.Scraper(shop.URL + "/product/any")
	require.Equal(b, demoshop.Big.Products, account.Harvest(id, "").Int())
	for _, query := range []string{
		"search=product&restriction=BASE_PATH&hasImage=true&exclude=lamp", "restriction=SLASH_COUNT",
		"sort=url,desc&page=12000", "sort=imageTitle,desc&page=250&size=1000",
	} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				require.Positive(b, account.Get("/scraper/"+id+"/sitemaps?"+query).Total())
			}
		})
	}
}
