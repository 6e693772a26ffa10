package acceptance

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func TestListingFiltersSortsAndPages(t *testing.T) {
	t.Parallel()
	shop := apptest.NewShop(t, "/sitemap.xml", `<urlset>
		<url><loc>SHOP/shoes/Red-Boot</loc><lastmod>2026-03-01</lastmod><image:image><image:loc>SHOP/1.jpg</image:loc><image:title>=red boot</image:title></image:image></url>
		<url><loc>SHOP/shoes-sale/50%25_off</loc><lastmod>2026-01-01</lastmod></url>
		<url><loc>SHOP/caf%C3%A9/mug/</loc><image:image><image:loc>SHOP/2.jpg</image:loc><image:title>Mug</image:title></image:image></url>
		<url><loc>SHOP/shoes</loc></url>
		<url><loc>https://elsewhere.example/shoes/clog</loc></url></urlset>`)
	account := apptest.Start(t).Account("1")
	id := account.Scraper(shop.URL + "/shoes/blue-boot/")
	list := func(query string) apptest.Reply { return account.Reader.Get("/scraper/" + id + "/sitemaps?" + query) }
	require.JSONEq(t, `{"content":[],"page":0,"size":20,"totalElements":0,"totalPages":0,"last":true}`, list("").Body)
	require.Equal(t, 5, account.Harvest(id, "").Int())

	boot, sale, mug, shoes := "/shoes/Red-Boot", "/shoes-sale/50%25_off", "/caf%C3%A9/mug/", "/shoes"
	for query, paths := range map[string][]string{
		"search=red-BOOT":                      {boot},
		"search=" + url.QueryEscape("CAFÉ"):    {mug},
		"search=" + url.QueryEscape("%c3%a9"):  {mug},
		"search=" + url.QueryEscape("50%_"):    {sale},
		"search=s_oes":                         {},
		"restriction=BASE_PATH":                {boot, shoes},
		"restriction=SLASH_COUNT":              {boot, sale, mug},
		"restriction=SLASH_COUNT&exclude=sale": {boot, mug},
		"hasImage=true":                        {boot, mug},
		"modifiedSince=2026-02-01":             {boot},
		"source=other":                         {},
		"size=2&page=1":                        {mug, shoes},
		"page=9":                               {},
		"sort=url,asc&size=2":                  {mug, shoes},
		"sort=imageTitle,desc&size=3":          {mug, boot, sale},
		"sort=lastModified&size=3":             {sale, boot, mug},
		"sort=lastSeen,desc&size=1":            {boot},
	} {
		require.Equal(t, shop.URLs(paths...), list(query).Column("url"), query)
	}
	require.EqualValues(t, 1000, list("size=5000").Object()["size"])
	first := list("size=2").Object()
	require.Equal(t, []any{3.0, false}, []any{first["totalPages"], first["last"]})
	require.Subset(t, first["content"].([]any)[0], object{
		"image": shop.URL + "/1.jpg", "imageTitle": "=red boot", "lastModified": "2026-03-01T00:00:00Z", "source": shop.URL + "/sitemap.xml",
	})
	for _, query := range []string{"page=-1", "size=x", "sort=price", "restriction=ALL", "modifiedSince=01/02/2026", "hasImage=perhaps"} {
		field, _, _ := strings.Cut(query, "=")
		require.Contains(t, list(query).Refused(400, "INVALID_REQUEST"), field)
	}

	admin := account.SignIn()
	require.Equal(t, shop.URL+boot+"\n"+shop.URL+shoes+"\n", admin.Get("/scrapers/"+id+"/sitemaps/download?format=txt&restriction=BASE_PATH").Body)
	require.Contains(t, admin.Get("/scrapers/"+id+"/sitemaps/download?format=csv").Body, shop.URL+boot+",'=red boot,"+shop.URL+"/1.jpg,2026-03-01,")

	add := func(filter object) string {
		return account.Call("POST", "/scraper/"+id+"/site/links/from-sitemap", filter).Body
	}
	require.JSONEq(t, `{"added":1,"alreadyListed":0,"skippedOtherHost":0,"linkCount":1}`, add(object{"search": "mug"}))
	require.JSONEq(t, `{"added":3,"alreadyListed":1,"skippedOtherHost":1,"linkCount":4}`, add(object{}))
}
