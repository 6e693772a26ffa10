package demoshop_test

import (
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/demoshop"
)

func serve(t *testing.T, h http.Handler) string {
	t.Helper()
	server, err := demoshop.Listen("", h)
	require.NoError(t, err)
	t.Cleanup(func() { server.Close() })
	return server.URL
}

func fetch(t *testing.T, url string) (status int, text string) {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	var reader io.Reader = response.Body
	if strings.HasSuffix(url, ".gz") {
		reader, err = gzip.NewReader(reader)
		require.NoError(t, err)
	}
	content, err := io.ReadAll(reader)
	require.NoError(t, err)
	return response.StatusCode, string(content)
}

func get(t *testing.T, url string) string {
	t.Helper()
	status, text := fetch(t, url)
	require.Equal(t, http.StatusOK, status, url)
	return text
}

func find(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

type listed struct {
	Address string `xml:"loc"`
	Picture string `xml:"image>loc"`
	Title   string `xml:"image>title"`
}

// walk reads every sitemap from robots.txt down, and adds up their sizes.
func walk(t *testing.T, base string) (pages []listed, size int) {
	t.Helper()
	queue := find(`Sitemap: (.+)`, get(t, base+"/robots.txt"))
	for i := 0; i < len(queue); i++ {
		var file struct {
			Children []string `xml:"sitemap>loc"`
			Pages    []listed `xml:"url"`
		}
		text := get(t, queue[i])
		require.NoError(t, xml.Unmarshal([]byte(text), &file))
		queue, pages, size = append(queue, file.Children...), append(pages, file.Pages...), size+len(text)
	}
	return pages, size
}

type structured struct {
	Name, SKU, GTIN13 string
	Brand             struct{ Name string }
	Offers            struct{ Price, PriceCurrency, Availability string }
}

func structuredData(t *testing.T, page string) (data structured) {
	t.Helper()
	scripts := find(`ld\+json">(.*?)</script>`, page)
	require.Len(t, scripts, 1)
	require.NoError(t, json.Unmarshal([]byte(scripts[0]), &data))
	return data
}

func TestSitemapsListPagesThatExist(t *testing.T) {
	shop := demoshop.New()
	base := serve(t, shop)
	pages, _ := walk(t, base)
	requests, most := shop.Served()
	require.EqualValues(t, shop.SitemapFiles(), requests)
	require.Positive(t, most)
	require.Len(t, pages, shop.Addresses())

	seen := map[string]bool{}
	for _, page := range pages {
		require.False(t, seen[page.Address], page.Address)
		seen[page.Address] = true
		require.Contains(t, get(t, page.Address), "<h1>"+page.Title)
		if page.Picture != "" {
			require.NoError(t, xml.Unmarshal([]byte(get(t, page.Picture)), new(struct{})))
		}
	}
}

func TestProductPagesStateTheProduct(t *testing.T) {
	shop := demoshop.New()
	base := serve(t, shop)
	var onSale, soldOut int
	for _, p := range shop.Products() {
		page := get(t, base+p.Path)
		data := structuredData(t, page)
		require.Equal(t, []string{p.Name, p.SKU, p.GTIN, p.Brand, p.Price, "EUR"},
			[]string{data.Name, data.SKU, data.GTIN13, data.Brand.Name, data.Offers.Price, data.Offers.PriceCurrency})
		require.Equal(t, p.InStock, data.Offers.Availability == "https://schema.org/InStock")
		require.True(t, isGTIN13(p.GTIN), p.GTIN)
		if p.OldPrice != "" {
			onSale++
			require.Contains(t, page, "<del>€"+p.OldPrice+"</del>")
		}
		if !p.InStock {
			soldOut++
		}
	}
	require.Positive(t, onSale)
	require.Positive(t, soldOut)
	require.Equal(t, shop.Products(), demoshop.New().Products())
}

func isGTIN13(code string) bool {
	sum := 0
	for i, digit := range code {
		sum += int(digit-'0') * []int{1, 3}[i%2]
	}
	return len(code) == 13 && sum%10 == 0
}

func TestCategoriesLeadToEveryProduct(t *testing.T) {
	shop := demoshop.New()
	base := serve(t, shop)
	var want, got []string
	for _, p := range shop.Products() {
		want = append(want, p.Path)
	}
	queue := find(`href="(/category/[^"]+)"`, get(t, base))
	for i := 0; i < len(queue); i++ {
		page := get(t, base+queue[i])
		got = append(got, find(`href="(/product/[^"]+)"`, page)...)
		queue = append(queue, find(`<a rel="next" href="([^"]+)"`, page)...)
	}
	require.ElementsMatch(t, want, got)

	for _, path := range []string{"/category/garden?page=0", "/category/garden?page=6", "/category/none", "/media/none.svg"} {
		status, _ := fetch(t, base+path)
		require.Equal(t, http.StatusNotFound, status, path)
	}
}

func TestSetProductsChangesTheShop(t *testing.T) {
	shop := demoshop.New()
	base := serve(t, shop)
	gone := shop.Products()[0]
	odd := demoshop.Product{Path: "/new/odd", Name: `</script> "Odd" & <b>`, Price: "1.00"}
	shop.SetProducts([]demoshop.Product{odd})

	pages, _ := walk(t, base)
	require.Len(t, pages, shop.Addresses())
	require.Equal(t, odd.Name, pages[0].Title)
	require.Equal(t, odd.Name, structuredData(t, get(t, base+odd.Path)).Name)
	status, _ := fetch(t, base+gone.Path)
	require.Equal(t, http.StatusNotFound, status)
}

func TestAddressComesFromTheRequest(t *testing.T) {
	recorder := httptest.NewRecorder()
	demoshop.New().ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "https://shop.example/robots.txt", nil))
	require.Contains(t, recorder.Body.String(), "Sitemap: https://shop.example/sitemap.xml")
}
