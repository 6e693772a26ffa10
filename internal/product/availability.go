package product

import (
	"regexp"
	"strings"

	"shelfmap/internal/htmldoc"
)

var availabilityWords = func() map[string]string {
	words := map[string]string{"oos": "OutOfStock", "availablefororder": "BackOrder"}
	for word := range strings.FieldsSeq(`InStock OutOfStock SoldOut PreOrder PreSale BackOrder Discontinued
		LimitedAvailability InStoreOnly OnlineOnly MadeToOrder Reserved`) {
		words[strings.ToLower(word)] = word
	}
	return words
}()

var (
	wordJoiners = strings.NewReplacer(" ", "", "_", "", "-", "")

	// stockPhrases are tried in order, because denials contain the words they deny.
	stockPhrases = []struct {
		word    string
		pattern *regexp.Regexp
	}{
		{"Discontinued", wordPattern(`discontinued|no longer available|nicht mehr (?:verfügbar|lieferbar)`)},
		{"PreOrder", wordPattern(`pre-? ?order|vorbestell\pL*|précommande|preventa|preordine`)},
		{"BackOrder", wordPattern(`back-? ?order(?:ed)?|lieferrückstand|nachbestellt`)},
		{"OutOfStock", wordPattern(`out[ -]of[ -]stock|sold[ -]out|unavailable|not (?:currently )?(?:in stock|available)|no stock|` +
			`0 (?:items? )?(?:in stock|available|left)|ausverkauft|vergriffen|nicht (?:auf lager|verfügbar|lieferbar|vorrätig)|` +
			`rupture|épuisée?|indisponible|(?:non|no|pas) (?:disponible|disponibile|en stock)|agotad[oa]|sin (?:stock|existencias)|` +
			`esaurit[oa]|esgotado|indisponível|uitverkocht|niet (?:op voorraad|leverbar|leverbaar|beschikbaar)|slutsåld|slut i lager|` +
			`(?:ej|inte) i lager|udsolgt|utsolgt|ikke på lager|loppuunmyyty|ei varastossa|niedostępny|brak w magazynie|vyprodáno|` +
			`není skladem|нет в наличии|немає в наявності|stokta yok|tükendi|在庫切れ|在庫なし|売り切れ|缺货|품절`)},
		{"", wordPattern(`not|no|nicht|kein|non|pas|niet|ikke|nie|não|не|when|soon|back in|notify|bald|wieder|bientôt|check|` +
			`available (?:from|in|on)|(?:verfügbar|lieferbar) (?:ab|in)`)},
		{"LimitedAvailability", wordPattern(`low stock|limited (?:stock|availability)|only \d+ left|few left|last items?|nur noch \d+`)},
		{"InStock", wordPattern(`in[ -]stock|available|ready to ship|auf lager|verfügbar|lieferbar|vorrätig|en stock|disponible|` +
			`disponibile|disponível|em estoque|op voorraad|i lager|på lager|varastossa|laos|dostępny|w magazynie|skladem|` +
			`в наличии|в наявності|stokta|在庫あり|有货`)},
	}
	saysInStock = wordPattern(`^in stock`)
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
	text = htmldoc.Tidy(text, htmldoc.MaxText)
	for _, phrase := range stockPhrases {
		if !phrase.pattern.MatchString(text) {
			continue
		}
		if saysInStock.MatchString(text) && phrase.word == "OutOfStock" {
			return "" // Both badges are in the page, and a style sheet hides one.
		}
		if strings.Contains(text, "can be backordered") { // WooCommerce, of what is in stock.
			return "InStock"
		}
		return phrase.word
	}
	return availabilityWords[wordJoiners.Replace(term(text))]
}
