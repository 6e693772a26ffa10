package shopwords

import (
	"math/bits"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEachMeaningHasItsSection(t *testing.T) {
	assert.Equal(t, bits.Len64(uint64(lastMeaning)), strings.Count(phrases, "\n["))
	assert.Equal(t, BrandLabel, Of("Hersteller:"))
}

func TestPhrasesMatchWordsStemsAndWholeTexts(t *testing.T) {
	for text, want := range map[string]Found{
		"ADD TO CART!":       {Buy, Buy, Buy},
		"Please add to cart": {Buy, 0, Buy},
		"add to cartoon":     {},
		"Versandkosten fix":  {Shipping, Shipping, 0},
		"Buy":                {Buy, Buy, Buy},
		"Why buy here":       {},
		"この商品をカートに入れる":       {Buy, 0, Buy},
	} {
		assert.Equal(t, want, In(text), text)
	}
}

func TestStockPhrases(t *testing.T) {
	for text, want := range map[string]string{
		"10 in stock": "InStock", "0 in stock": "OutOfStock", "Only 3 left": "LimitedAvailability", "Nicht auf Lager": "OutOfStock",
		"In stock (can be backordered)": "InStock", "Available on backorder": "BackOrder", "No longer available": "Discontinued",
		"Email me when available": "", "In stock Out of stock": "", "Not sold": "", "Нет в наличии": "OutOfStock", "Niedostępny": "OutOfStock",
	} {
		assert.Equal(t, want, Availability(In(text)), text)
	}
}
