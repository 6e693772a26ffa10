package comparison

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"shelfmap/internal/reader/pricetext"
	"shelfmap/models"
)

// FreshFor is how long a price counts after it was read.
const FreshFor = 7 * 24 * time.Hour

// FarPercent is how far below the lowest rival a price is to be far the cheapest.
const FarPercent = 10

// Mark is why an offer does not count.
type Mark string

const (
	MarkOwn        Mark = "OWN"
	MarkStale      Mark = "STALE"
	MarkOld        Mark = "OLD"
	MarkNotInStock Mark = "NOT_IN_STOCK"
	MarkNoPrice    Mark = "NO_PRICE"
	MarkNoCurrency Mark = "NO_CURRENCY"
	MarkNoRate     Mark = "NO_RATE"
)

var markLabels = map[Mark]string{
	MarkOwn: "Your own", MarkStale: "Stale", MarkOld: "Over a week old", MarkNotInStock: "Not in stock", MarkNoPrice: "No price",
	MarkNoCurrency: "Currency unknown", MarkNoRate: "No exchange rate",
}

// Label is the mark in words, or "" for an offer that counts.
func (m Mark) Label() string { return markLabels[m] }

// Offer is a matched offer as it is compared.
type Offer struct {
	models.Offer
	Shop string
	// Compared is its price on the basis, in the catalogue's currency.
	Compared decimal.NullDecimal
	Mark     Mark
	Moves
}

// Moves is what became of an offer since a chosen moment.
type Moves struct {
	// Was is its price then, if that has changed. Arrived means that it is new or back in stock.
	Was              decimal.NullDecimal
	Arrived, SoldOut bool
}

// Row is one of the user's products among its rivals.
type Row struct {
	Product models.CatalogueProduct
	// Price is the user's own on the basis, and Lowest that of the cheapest offer that counts.
	Price, Lowest decimal.NullDecimal
	// Gap is how far Price is above Lowest, and Margin the share of the price without VAT that is left after the cost. Both are in percent.
	Gap, Margin decimal.NullDecimal
	// Rank is the user's place among so many Sellers, themselves included. It is 0 with nobody to compare with.
	Rank, Sellers int
	Verdict       models.Verdict
	// Offers has those that count first, cheapest first.
	Offers []Offer
}

// BestAt is the offer that stands for a shop, or nil.
func (r Row) BestAt(scraperID string) *Offer {
	if i := slices.IndexFunc(r.Offers, func(o Offer) bool { return o.ScraperID == scraperID }); i >= 0 {
		return &r.Offers[i]
	}
	return nil
}

func (m *market) rank(product models.CatalogueProduct, matched []models.Offer, basis models.Basis) Row {
	row := Row{Product: product, Price: m.ownPrice(product.Price, basis), Verdict: models.Unranked}
	if net := m.ownPrice(product.Price, models.BasisNet); net.Decimal.IsPositive() && product.Cost.Valid {
		row.Margin = decimal.NewNullDecimal(net.Decimal.Sub(product.Cost.Decimal).Shift(2).DivRound(net.Decimal, 2))
	}
	for _, offer := range matched {
		compared := m.priceAt(offer, offer.Price, basis)
		row.Offers = append(row.Offers, Offer{Offer: offer, Shop: m.shops[offer.ScraperID].Name, Compared: compared, Mark: m.markOf(offer, compared)})
	}
	slices.SortFunc(row.Offers, func(a, b Offer) int {
		return cmp.Or(strings.Compare(string(a.Mark), string(b.Mark)), a.Compared.Decimal.Cmp(b.Compared.Decimal), cmp.Compare(a.ID, b.ID))
	})
	if len(row.Offers) > 0 && row.Offers[0].Mark == "" {
		row.Lowest = row.Offers[0].Compared
		row.place()
	} else if rivalsSoldOut(row.Offers) {
		row.Verdict = models.RivalsSoldOut
	}
	return row
}

func (r *Row) place() {
	if !r.Product.Price.Decimal.IsPositive() {
		return
	}
	type seller struct{ shop, name string }
	seen := map[seller]bool{}
	r.Gap, r.Rank, r.Sellers = models.PercentMove(r.Lowest, r.Price), 1, 1
	for _, offer := range r.Offers {
		if who := (seller{offer.ScraperID, offer.Seller}); offer.Mark == "" && !seen[who] {
			seen[who] = true
			if r.Sellers++; offer.Compared.Decimal.LessThan(r.Price.Decimal) {
				r.Rank++
			}
		}
	}
	switch {
	case r.Rank > 1:
		r.Verdict = models.Undercut
	case r.Gap.Decimal.LessThanOrEqual(decimal.NewFromInt(-FarPercent)):
		r.Verdict = models.FarCheapest
	default:
		r.Verdict = models.Cheapest
	}
}

// rivalsSoldOut needs a fresh word from every rival.
func rivalsSoldOut(offers []Offer) bool {
	has := func(test func(Mark) bool) bool {
		return slices.ContainsFunc(offers, func(o Offer) bool { return test(o.Mark) })
	}
	return has(func(m Mark) bool { return m == MarkNotInStock }) && !has(func(m Mark) bool { return m != MarkNotInStock && m != MarkOwn })
}

func (m *market) markOf(offer models.Offer, compared decimal.NullDecimal) Mark {
	inStock, _ := models.Stock(offer.Availability)
	switch {
	case m.isOwn(offer):
		return MarkOwn
	case offer.Missed:
		return MarkStale
	case m.now.Sub(offer.ReadAt) > FreshFor:
		return MarkOld
	case !inStock && offer.Availability != "":
		return MarkNotInStock // Its page said so, even if it no longer shows a price.
	case offer.Stale:
		return MarkStale
	case !offer.Price.Decimal.IsPositive():
		return MarkNoPrice
	case offer.Currency == "":
		return MarkNoCurrency
	case !compared.Valid:
		return MarkNoRate
	}
	return ""
}

func (m *market) isOwn(offer models.Offer) bool {
	own := m.catalogue.OwnScraperID
	return own != nil && *own == offer.ScraperID ||
		slices.ContainsFunc(m.catalogue.SellerNames, func(name string) bool { return strings.EqualFold(name, offer.Seller) })
}

func (m *market) ownPrice(price decimal.NullDecimal, basis models.Basis) decimal.NullDecimal {
	if !price.Valid {
		return price
	}
	return m.rounded(price.Decimal, onBasis(price.Decimal, m.catalogue.Terms, basis))
}

// priceAt converts a price, now or earlier, of an offer. A shop with no VAT rate is taken to have the user's.
func (m *market) priceAt(offer models.Offer, price decimal.NullDecimal, basis models.Basis) decimal.NullDecimal {
	worth := m.rates[offer.Currency].Worth
	if !price.Valid || !worth.Valid {
		return decimal.NullDecimal{}
	}
	terms := m.shops[offer.ScraperID].Terms
	if !terms.VATRate.Valid {
		terms.VATRate = m.catalogue.Terms.VATRate
	}
	if offer.DeliveryFee.Valid {
		terms.DeliveryFee = offer.DeliveryFee
	}
	return m.rounded(price.Decimal, onBasis(price.Decimal, terms, basis).Mul(worth.Decimal))
}

// rounded leaves alone a price that needed no working out.
func (m *market) rounded(shown, worked decimal.Decimal) decimal.NullDecimal {
	if worked.Equal(shown) {
		return decimal.NewNullDecimal(shown)
	}
	return decimal.NewNullDecimal(worked.Round(int32(pricetext.MinorUnits(m.catalogue.Currency))))
}

// onBasis takes a shop's fee and threshold to be stated as its prices are, with or without VAT.
func onBasis(price decimal.Decimal, terms models.Terms, basis models.Basis) decimal.Decimal {
	if basis == models.BasisShown {
		return price
	}
	withVAT := terms.VATRate.Decimal.Shift(-2).Add(decimal.NewFromInt(1))
	if basis == models.BasisNet {
		if terms.WithoutVAT {
			return price
		}
		return price.Div(withVAT)
	}
	if !terms.FreeFrom.Valid || price.LessThan(terms.FreeFrom.Decimal) {
		price = price.Add(terms.DeliveryFee.Decimal)
	}
	if terms.WithoutVAT {
		return price.Mul(withVAT)
	}
	return price
}
