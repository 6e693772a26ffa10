package product

import (
	"slices"
	"strings"
	"testing"

	"shelfmap/internal/reader/htmldoc"
)

// category repeats card for the products a, b and c, between a shop's header and footer.
func category(before, card, after string) string {
	page := `<header><a href="/"><img src="/logo.png"></a><a href="/cart">€0.00</a></header>
		<nav><a href="/new"><img src="/n.png">From €5</a><a href="/sale"><img src="/s.png">From €1</a></nav><main>` + before
	for _, id := range []string{"a", "b", "c"} {
		page += strings.ReplaceAll(card, "ID", id)
	}
	return page + after + `</main><footer><a href="/visa"><img src="/v.png"></a></footer>`
}

var categoryCases = []struct{ name, path, body, link, first, next string }{
	{"Shopify", "/collections/all", category(`<ul id="product-grid" class="grid">`, `<li class="grid__item"><div class="card"><img src="/ID.jpg">
		<h3 class="card__heading"><a href="/products/ID">Mug ID</a></h3><div class="price"><div class="price__regular"><span class="visually-hidden">Regular price</span>
		<span class="price-item">$5.00 USD</span></div><div class="price__sale"><s></s><span>$5.00 USD</span></div></div></div></li>`,
		`</ul><nav class="pagination"><a href="?page=2" class="pagination__item--prev" aria-label="Next page"></a></nav>`),
		"/products/ID", "Mug a|5|USD|/a.jpg", "/collections/all?page=2"},
	{"WooCommerce", "/shop/page/2/", category(`<ul class="products">`, `<li class="product post-ID"><a href="/product/ID/"><img src="/ID.jpg"><h2>Mug ID</h2>
		<span class="price"><del><span class="woocommerce-Price-amount"><bdi><span>£</span>9.00</bdi></span></del> <ins><bdi><span>£</span>5.00</bdi></ins></span></a>
		<a href="?add-to-cart=ID" class="button">Add</a></li>`, `</ul><nav><a class="prev page-numbers" href="/shop/page/1/">←</a><a class="next page-numbers" href="/shop/page/3/">→</a></nav>`),
		"/product/ID/", "Mug a|5|was 9|GBP|/a.jpg", "/shop/page/3/"},
	{"Magento", "/mugs.html", category(`<div class="sidebar"><a href="?price=0-9"><span class="price">$9</span></a></div><ol class="products">`,
		`<li class="item product"><div><a href="/ID.html"><img src="/ID.jpg"></a><div><strong class="product-item-name"><a href="/ID.html">Mug ID</a></strong>
		<a href="/ID.html#reviews">2 Reviews</a><div class="price-box"><span class="price">$5.00</span></div><a href="#" class="towishlist">Wish</a></div></div></li>`,
		`</ol><div class="pages"><li class="item pages-item-next"><a href="/mugs.html?p=2"><span>Page</span> <span>Weiter</span></a></li></div>`),
		"/ID.html", "Mug a|5|/a.jpg", "/mugs.html?p=2"},
	{"PrestaShop", "/3-mugs", category(`<div class="products">`, `<div class="js-product"><article><a href="/mugs/1-ID.html#/size-s"><img src="/ID.jpg"></a>
		<h2><a href="/mugs/1-ID.html#/size-s">Mug ID</a></h2><div class="product-price-and-shipping"><span class="regular-price">9,00 €</span>
		<span class="price">5,00 €</span></div></article></div>`, `</div><a rel="next nofollow" href="?page=2">Suivant</a>`),
		"/mugs/1-ID.html", "Mug a|/a.jpg", "/3-mugs?page=2"},
	{"Shopware", "/Mugs/?order=name", category(`<div class="row">`, `<div class="cms-listing-col"><div class="card"><a href="/Mug/ID"><img src="/ID.jpg"></a>
		<div><a class="product-name" href="/Mug/ID">Mug ID</a><div class="product-price-info">5,00 €*</div></div></div></div>`,
		`</div><li class="page-item page-next"><input type="radio" name="p" id="p-next" value="2"></li>`),
		"/Mug/ID", "Mug a|5|EUR|/a.jpg", "/Mugs/?order=name&p=2"},
	{"BigCommerce", "/mugs/?page=2", category(`<ul class="productGrid">`, `<li class="product"><article class="card"><figure><a href="/ID/"><img src="/loading.svg" data-src="/ID.jpg"></a>
		<a href="/compare/ID">Compare</a><a href="/cart.php?action=add">Add</a></figure><div><a href="/acme/">Acme</a><h3 class="card-title"><a href="/ID/">Mug ID</a></h3>
		<div class="price-section">$5.00</div></div></article></li>`, `</ul><ul class="pagination-list"><li><a href="?page=1">1</a></li>
		<li class="pagination-item--current"><a href="?page=2">2</a></li><li><a href="?page=3">3</a></li></ul>`),
		"/ID/", "Mug a|5|/a.jpg", "/mugs/?page=3"},
	{"ItemList", "/mugs", category(`<script type="application/ld+json">{"@type":"ItemList","itemListElement":[{"url":"https://other.example/x"},`,
		`{"@type":"ListItem","name":"Mug ID","url":"/p/ID"},`, `]}</script><button data-url="?start=3">Load more</button>`), "/p/ID", "Mug a", "/mugs?start=3"},
	{"microdata", "/mugs", category("", `<p itemscope itemtype="https://schema.org/Product"><a itemprop="url" href="/p/ID"><b itemprop="name">Mug ID</b></a>
		<meta itemprop="price" content="5"></p>`, ""), "/p/ID", "Mug a|5", ""},
	{"pictures only", "/mugs", category("", `<div><a href="/p/ID"><img src="/ID.jpg" alt="Mug ID"></a></div>`, `<a class="slick-next" href="/offers">Next</a>`),
		"/p/ID", "Mug a|/a.jpg", ""},
}

func TestCategoryPages(t *testing.T) {
	for _, c := range categoryCases {
		page := htmldoc.Page{URL: shop + c.path, Body: []byte(c.body)}
		items, next := listing(page, nil)
		if !slices.EqualFunc(items, []string{"a", "b", "c"}, func(item Item, id string) bool {
			return item.URL == shop+strings.ReplaceAll(c.link, "ID", id) && item.Name == "Mug "+id
		}) {
			t.Errorf("%s: got %+v", c.name, items)
		} else if got := summary(items[0].Product); got != c.first || strings.TrimPrefix(next, shop) != c.next {
			t.Errorf("%s: got %q, next %q", c.name, got, next)
		}
		if p, ok := extract(page, nil); ok {
			t.Errorf("%s holds the product %+v", c.name, p)
		}
	}
}

func TestMappingOverridesLinksAndNextPage(t *testing.T) {
	body := category("", `<p class="x"><a href="/p/ID#top">Mug ID</a></p>`, `<b data-to="/more"></b><a rel="next" href="/wrong">Next</a>`)
	items, next := listing(htmldoc.Page{URL: shop + "/mugs", Body: []byte(body)}, compiled(t, map[string]string{"url": ".x", "next": "b@data-to"}))
	if len(items) != 3 || items[2].URL != shop+"/p/c" || items[2].Name != "Mug c" || next != shop+"/more" {
		t.Errorf("got %+v, next %q", items, next)
	}
}
