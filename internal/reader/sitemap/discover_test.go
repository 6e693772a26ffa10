package sitemap

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"shelfmap/internal/reader/fetch"
)

const webPage = "<!doctype html><html><title>Shop</title>\nhttps://shop.example/\n</html>"

func TestRobotsNamesSitemapsInAnyStyle(t *testing.T) {
	other := newShop(t, files{"/c.xml": urlset("https://s.example/c")})
	shop := newShop(t, files{
		"/robots.txt": "\ufeffSITEMAP:@@/A.xml # main\rUser-agent: x\rsitemap: b.xml\rUser-agent: *\rDisallow: /\rSitemap: " + other.URL + "/c.xml",
		"/A.xml":      urlset("/a"), "/b.xml": urlset("/b"),
	})
	got := shop.run(t.Context(), t, NewWalker(shop.client(other), 1), shop.request())
	assert.Equal(t, []string{"/a", "/b", "https://s.example/c"}, got.paths)
	assert.Equal(t, 4, got.Billable)
	assert.Equal(t, shop.URL+"/A.xml", got.SitemapURL)
}

func TestUsualPathsAreProbedForFree(t *testing.T) {
	for i, path := range usualPaths {
		robots := []any{status(404, ""), webPage, status(500, ""), drop("")}[i%4]
		got := newShop(t, files{"/robots.txt": robots, path: urlset("/a"), "*": webPage}).walk(t, Limits{})
		assert.Equal(t, []string{"/a"}, got.paths, path)
		assert.Equal(t, [3]int{1, 0, i + 2}, [3]int{got.Billable, got.Failed, len(got.Files)}, path)
	}
}

func TestAShopThatMovedIsFollowed(t *testing.T) {
	moved := newShop(t, files{"/robots.txt": "Sitemap: /map", "/map": urlset("/a")})
	old := newShop(t, files{"/robots.txt": redirect(moved.URL + "/robots.txt")})
	assert.Equal(t, []string{"/a"}, moved.run(t.Context(), t, NewWalker(old.client(moved), 1), old.request()).paths)
}

func TestFindingNothingIsExplained(t *testing.T) {
	const named = "Sitemap: /map"
	for name, c := range map[string]struct {
		served     files
		outcome    Outcome
		unreadable bool
		billable   int
	}{
		"none":           {files{"/robots.txt": "User-agent: *"}, NoSitemap, false, 1},
		"all go home":    {files{"/": webPage, "*": redirect("/")}, NoSitemap, false, 0},
		"empty":          {files{"/sitemap.xml": "<urlset/>"}, Empty, false, 1},
		"403":            {files{"*": status(403, "")}, Blocked, false, 0},
		"challenge":      {files{"*": "<html><title>Just a moment...</title>"}, Blocked, false, 0},
		"down":           {files{"*": status(503, "")}, Unreachable, false, 0},
		"named, blocked": {files{"/robots.txt": named, "/map": status(403, "")}, Blocked, true, 1},
		"named, a page":  {files{"/robots.txt": named, "/map": webPage}, Unreachable, true, 1},
		"named, a loop":  {files{"/robots.txt": named, "/map": redirect("/b"), "/b": redirect("/map")}, Unreachable, true, 1},
		"dead children":  {files{"/sitemap.xml": index("/a", "/b")}, Unreachable, true, 1},
	} {
		got := newShop(t, c.served).walk(t, Limits{})
		assert.Equal(t, []any{c.outcome, c.unreadable, c.billable}, []any{got.Outcome, got.NamedUnreadable, got.Billable}, name)
	}
}

func TestADeadOrForbiddenShopIsNotProbedAtLength(t *testing.T) {
	shop := newShop(t, files{"*": http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })})
	refused := shop.run(t.Context(), t, NewWalker(fetch.NewClient(fetch.Policy{}), 1), shop.request())
	assert.True(t, refused.Forbidden)
	assert.Len(t, refused.Files, 1)

	hanging := shop.walk(t, Limits{FileTimeout: 50 * time.Millisecond})
	assert.Equal(t, Unreachable, hanging.Outcome)
	assert.Len(t, hanging.Files, 2)
}

func TestAGivenSitemapSkipsDiscovery(t *testing.T) {
	shop := newShop(t, files{"/map": urlset("/a")})
	request := shop.request()
	request.SitemapURL = shop.URL + "/map"
	assert.Equal(t, []string{"/a"}, shop.run(t.Context(), t, NewWalker(shop.client(), 1), request).paths)
	assert.Equal(t, 1, shop.total)
}

// defaultPorts stands a test shop, which speaks only http, in for shop.example.
type defaultPorts struct{ shop *testShop }

func (d defaultPorts) Do(ctx context.Context, request fetch.Request) (*fetch.Response, error) {
	request.URL = strings.Replace(request.URL, "shop.example", d.shop.Listener.Addr().String(), 1)
	return d.shop.client().Do(ctx, request)
}

func TestHTTPIsTriedWhenHTTPSCannotConnect(t *testing.T) {
	shop := newShop(t, files{"/sitemap.xml": urlset("/a")})
	walker := NewWalker(nil, 1)
	walker.client = defaultPorts{shop}
	got := shop.run(t.Context(), t, walker, Request{Start: &url.URL{Scheme: "https", Host: "shop.example"}, Budget: -1})
	assert.Equal(t, []string{"http://shop.example/a"}, got.paths)
}

func TestPlatformTrees(t *testing.T) {
	for platform, tree := range map[string][]string{
		"Shopify":     {"/sitemap.xml", "/sitemap_products_1.xml?from=1&to=9", "/", "/de/sitemap_products_1.xml?from=1&to=9", "/de/products/boot"},
		"WooCommerce": {"/sitemap_index.xml", "/product-sitemap2.xml", "/product/boot/", "/product_cat-sitemap.xml", "/product-category/boots/"},
		"WordPress":   {"/wp-sitemap.xml", "/wp-sitemap-posts-product-1.xml", "/produkt/stiefel/"},
		"Magento":     {"/sitemap.xml", "/media/sitemap-1-1.xml", "/boots.html", "/media/sitemap-1-2.xml", "/red-boot.html"},
		"PrestaShop":  {"/1_index_sitemap.xml", "/1_en_0_sitemap.xml", "/boots/12-red.html"},
		"Shopware":    {"/sitemap.xml", "/sitemap/shop-1.xml.gz", "/Red-Boot/SW100"},
		"BigCommerce": {"/xmlsitemap.php", "/xmlsitemap.php?type=products&page=1", "/red-boot/"},
		"Wix":         {"/sitemap.xml", "/store-products-sitemap.xml", "/product-page/boot"},
		"Squarespace": {"", "/sitemap.xml", "/store/p/boot"},
		"Salesforce":  {"/sitemap_index.xml", "/sitemap_0-product.xml", "/boot/100.html"},
	} {
		served := files{}
		var children, want []string
		for i := 1; i < len(tree); i += 2 {
			children, want = append(children, "@@"+strings.ReplaceAll(tree[i], "&", "&amp;")), append(want, tree[i+1])
			body := urlset("<![CDATA[" + tree[i+1] + "]]>")
			if served[tree[i]] = body; strings.HasSuffix(tree[i], ".gz") {
				served[tree[i]] = gzipped(body)
			}
		}
		served[tree[0]] = index(children...)
		assert.Equal(t, want, newShop(t, served).walk(t, Limits{}).paths, platform)
	}
}
