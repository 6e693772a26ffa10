package product

import (
	"bytes"
	"iter"
	"strings"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/shopwords"
)

var noPrice decimal.NullDecimal

// term reduces "https://schema.org/InStock" or "schema:InStock" to "instock".
func term(s string) string {
	s = strings.TrimRight(strings.TrimSpace(s), "/")
	return strings.ToLower(s[strings.LastIndexAny(s, "/:#")+1:])
}

func amountText(price decimal.NullDecimal) string {
	if !price.Valid {
		return ""
	}
	return price.Decimal.String()
}

// offsets gives where each copy of a word starts in a text.
func offsets(text []byte, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(word) {
			skip := bytes.Index(text[at:], []byte(word))
			if at += skip; skip < 0 || !yield(at) {
				return
			}
		}
	}
}

var (
	availabilityWords = func() map[string]string {
		words := map[string]string{"oos": "OutOfStock", "availablefororder": "BackOrder"}
		for word := range strings.FieldsSeq(`InStock OutOfStock SoldOut PreOrder PreSale BackOrder Discontinued
			LimitedAvailability InStoreOnly OnlineOnly MadeToOrder Reserved`) {
			words[strings.ToLower(word)] = word
		}
		return words
	}()
	wordJoiners = strings.NewReplacer(" ", "", "_", "", "-", "")
)

// availabilityOf reads a field meant for programs.
func availabilityOf(text string) string {
	if word := availabilityWords[wordJoiners.Replace(term(text))]; word != "" || text == "" {
		return word
	}
	return stockPhrase(text)
}

// stockPhrase reads what a shopper is told. A phrase it is unsure of gives "".
func stockPhrase(text string) string {
	if said := shopwords.In(htmldoc.Tidy(text, htmldoc.MaxText)); said.Anywhere.Has(shopwords.OfStock) {
		return shopwords.Availability(said)
	}
	return availabilityWords[wordJoiners.Replace(term(text))]
}
