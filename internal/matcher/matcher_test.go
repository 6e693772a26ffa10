package matcher

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const someGTIN, anotherGTIN = "4006381333931", "4012345678901"

func decide(products, offers []Item) (decisions [][]Decision) {
	for _, pairs := range fitted.Pairs(products, offers) {
		decisions = append(decisions, Decide(pairs))
	}
	return decisions
}

func sureOffers(decisions []Decision) (offers []int64) {
	for _, d := range decisions {
		if d.Sure {
			offers = append(offers, d.Offer)
		}
	}
	return offers
}

func TestSureMatches(t *testing.T) {
	for _, c := range []struct {
		product, offer Item
		reason         string
	}{
		{Item{Name: "Kettle", GTIN: "36000291452"}, Item{Name: "Wasserkocher", GTIN: "0036000291452"}, "Same GTIN"},
		{Item{Name: "Olive oil 500 ml", GTIN: someGTIN}, Item{Name: "Olivenöl 0,5 l", GTIN: someGTIN}, "Same GTIN"},
		{Item{Name: "Mug, black, set of 2", GTIN: someGTIN}, Item{Name: "Tasse schwarz 2er Pack", GTIN: someGTIN}, "Same GTIN"},
		{Item{Name: "Phone case", GTIN: someGTIN}, Item{Name: "Hülle für Norda P5", GTIN: someGTIN}, "Same GTIN"},
		{Item{Name: "Headphones", Brand: "Norda", MPN: "NH-700X"}, Item{Name: "Norda NH 700 X Kopfhörer"}, "Same brand and model number"},
		{Item{Name: "Norda cordless drill", MPN: "CD18/2"}, Item{Name: "Akkuschrauber", Brand: "NORDA GmbH", MPN: "cd-18-2"}, "Same brand and model number"},
		{Item{Name: "Cordless drill", Brand: "Norda", MPN: "CD1820"}, Item{Name: "Norda Akkuschrauber", SKU: "CD-1820"}, "Same brand and model number"},
		{Item{Name: "Norda cordless drill", SKU: "CD1820"}, Item{Name: "CD-1820 drill, cordless", Brand: "Norda"}, "Same brand and model number"},
		{Item{Name: "Norda NH-700X headphones"}, Item{Name: "Norda NH700X wireless headphones with case"}, "Same model number"},
		{Item{Name: "Norda CD-1820 Akkuschrauber"}, Item{Name: "Norda Akku-Bohrschrauber CD1820"}, "Same model number"},
		{Item{Name: "Linen apron"}, Item{Name: "Linen Apron"}, "Same name"},
		{Item{Name: "Teapot", Price: 10}, Item{Name: "Teapot", Price: 25}, "Same name"},
		{Item{Name: "Linen apron", Brand: "Norda"}, Item{Name: "Norda linen apron"}, "Same name"},
		{Item{Name: "Café crème 1 kg"}, Item{Name: "Cafe Creme 1000g"}, "Same name"},
		{Item{Name: "Swift SSD 1 TB"}, Item{Name: "Swift SSD", Variant: "1000 GB"}, "Same name"},
		{Item{Name: "Trail shoe EU 42"}, Item{Name: "Trail shoe", Variant: "42"}, "Same name"},
		{Item{Name: "Чайник стальной"}, Item{Name: "чайник стальной"}, "Same name"},
		{Item{Name: "Norda Fjell merino hiking socks", Brand: "Norda", Price: 20}, Item{Name: "Fjell hiking socks, merino wool", Brand: "Norda", Price: 19}, "Similar name"},
	} {
		got := decide([]Item{c.product}, []Item{c.offer})[0]
		if assert.Len(t, got, 1, "%v", c) {
			assert.True(t, got[0].Sure, "%v: %v", c, got)
			assert.Equal(t, c.reason, got[0].Reason, "%v", c)
		}
	}
}

func TestDifferentProductsAreNeverSure(t *testing.T) {
	for _, c := range [][3]string{
		{"Shampoo 500 ml", "Shampoo 0,25 l", "sizes"},
		{"Coffee 1 kg", "Coffee 500g", "sizes"},
		{"Monitor 27\"", "Monitor 24 Zoll", "sizes"},
		{"Mattress 90 x 200 cm", "Mattress 140x200cm", "sizes"},
		{"Trail shoe EU 42", "Trail shoe Größe 42,5", "sizes"},
		{"Trail shoe size 42", "Trail shoe 43", "sizes"},
		{"Men's shirt M", "Men's shirt XL", "sizes"},
		{"Shirt XXL", "Shirt 3XL", "sizes"},
		{"Swift SSD 1 TB", "Swift SSD 500GB", "capacities"},
		{"Swift SSD 2 To", "Swift SSD 1000 Go", "capacities"},
		{"Phone 8GB/256GB", "Phone 8GB/128GB", "capacities"},
		{"Kettle black", "Kettle weiß", "colours"},
		{"Kettle black/red", "Kettle noir/bleu", "colours"},
		{"Candle 2-pack", "Candle 4er Pack", "pack counts"},
		{"Candle set of 2", "Candle lot de 6", "pack counts"},
		{"Cola 6 x 330 ml", "Cola 24x0,33l", "pack counts"},
		{"Candle (2x)", "Candle, pack of 3", "pack counts"},
		{"Trail shoe 42", "Trail shoe 43", "numbers"},
		{"Candle", "Candle 3-pack", "pack count"},
		{"Norda NH-700X", "Case for Norda NH-700X", "accessory"},
		{"Norda NH-700X headphones", "Norda NH-700X headphones case", "accessory"},
		{"Norda NH-700X", "Windschutz für Norda NH-700X", "accessory"},
		{"Norda NH-700X", "Headband compatible with Norda NH-700X", "accessory"},
		{"Norda NH-700X", "Norda NH-700X refurbished", "refurbished"},
	} {
		for _, shared := range []Item{{}, {GTIN: someGTIN}, {Brand: "Norda", MPN: "NH700X", Price: 20}} {
			a, b := shared, shared
			a.Name, b.Name = c[0], c[1]
			for _, got := range [][]Decision{decide([]Item{a}, []Item{b})[0], decide([]Item{b}, []Item{a})[0]} {
				assert.Empty(t, sureOffers(got), "%v with %v", c, shared)
				if shared.GTIN != "" && assert.Len(t, got, 1, "%v", c) {
					assert.Regexp(t, "^Same GTIN, but .*"+c[2], got[0].Reason, "%v", c)
				}
			}
		}
	}
}

func TestNearTwinsAreNeverSure(t *testing.T) {
	for _, c := range [][2]Item{
		{{Name: "Linen apron", GTIN: someGTIN}, {Name: "Linen apron", GTIN: anotherGTIN}},
		{{Name: "Linen apron", Brand: "Norda"}, {Name: "Linen apron", Brand: "Sudo"}},
		{{Name: "Drill", Brand: "Norda", MPN: "X1000"}, {Name: "Drill", Brand: "Sudo", MPN: "X1000"}},
		{{Name: "Norda NH-700X4 headphones"}, {Name: "Norda NH-700X5 headphones"}},
		{{Name: "Norda headset", MPN: "SH350"}, {Name: "Norda SH350 headset", MPN: "SH350-IP"}},
		{{Name: "Norda Fjell table - WALNUT"}, {Name: "Norda Fjell chair - WALNUT"}},
		{{Name: "Steel kettle"}, {Name: "Steel kettle lid"}},
		{{Name: "Norda cola 1,5 l"}, {Name: "Norda cola zero 1,5 l"}},
		{{Name: "Blue mug"}, {Name: "Mug"}},
		{{Name: "Norda NH-700X"}, {Name: "Carrying case for Norda - NH-700X"}},
		{{Name: "Norda Phone 15"}, {Name: "Norda Phone 14"}},
		{{Name: "Norda Phone S24"}, {Name: "Norda Phone S24 Ultra"}},
		{{Name: "Norda Phone S24"}, {Name: "Norda Phone S24+"}},
		{{Name: "Norda Fjell dining table oak"}, {Name: "Norda Fjell dining table walnut"}},
		{{Name: "Norda Fjell dining table"}, {Name: "Norda Fjell floor lamp"}},
		{{Name: "Case for Norda Phone 15"}, {Name: "Case for Norda Phone 15 Pro"}},
		{{Name: "Tea", Variant: "Mint", Brand: "Norda", MPN: "T100"}, {Name: "Tea", Variant: "Lemon", Brand: "Norda", MPN: "T100"}},
		{{Name: "Norda table", Brand: "Norda", SKU: "A-1001"}, {Name: "Norda lamp", Brand: "Norda", SKU: "A-1001"}},
		{{Name: "Kettle", GTIN: "0000000000000", MPN: "n/a"}, {Name: "Toaster", GTIN: "0", MPN: "N/A"}},
		{{}, {}},
	} {
		assert.Empty(t, sureOffers(decide(c[:1], c[1:])[0]), "%v", c)
	}
}

func TestEachSizeMatchesItsOwnVariant(t *testing.T) {
	var products, offers []Item
	for _, colour := range []string{"black", "white", "red", "blue", "green", "navy", "pink"} {
		for _, size := range []string{"XS", "S", "M", "L", "XL", "XXL"} {
			products = append(products, Item{Name: "Fjell jacket " + colour + " " + size, Brand: "Norda", MPN: "FJ200"})
			offers = append(offers, Item{Name: "Norda Fjell outdoor jacket", Variant: size + " / " + colour, MPN: "FJ200"})
		}
	}
	for i, got := range decide(products, offers) {
		require.Len(t, got, 1, products[i].Name)
		assert.Equal(t, []int64{int64(i)}, sureOffers(got), products[i].Name)
	}

	sizeless := []Item{{Name: "Fjell jacket", Brand: "Norda", MPN: "FJ200"}}
	got := decide(sizeless, offers)[0]
	assert.Empty(t, sureOffers(got), "a product with no size")
	require.Len(t, got, mostSuggestions)
	assert.Contains(t, got[0].Reason, "several variants")
	for _, got := range decide(products, sizeless) {
		assert.Empty(t, sureOffers(got), "an offer with no size")
	}
}

func TestTwoListingsOfOneProductAreBothSure(t *testing.T) {
	offers := []Item{{Name: "Kettle", GTIN: someGTIN}, {Name: "Steel kettle", GTIN: someGTIN}, {Name: "Kettle"}}
	assert.Subset(t, sureOffers(decide(offers[:1], offers)[0]), []int64{0, 1})
}

func TestAnOfferWithOneProductsGTINIsNotSuggestedForAnother(t *testing.T) {
	kettle, toaster := Item{Name: "Moss kettle", Brand: "Moss", GTIN: someGTIN}, Item{Name: "Moss toaster", Brand: "Moss", GTIN: anotherGTIN}
	require.Len(t, NewIndex([]Item{toaster}).Candidates(kettle), 1)
	found := NewIndex([]Item{toaster, kettle}).Candidates(kettle)
	require.Len(t, found, 1)
	require.Equal(t, 1, found[0].Product)
}

func TestEvidenceSurvivesStorage(t *testing.T) {
	found := NewIndex([]Item{{Name: "Jacket", MPN: "FJ200"}}).Candidates(Item{Name: "Red jacket", Variant: "XL", MPN: "FJ200"})
	require.Len(t, found, 1)
	text, err := json.Marshal(found[0].Evidence)
	require.NoError(t, err)
	var back Evidence
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, found[0].Evidence, back)
	assert.Less(t, len(text), 80)
}

func TestDifferences(t *testing.T) {
	marked := func(it Item, spans []Span) string {
		var parts []string
		for _, s := range spans {
			parts = append(parts, it.Title()[s.Start:s.End])
		}
		return strings.Join(parts, "|")
	}
	a, b := Item{Name: "Größere NH-700X Flasche 0,5 l schwarz"}, Item{Name: "NH700X Flasche 500ml", Variant: "Grün, 2er Pack"}
	inA, inB := Differences(a, b)
	assert.Equal(t, "Größere|schwarz", marked(a, inA))
	assert.Equal(t, "Grün|2er Pack", marked(b, inB))
}
