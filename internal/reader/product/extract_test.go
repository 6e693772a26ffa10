package product

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"shelfmap/internal/reader/htmldoc"
)

// summary writes the known fields in a fixed order.
func summary(p Product) string {
	parts := []string{p.Name}
	for _, field := range [][2]string{
		{"", amountText(p.Price)}, {"was ", amountText(p.OldPrice)}, {"to ", amountText(p.HighPrice)}, {"", p.Currency},
		{"", p.Availability}, {"", p.Brand}, {"", p.SKU}, {"", p.GTIN}, {"", strings.TrimPrefix(p.Image, shop)},
	} {
		if field[1] != "" {
			parts = append(parts, field[0]+field[1])
		}
	}
	return strings.Join(parts, "|")
}

func ld(text string) string { return `<script type="application/ld+json">` + text + `</script>` }

func og(pairs ...string) (tags string) {
	for i := 0; i < len(pairs); i += 2 {
		tags += `<meta property="` + pairs[i] + `" content="` + pairs[i+1] + `">`
	}
	return tags
}

func mugWith(offers string) string {
	return ld(`{"@type":"Product","name":"Mug","offers":` + offers + `}`)
}

func extract(page htmldoc.Page, m *Mapping) (Product, bool) {
	return Extract(htmldoc.Open(page), Settings{Mapping: m})
}

func listing(page htmldoc.Page, m *Mapping) ([]Item, string) {
	return Listing(htmldoc.Open(page), Settings{Mapping: m})
}

type pageCase struct{ name, path, body, want string }

func checkPages(t *testing.T, m *Mapping, cases []pageCase) {
	t.Helper()
	for _, c := range cases {
		got := "none"
		if p, ok := extract(htmldoc.Page{URL: shop + c.path, Body: []byte(c.body)}, m); ok {
			got = summary(p)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

const mug = `{"@type":"Product","name":"Mug","offers":{"price":5}}`

var markupCases = []pageCase{
	{"control characters", "/m", ld("{\"@type\":\"Product\",\"name\":\"Big\n\tM\x00ug\\u0000\",\"offers\":{\"price\":5}}"), "Big Mug|5"},
	{"spare punctuation", "/m", ld(`{"@type":"Product","name":"Mug","offers":{"price":5,},};`), "Mug|5"},
	{"CDATA", "/m", ld("//<![CDATA[\n" + mug + "\n//]]>"), "Mug|5"},
	{"escaped", "/m", ld(strings.ReplaceAll(mug, `"`, "&quot;")), "Mug|5"},
	{"a bad block", "/m", ld(`{"a":[{"`) + ld(mug), "Mug|5"},
	{"nested arrays", "/m", ld(`[[` + mug + `]]`), "Mug|5"},
	{"references", "/m", ld(`{"@graph":[{"@type":["Thing","schema:Product"],"NAME":"Mug","offers":{"@id":"#o"},"brand":{"@id":"#b"}},
		{"@id":"#o","price":"5"},{"@id":"#b","name":"A &amp;amp; B"}]}`), "Mug|5|A & B"},
	{"a cycle", "/m", ld(`{"@id":"#a","@type":"Product","name":"Mug","price":5,"offers":{"@id":"#a"},"brand":{"@id":"#x"}}`), "Mug|5"},
	{"related, by address", "/m", ld(`{"@type":"Product","name":"Cup","url":"/c","offers":{"price":1}}`) + mugWith(`{"price":5,"url":"/m"}`), "Mug|5"},
	{"related, by heading", "/m", `<h1><b>Mug</b></h1>` + ld(`[{"@type":"Product","name":"Cup","offers":{"price":1}},`+mug+`]`), "Mug|5"},
	{"related, in a list", "/m", ld(`{"@type":"ItemList","itemListElement":[{"@type":"Product","name":"Cup"}]}`) + ld(mug), "Mug|5"},
	{"a list price", "/m", mugWith(`{"price":9,"priceSpecification":{"priceType":"SalePrice","price":5}}`), "Mug|5|was 9"},
	{"a price by the kilo", "/m", mugWith(`{"price":5,"priceSpecification":{"price":50,"referenceQuantity":{"value":1}}}`), "Mug|5"},
	{"struck microdata", "/m", `<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Mug</h1>
		<del itemprop="price">9,00 €</del><b itemprop="price">5,00 €</b><p hidden itemprop="availability">Sold out</p></div>`, "Mug|5|was 9|EUR"},
	{"a number", "/m", mugWith(`{"price":2879.2}`), "Mug|2879.2"},
	{"a string", "/m", mugWith(`{"price":"2879.20"}`), "Mug|2879.2"},
	{"a decimal dot", "/m", mugWith(`{"price":"140.000"}`), "Mug|140"},
	{"beyond float64", "/m", mugWith(`{"price":1234567890123.456789}`), "Mug|1234567890123.456789"},
	{"absurd", "/m", mugWith(`{"price":1e999999,"availability":"InStock"}`), "Mug|InStock"},
	{"no currency from a dollar sign", "/m", mugWith(`{"price":"$1,299.00"}`), "Mug|1299"},
	{"in a comment or script", "/m", `<!-- ` + ld(mug) + ` --><script>x='` + og("og:type", "product", "og:price:amount", "1") + `'</script>`, "none"},
	{"a comment mark in an attribute", "/m", `<a title="<!--">` + ld(mug), "Mug|5"},
	{"a 403 page", "/m", `<title>403 Forbidden</title><h1>Unavailable</h1>`, "none"},
	{"a post", "/blog/m", og("og:type", "article", "og:title", "News", "og:image", "/a.jpg"), "none"},
	{"a featured product", "/", mugWith(`{"price":5,"url":"/products/mug"}`), "none"},
	{"many products", "/c", ld(`[{"@type":"Product","name":"Cup","offers":{"price":1}},` + mug + `]`), "none"},
	{"a shop's stars", "/about", ld(`{"@type":"Product","name":"Shop","aggregateRating":{"ratingValue":5}}`), "none"},
	{"late UTF-8", "/m", strings.Repeat(" ", 2000) + ld(strings.Replace(mug, "Mug", "Café", 1)), "Café|5"},
	{"declared encoding", "/m", `<meta charset="windows-1251">` + ld(strings.Replace(mug, "Mug", "\xd7\xe0\xe9", 1)), "Чай|5"},
}

func TestMarkup(t *testing.T) { checkPages(t, nil, markupCases) }

func TestEachFieldComesFromTheFirstSyntaxThatHasIt(t *testing.T) {
	body := []byte(og("product:brand", "Acme", "product:price:amount", "7") + ld(mug) +
		`<div itemscope itemtype="http://schema.org/Product"><b itemprop="name">Mug</b>
		<div itemprop="offers" itemscope><link itemprop="availability" href="http://schema.org/InStock"></div></div>`)
	p, _ := extract(htmldoc.Page{URL: shop + "/m", Body: body}, nil)
	clear(body)
	if summary(p) != "Mug|5|InStock|Acme" || p.Sources["price"] != SourceJSONLD ||
		p.Sources["availability"] != SourceMicrodata || p.Sources["brand"] != SourceOpenGraph {
		t.Errorf("got %+v", p)
	}
}

func TestJSONLDNeedsNoTree(t *testing.T) {
	d := htmldoc.Open(workloadPage())
	if _, found := Extract(d, Settings{}); !found || d.Parsed() {
		t.Errorf("found %v, built a tree %v", found, d.Parsed())
	}
}

func TestQuickAgreesWithExtractOrDeclines(t *testing.T) {
	quick := 0
	for _, c := range slices.Concat(markupCases, platformCases, offerCases, []pageCase{{body: string(workloadPage().Body), path: "/product/moss-mug-0"}}) {
		page := htmldoc.Page{URL: shop + c.path, Body: []byte(c.body)}
		d := htmldoc.Open(page)
		if got, ok := Quick(d, "EUR"); ok {
			quick++
			want, _ := Extract(htmldoc.Open(page), Settings{Currency: "EUR"})
			assert.Equal(t, want, got, c.name)
		}
		assert.False(t, d.Parsed(), c.name)
	}
	assert.Positive(t, quick)
}

func compiled(t testing.TB, fields map[string]string) *Mapping {
	t.Helper()
	m, err := Compile(fields)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestMapping(t *testing.T) {
	checkPages(t, compiled(t, map[string]string{"Name": "h1", "PRICE": ".p", "availability": ".stock", "image": "img"}), []pageCase{
		{"a sale", "/m", `<h1>Mug</h1><p class="p"><span>-20%</span><s>€25</s><i hidden>€1</i>€19<sup>99</sup></p><img src="a.jpg">`, "Mug|19.99|was 25|EUR|/a.jpg"},
		{"raised cents", "/m", `<p class="p">1.299<sup>95</sup> kr</p>`, "|1299.95"},
		{"a sign in its own element", "/m", `<p class="p"><span>$</span><span>1,299</span><span>.50</span></p>`, "|1299.5"},
		{"a range", "/m", `<p class="p">£5.00 – £9.00</p><p class="stock">Nicht auf Lager</p>`, "|5|to 9|GBP|OutOfStock"},
		{"a hidden badge", "/m", ld(mug) + `<div style="display: none"><p class="stock">Sold out</p></div>`, "Mug|5"},
		{"an unknown phrase", "/m", ld(mug) + `<p class="stock">Email me when available</p>`, "Mug|5"},
		{"an override", "/m", ld(mug) + `<p class="p">4,50</p><p class="stock">12 in stock</p>`, "Mug|4.5|InStock"},
		{"the currency in a property", "/m", `<meta itemprop="priceCurrency" content="CAD"><p class="p">$12</p>`, "|12|CAD"},
		{"a property of another currency", "/m", `<span itemprop="priceCurrency">EUR</span><p class="p">$12</p>`, "|12"},
		{"only a heading", "/m", `<h1>About us</h1>`, "none"},
	})
	m := compiled(t, map[string]string{"Colour": "p@data-colour", "Author": "meta[name=author]", "Size": ".none"})
	extras := `<meta name="author" content="A &amp; B"><p data-colour="Red">`
	p, ok := extract(htmldoc.Page{URL: shop, Body: []byte(ld(mug) + extras)}, m)
	if !ok || len(p.Extra) != 2 || p.Extra["Colour"] != "Red" || p.Extra["Author"] != "A & B" || p.Sources["Colour"] != SourceCSS {
		t.Errorf("got %+v", p)
	}
	checkPages(t, m, []pageCase{{"nothing found", "/m", `<h1>Mug</h1>`, "none"}, {"extra fields on an article", "/news", `<h1>News</h1>` + extras, "none"}})
}

func TestBadSelectorsAreRefused(t *testing.T) {
	for _, bad := range []string{"", " ", "@src", "div[", "//div", "a >", strings.Repeat("a", 501)} {
		var refusal *SelectorError
		if _, err := Compile(map[string]string{"Size": bad}); !errors.As(err, &refusal) || refusal.Field != "Size" {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}
