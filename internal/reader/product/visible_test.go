package product

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"shelfmap/internal/reader/htmldoc"
)

const cartButton = `<button>Add to cart</button>`

// shown is a page with no markup, whose product box holds a heading and then this.
func shown(box string) string {
	return `<title>Mug | Shop</title><header><p>Free shipping over $50</p><a href="/cart">Cart <span class="price">$12.00</span></a></header>
		<main><div class="product"><h1>Mug</h1>` + box + `</div></main>`
}

func cardsOf(prices ...string) string {
	var cards strings.Builder
	for _, price := range prices {
		cards.WriteString(`<li class="card"><a href="/p/` + price + `"><img src="a.jpg">Cup</a><span class="price">$` + price + `</span>` + cartButton + `</li>`)
	}
	return "<ul>" + cards.String() + "</ul>"
}

var visibleCases = []pageCase{
	{"a bar with free shipping", "/m", shown(`<span class="price--final">$35.00</span>` + cartButton), "Mug|35"},
	{"a monthly rate", "/m", shown(`<p>from 20,00 € a month</p><p>480,00 €</p>` + cartButton), "Mug|480|EUR"},
	{"an estimated value", "/m", shown(`<p>Est value <s>$279.99</s>, outlet price $254.79</p>` + cartButton), "Mug|254.79|was 279.99"},
	{"unavailable, with suggestions", "/m", shown(`<p>Currently unavailable</p><h2>Consider these</h2>` + cardsOf("7", "8", "9")), "Mug|OutOfStock"},
	{"unavailable, with markup", "/m", ld(`{"@type":"Product","name":"Mug"}`) + shown(`<p>Currently unavailable.</p>`+cardsOf("7")), "Mug|OutOfStock"},
	{"related products first", "/m", shown(`<div class="related">` + cardsOf("7", "8") + `</div><b class="price">$20</b>` + cartButton), "Mug|20"},
	{"a price in pieces", "/m", shown(`<div><span>$</span><span>1,299</span><sup>95</sup></div><span>12</span><span>reviews</span>` + cartButton), "Mug|1299.95"},
	{"cents after the sign", "/m", shown(`<div class="prix"><span>18€</span><span>50</span></div><button>Ajouter au panier</button>`), "Mug|18.5|EUR"},
	{"a discount that only a badge tells", "/m", shown(`<p><i>-20%</i><span>50,00 zł</span><span>40,00 zł</span></p><button>Dodaj do koszyka</button>`), "Mug|40|was 50|PLN"},
	{"thousands in pieces", "/m", shown(`<p><i>R$</i><i>1</i><i>.</i><i>149</i><i>,</i><i>90</i></p>` + cartButton), "Mug|1149.9|BRL"},
	{"a note on delivery", "/m", shown(`<p>Free delivery</p><p>£25.00 plus postage</p>` + cartButton), "Mug|25|GBP"},
	{"a price for several", "/m", shown(`<p class="price">$20</p><p>Buy 5 for <b class="price">$18</b> each and save 10%</p>` + cartButton), "Mug|20"},
	{"a dash for cents", "/m", shown(`<p>299,-</p>` + cartButton), "Mug|299"},
	{"a table of quantities", "/m", shown(`<table><tr><td>1+<td class="price">$12.50<tr><td>10+<td class="price">$11.00</table>` + cartButton), "Mug|12.5"},
	{"a saving", "/m", shown(`<p class="price">£80.00</p><p class="price">You save £20.00</p>` + cartButton), "Mug|80|GBP"},
	{"a price by the kilo", "/m", shown(`<p class="price">2,50 €</p><p class="price">25,00 €/kg</p><input type="submit" value="In den Warenkorb">`), "Mug|2.5|EUR"},
	{"with and without tax", "/m", shown(`<p>bez DPH <b class="price">100,00 €</b></p><p>s DPH <b class="price">120,00 €</b></p><button>Do košíka</button>`), "Mug|120|EUR"},
	{"instalments", "/m", shown(`<p>R$ 1.200,00</p><p>10x de R$ 120,00 sem juros</p><button>Comprar</button>`), "Mug|1200|BRL"},
	{"a range", "/m", shown(`<p class="price"><span>£5.00</span> – <span>£9.00</span></p>` + cartButton), "Mug|5|to 9|GBP"},
	{"codes and stock", "/m", shown(`<p>4 500 рублей</p><p>В наличии</p><a href="#">Купить</a><table><tr><td>Артикул:<td>AB-12<tr><td>Бренд<td>Acme
		<tr><td>EAN<td>4006381333931</table>`), "Mug|4500|InStock|Acme|AB-12|4006381333931"},
	{"Japanese", "/m", shown(`<p>価格 <b>12,800円</b>(税込)</p><p>送料 500円</p><button>カートに入れる</button><p>商品番号：JP-001</p>`), "Mug|12800|JPY|JP-001"},
	{"sold out", "/m", shown(`<p class="price">$9</p><button disabled>Sold out</button>`), "Mug|9|OutOfStock"},
	{"one size sold out", "/m", shown(`<p class="price">$9</p><select><option>S - sold out</select><p hidden>Sold out</p>` + cartButton), "Mug|9"},
	{"both badges", "/m", shown(`<p class="price">$9</p><p>Sold out</p>` + cartButton), "Mug|9"},
	{"no heading", "/m", `<div class="name">Mug</div><div class="price">€7,50</div>` + cartButton, "|7.5|EUR"},
	{"no heading over a list", "/mugs", cardsOf("7", "8", "9", "10", "11"), "none"},
	{"an empty heading", "/m", `<h1><i hidden>x</i></h1>`, "none"},
	{"a price in the button", "/m", shown(`<button><span>Add to cart</span> - <span class="price">£29.95</span></button>`), "Mug|29.95|GBP"},
	{"a price by volume", "/m", shown(`<p><b class="price">8,70 €</b><i class="price">4,35 € / 100 ml</i></p>` + cartButton), "Mug|8.7|EUR"},
	{"an article", "/news", `<h1>Ten mugs that we love</h1><p>The first costs $12.00, and is worth it.</p><p>The second is $20.</p>`, "none"},
	{"a category", "/mugs", `<h1>Mugs</h1><p>Sort by</p><p class="price">$5 - $50</p>` + cardsOf("7", "8", "9"), "none"},
	{"a pricing table", "/pricing", `<h1>Pricing</h1><div>` + strings.Repeat(`<div class="plan"><h2>Plan</h2><p class="price">$19</p><button>Buy now</button></div>`, 3) + `</div>`, "none"},
	{"maintenance", "/m", `<h1>Back soon</h1><p>Temporarily unavailable</p>`, "none"},
}

func TestPagesWithNoPriceInTheirMarkup(t *testing.T) { checkPages(t, nil, visibleCases) }

func fullMug(price string) string {
	return ld(`{"@type":"Product","name":"Mug","sku":"M1","offers":{"price":"` + price + `","priceCurrency":"EUR","availability":"InStock"}}`)
}

func TestMarkupIsHeldAgainstThePage(t *testing.T) {
	checkPages(t, nil, []pageCase{
		{"they agree", "/m", fullMug("20") + shown(`<p class="price"><s>€25</s> €20</p>`+cartButton), "Mug|20|was 25|EUR|InStock|M1"},
		{"the markup has the old price", "/m", fullMug("25") + shown(`<p class="price"><s>€25</s> <b>€20</b></p>`+cartButton), "Mug|20|was 25|EUR|InStock|M1"},
		{"the markup has a thousands dot", "/m", fullMug("1.299") + shown(`<p class="price">1.299,00 €</p>`+cartButton), "Mug|1299|EUR|InStock|M1"},
		{"an amount that nothing calls a price", "/m", fullMug("20") + shown(`<p>35,00 €</p>`), "Mug|20|EUR|InStock|M1"},
		{"the page is in another currency", "/m", fullMug("20") + shown(`<p class="price">$23.10</p>`+cartButton), "Mug|20|EUR|InStock|M1"},
		{"the page shows the net price", "/m", fullMug("119") + shown(`<p class="price">100,00 € excl. VAT</p>`+cartButton), "Mug|119|EUR|InStock|M1"},
		{"a script sides with the page", "/m", fullMug("25") + shown(`<p class="price">€20</p>`+cartButton) + `<script>view({name:"Mug",price:20})</script>`, "Mug|20|EUR|InStock|M1"},
		{"the markup is always in stock", "/m", fullMug("20") + shown(`<p class="price">€20</p><p>Out of stock</p>`), "Mug|20|EUR|OutOfStock|M1"},
		{"the page prints another code", "/m", fullMug("20") + shown(`<p class="price">€20</p><p>Product code: 7788</p>`), "Mug|20|EUR|InStock|7788"},
	})
}

func TestDisagreementGivesNoPriceAndSaysWhy(t *testing.T) {
	for body, want := range map[string]string{
		fullMug("25") + shown(`<p class="price">€20</p>`+cartButton): "20 EUR (visible page)",
		fullMug("25") + microdataMug(`<b itemprop="price">30</b>`):   "25 EUR (JSON-LD) and 30 (microdata)",
		mugWith(`{"price":0}`): "gives 0",
		ld(`{"@type":"Product","name":"Mug","sku":"1"}`) + shown(``): "shows no price",
	} {
		p, found := extract(htmldoc.Page{URL: shop + "/m", Body: []byte(body)}, nil)
		assert.True(t, found && !p.Price.Valid && p.Sources["price"] == "", summary(p))
		assert.Contains(t, p.NoPriceReason, want)
	}
}

func TestTheShopsCurrencyServesOnlyPagesThatNameNone(t *testing.T) {
	for price, want := range map[string]string{"$5": "CAD setting", "€5": "EUR visible page"} {
		page := htmldoc.Open(htmldoc.Page{URL: shop + "/m", Body: []byte(shown(`<p class="price">` + price + `</p>` + cartButton))})
		p, _ := Extract(page, Settings{Currency: "CAD"})
		assert.Equal(t, want, p.Currency+" "+p.Sources["currency"])
		assert.Equal(t, SourceVisible, p.Sources["price"])
	}
}
