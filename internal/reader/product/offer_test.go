package product

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/htmldoc"
)

func specified(specifications string) string {
	return mugWith(`{"priceSpecification":[` + specifications + `]}`)
}

func microdataMug(inside string) string {
	return `<div itemscope itemtype="https://schema.org/Product"><b itemprop="name">Mug</b><div itemprop="offers" itemscope itemtype="https://schema.org/Offer">` + inside + `</div></div>`
}

const struckType = `<link itemprop="priceType" href="https://schema.org/StrikethroughPrice">`

var offerCases = []pageCase{
	{"new and used", "/m", mugWith(`[{"price":61,"itemCondition":"https://schema.org/UsedCondition"},{"price":99,"itemCondition":"NewCondition"}]`), "Mug|99"},
	{"refurbished, in an aggregate", "/m", mugWith(`{"@type":"AggregateOffer","lowPrice":61,"highPrice":99,"offers":[{"price":99},{"price":61,"itemCondition":"RefurbishedCondition"}]}`), "Mug|99"},
	{"only used", "/m", mugWith(`{"price":61,"itemCondition":"UsedCondition"}`), "Mug|61"},
	{"new sold out, used in stock", "/m", mugWith(`[{"price":99,"availability":"OutOfStock"},{"price":61,"itemCondition":"UsedCondition","availability":"InStock"}]`), "Mug|99|OutOfStock"},
	{"from fifty pieces", "/m", mugWith(`[{"price":9},{"price":7,"eligibleQuantity":{"minValue":50}}]`), "Mug|9"},
	{"for members", "/m", mugWith(`[{"price":7,"validForMemberTier":{"@id":"#gold"}},{"price":9}]`), "Mug|9"},
	{"for members, in a specification", "/m", mugWith(`[{"price":9},{"priceSpecification":{"price":7,"validForMemberTier":{"@id":"#gold"}}}]`), "Mug|9"},
	{"to rent", "/m", mugWith(`[{"price":900},{"price":30,"businessFunction":"http://purl.org/goodrelations/v1#LeaseOut"}]`), "Mug|900"},
	{"only to rent", "/m", mugWith(`{"price":30,"availability":"InStock","businessFunction":"LeaseOut"}`), "Mug|InStock"},
	{"the cheap size is sold out", "/m", mugWith(`[{"price":5,"availability":"OutOfStock"},{"price":30,"availability":"InStock"}]`), "Mug|30|InStock"},
	{"few left counts as in stock", "/m", mugWith(`[{"price":5,"availability":"OutOfStock"},{"price":30,"availability":"LimitedAvailability"}]`), "Mug|30|LimitedAvailability"},
	{"all sold out", "/m", mugWith(`[{"price":30,"availability":"OutOfStock"},{"price":5,"availability":"OutOfStock"}]`), "Mug|5|to 30|OutOfStock"},
	{"a sale that is over", "/m", mugWith(`{"price":10,"priceSpecification":{"priceType":"SalePrice","price":6,"validThrough":"2020-01-31"}}`), "Mug|10"},
	{"a sale to come", "/m", mugWith(`{"price":10,"priceSpecification":{"priceType":"SalePrice","price":6,"validFrom":"2999-01-31T00:00:00Z"}}`), "Mug|10"},
	{"a sale that is on", "/m", mugWith(`{"price":10,"priceSpecification":{"priceType":"SalePrice","price":6,"validThrough":"2999-01-31T00:00:00Z"}}`), "Mug|6|was 10"},
	{"net, then gross", "/m", specified(`{"price":100,"valueAddedTaxIncluded":false},{"price":119,"valueAddedTaxIncluded":true}`), "Mug|119"},
	{"unsaid, then gross", "/m", specified(`{"price":100},{"price":119,"valueAddedTaxIncluded":true}`), "Mug|119"},
	{"only a regular price", "/m", specified(`{"price":12,"priceType":"https://schema.org/RegularPrice"}`), "Mug|12"},
	{"each with a quantity", "/m", specified(`{"price":8,"eligibleQuantity":{"minValue":10}},{"price":10,"eligibleQuantity":{"minValue":1,"maxValue":9}}`), "Mug|10"},
	{"a reference quantity beside a struck price", "/m", specified(`{"price":10,"referenceQuantity":{"value":1}},{"price":15,"priceType":"StrikethroughPrice"}`), "Mug|10|was 15"},
	{"by the kilo", "/m", mugWith(`{"price":2.50,"priceSpecification":{"price":25,"unitText":"kg"}}`), "Mug|2.5"},
	{"a struck type, then the price", "/m", microdataMug(struckType + `<b itemprop="price">15</b><b itemprop="price">10</b>`), "Mug|10|was 15"},
	{"a struck specification, then the price", "/m", microdataMug(`<p itemprop="priceSpecification" itemscope>` + struckType + `<meta itemprop="price" content="15"></p>
		<p itemprop="priceSpecification" itemscope><meta itemprop="price" content="10"></p>`), "Mug|10|was 15"},
	{"a placeholder", "/m", mugWith(`{"price":0}`), "Mug"},
	{"a placeholder and a visible price", "/m", mugWith(`{"price":0,"priceCurrency":"USD"}`) + `<h1>Mug</h1><p class="price">$12.50</p>`, "Mug|12.5|USD"},
	{"free", "/m", mugWith(`{"price":0,"priceCurrency":"USD"}`) + `<h1>Mug</h1><p class="price">Free</p>`, "Mug|0|USD"},
	{"free delivery", "/m", mugWith(`{"price":0}`) + `<h1>Mug</h1><p>Blue</p><p>Delivery <b class="price">Free</b></p>`, "Mug"},
	{"a namesake", "/m", ld(`[{"@type":"Product","name":"Mug","url":"/other","offers":{"price":1}},{"@type":"Product","name":"Mug","url":"/m","offers":{"price":5}}]`), "Mug|5"},
	{"RDFa", "/m", `<div vocab="https://schema.org/" typeof="Product"><b property="name">Mug</b><div property="offers" typeof="Offer">
		<meta property="priceCurrency" content="EUR"><b property="price" content="5.50">5,50</b><link property="availability" href="https://schema.org/InStock"></div></div>`, "Mug|5.5|EUR|InStock"},
	{"RDFa with prefixes", "/m", `<div typeof="schema:Product"><b property="schema:name">Mug</b><div rel="schema:offers"><div typeof="schema:Offer">
		<div property="schema:price" content="5"></div><div rel="schema:availability" resource="schema:SoldOut"></div></div></div></div>`, "Mug|5|SoldOut"},
	{"itemref", "/m", `<div id="p" itemscope itemtype="https://schema.org/Product" itemref="n o p"></div><b id="n" itemprop="name">Mug</b>
		<div id="o" itemprop="offers" itemscope itemref="p"><meta itemprop="price" content="5"></div>`, "Mug|5"},
	{"a drug", "/m", ld(`{"@type":"Drug","name":"Pill","offers":{"price":5}}`), "Pill|5"},
	{"a supplement", "/m", ld(`{"@type":"DietarySupplement","name":"Zinc","offers":{"price":5}}`), "Zinc|5"},
	{"a motorcycle", "/m", ld(`{"@type":"Motorcycle","name":"Bike","offers":{"price":5000}}`), "Bike|5000"},
	{"a book", "/m", `<div itemScope itemType="http://schema.org/Book"><b itemprop="name">Tales</b><b itemprop="isbn">978-3-16-148410-0</b>
		<p itemprop="offers" itemscope><b itemprop="price">5</b></p></div>`, "Tales|5|9783161484100"},
	{"a wrong check digit", "/m", ld(`{"@type":"Product","name":"Mug","gtin13":"9783161484101","offers":{"price":5}}`), "Mug|5"},
}

func TestWhichOfferIsThePrice(t *testing.T) { checkPages(t, nil, offerCases) }

func TestThePriceIsTheCheapestNewOfferInStockInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 12))
	catches := []map[string]any{
		{"itemCondition": "UsedCondition"}, {"validForMemberTier": "gold"}, {"businessFunction": "LeaseOut"},
		{"eligibleQuantity": map[string]int{"minValue": 20}}, {"validThrough": "2020-01-01"}, {"availability": "OutOfStock"},
	}
	for range 300 {
		want := 100 + random.IntN(100)
		offers := []map[string]any{{"price": want, "availability": "InStock"}}
		for range random.IntN(6) {
			offer := map[string]any{"price": 1 + random.IntN(400), "availability": "InStock"}
			maps.Copy(offer, catches[random.IntN(len(catches))])
			offers = append(offers, offer, map[string]any{"price": want + random.IntN(50), "availability": "LimitedAvailability"})
		}
		random.Shuffle(len(offers), func(i, j int) { offers[i], offers[j] = offers[j], offers[i] })
		text, err := json.Marshal(offers)
		require.NoError(t, err)
		p, _ := extract(htmldoc.Page{URL: shop + "/m", Body: []byte(mugWith(string(text)))}, nil)
		assert.Equal(t, fmt.Sprint(want), amountText(p.Price), string(text))
	}
}
