package wire

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"shelfmap/internal/app/changes"
	"shelfmap/internal/app/comparison"
	"shelfmap/models"
)

// ComparedProduct is one of the user's products among its rivals. Its prices are on the basis that was asked for.
type ComparedProduct struct {
	SKU           string          `json:"sku"`
	Name          string          `json:"name"`
	Brand         *string         `json:"brand"`
	Price         *json.Number    `json:"price" nullable:"true"`
	Currency      string          `json:"currency"`
	LowestPrice   *json.Number    `json:"lowestPrice" nullable:"true" doc:"The cheapest offer that counts"`
	GapPercent    *json.Number    `json:"gapPercent" nullable:"true" doc:"How far the price is above the lowest. Negative when it is below."`
	Rank          *int            `json:"rank" doc:"1 is the cheapest seller"`
	MarginPercent *json.Number    `json:"marginPercent" nullable:"true" doc:"Of the price without VAT"`
	Verdict       models.Verdict  `json:"verdict" enum:"UNDERCUT,CHEAPEST,FAR_CHEAPEST,RIVALS_SOLD_OUT,UNRANKED"`
	Offers        []ComparedOffer `json:"offers"`
}

// ComparedOffer is a matched offer.
type ComparedOffer struct {
	ID             int64        `json:"id"`
	ScraperID      string       `json:"scraperId"`
	Shop           string       `json:"shop"`
	URL            string       `json:"url"`
	Variant        *string      `json:"variant"`
	Seller         *string      `json:"seller"`
	Price          *json.Number `json:"price" nullable:"true" doc:"As its page shows it"`
	Currency       *string      `json:"currency"`
	ConvertedPrice *json.Number `json:"convertedPrice" nullable:"true" doc:"On the basis, in the catalogue's currency. Null with no rate."`
	Availability   *string      `json:"availability"`
	SeenAt         time.Time    `json:"seenAt"`
	Stale          bool         `json:"stale"`
	NotCounted     *string      `json:"notCounted" doc:"OWN, STALE, OLD, NOT_IN_STOCK, NO_PRICE, NO_CURRENCY or NO_RATE. Null if it counts."`
	PriceBefore    *json.Number `json:"priceBefore" nullable:"true" doc:"Its price on the day given as since, if that has changed"`
	SoldOut        bool         `json:"soldOut" doc:"It has sold out since that day"`
	Arrived        bool         `json:"arrived" doc:"It is new or back in stock since that day"`
}

// ComparedProductIn gives the converter for a catalogue's currency.
func ComparedProductIn(currency string) func(comparison.Row) ComparedProduct {
	return func(r comparison.Row) ComparedProduct {
		return ComparedProduct{
			SKU: r.Product.SKU, Name: r.Product.Name, Brand: OrNull(r.Product.Brand), Price: changes.Number(r.Price), Currency: currency,
			LowestPrice: changes.Number(r.Lowest), GapPercent: changes.Number(r.Gap), Rank: OrNull(r.Rank), MarginPercent: changes.Number(r.Margin),
			Verdict: r.Verdict, Offers: ListOf(r.Offers, comparedOfferOf),
		}
	}
}

func comparedOfferOf(o comparison.Offer) ComparedOffer {
	return ComparedOffer{
		ID: o.ID, ScraperID: o.ScraperID, Shop: o.Shop, URL: o.URL, Variant: OrNull(o.Variant), Seller: OrNull(o.Seller), Price: changes.Number(o.Price),
		Currency: OrNull(o.Currency), ConvertedPrice: changes.Number(o.Compared), Availability: OrNull(o.Availability), SeenAt: Time(o.SeenAt),
		Stale: o.Stale, NotCounted: OrNull(string(o.Mark)), PriceBefore: changes.Number(o.Was), SoldOut: o.SoldOut, Arrived: o.Arrived,
	}
}

// TimedValue holds from its moment until the next one's.
type TimedValue struct {
	At    time.Time    `json:"at"`
	Value *json.Number `json:"value" nullable:"true"`
}

func timedValuesOf(points []comparison.Point) []TimedValue {
	return ListOf(points, func(p comparison.Point) TimedValue { return TimedValue{Time(p.At), changes.Number(p.Value)} })
}

// ComparisonSummary is what stands above the table.
type ComparisonSummary struct {
	Products      int            `json:"products"`
	Matching      bool           `json:"matching" doc:"These figures are still to catch up with a change"`
	Won           int            `json:"won" doc:"Products on which nobody is cheaper"`
	Lost          int            `json:"lost"`
	RivalsSoldOut int            `json:"rivalsSoldOut"`
	Unranked      int            `json:"unranked"`
	Suggested     int            `json:"suggested" doc:"Matches that wait for a decision"`
	Indexes       []PriceIndex   `json:"indexes"`
	Rates         []ExchangeRate `json:"rates"`
	Brands        []string       `json:"brands" doc:"The commonest, to filter by"`
	OwnPricesFrom *time.Time     `json:"ownPricesFrom" doc:"When the user's own shop was last read, if that is over a week ago"`
}

// PriceIndex is a rival's prices for each day, where 100 is the user's own.
type PriceIndex struct {
	ScraperID string       `json:"scraperId"`
	Shop      string       `json:"shop"`
	Products  int          `json:"products"`
	Days      []TimedValue `json:"days"`
}

// ExchangeRate is what one unit of a currency is worth in the catalogue's.
type ExchangeRate struct {
	Currency string       `json:"currency"`
	Worth    *json.Number `json:"worth" nullable:"true"`
	Day      *string      `json:"day"`
	Own      bool         `json:"own" doc:"The user set it. Otherwise it is the European Central Bank's."`
}

func exchangeRateOf(r comparison.Rate) ExchangeRate {
	rate := ExchangeRate{Currency: r.Currency, Worth: changes.Number(r.Worth), Own: r.Own}
	if r.Worth.Valid {
		rate.Day = new(r.Day.Format(time.DateOnly))
	}
	return rate
}

// ComparisonSummaryOf converts a table's figures.
func ComparisonSummaryOf(t *comparison.Table, indexes []comparison.Index) ComparisonSummary {
	return ComparisonSummary{
		Products: t.Count(""), Matching: t.Matching, Won: t.Count(models.Cheapest), Lost: t.Count(models.Undercut), RivalsSoldOut: t.Count(models.RivalsSoldOut),
		Unranked: t.Count(models.Unranked), Suggested: t.Catalogue.Summary.Suggested, Rates: ListOf(t.Rates, exchangeRateOf),
		Brands: append([]string{}, t.Catalogue.Summary.Brands...), OwnPricesFrom: t.OwnPricesFrom,
		Indexes: ListOf(indexes, func(i comparison.Index) PriceIndex {
			return PriceIndex{i.Shop.ID, i.Shop.Name, i.Products, timedValuesOf(i.Points)}
		}),
	}
}

// ComparedHistory is one product with each seller's prices over time, oldest first.
type ComparedHistory struct {
	Product ComparedProduct `json:"product"`
	Own     []TimedValue    `json:"own"`
	Sellers [][]TimedValue  `json:"sellers" doc:"One list for each of the product's offers, in their order"`
}

// ComparedHistoryOf converts a product's detail.
func ComparedHistoryOf(d comparison.Detail, currency string) ComparedHistory {
	return ComparedHistory{ComparedProductIn(currency)(d.Row), timedValuesOf(d.Own), ListOf(d.Sellers, timedValuesOf)}
}

// Terms are how a shop's prices relate to what a buyer pays, in its own currency.
type Terms struct {
	VATRate     *json.Number `json:"vatRate,omitempty" doc:"In percent" jsonschema:"In percent"`
	WithoutVAT  bool         `json:"withoutVat,omitempty" doc:"Its prices are shown before VAT" jsonschema:"Its prices are shown before VAT"`
	DeliveryFee *json.Number `json:"deliveryFee,omitempty"`
	FreeFrom    *json.Number `json:"freeDeliveryFrom,omitempty"`
}

func termsOf(t models.Terms) Terms {
	return Terms{changes.Number(t.VATRate), t.WithoutVAT, changes.Number(t.DeliveryFee), changes.Number(t.FreeFrom)}
}

// typedNumber drops trailing zeros, since 1.500 in JSON cannot mean a thousand and a half.
func typedNumber(number *json.Number) string {
	if number == nil {
		return ""
	}
	whole, fraction, _ := strings.Cut(number.String(), ".")
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

func (t Terms) form() comparison.TermsForm {
	return comparison.TermsForm{VATRate: typedNumber(t.VATRate), WithoutVAT: t.WithoutVAT, DeliveryFee: typedNumber(t.DeliveryFee), FreeFrom: typedNumber(t.FreeFrom)}
}

// ComparisonSettings make prices like for like. In a save, what is left out stays as it is, and a shop's terms are replaced whole.
type ComparisonSettings struct {
	Country     *string                 `json:"country,omitempty" doc:"Where the account sells, such as DE. The product finder prefers that market." jsonschema:"Where the account sells, such as DE. The product finder prefers that market."`
	Own         *Terms                  `json:"own,omitempty" doc:"The user's own shop. Send all of its terms." jsonschema:"The user's own shop. Send all of its terms."`
	Shops       map[string]Terms        `json:"shops,omitempty" doc:"By scraper id. Send all of a shop's terms." jsonschema:"By scraper id. Send all of a shop's terms."`
	Rates       map[string]*json.Number `json:"rates,omitempty" doc:"What one unit of a currency is worth in the catalogue's. Null goes back to the bank's rate." jsonschema:"By currency: what one unit is worth in the catalogue's. Null goes back to the bank's rate."`
	SellerNames *[]string               `json:"sellerNames,omitempty" doc:"What the user is called on marketplaces"`
	MorningMail *[]string               `json:"morningMail,omitempty" doc:"The members of the team who get it, by mail address" jsonschema:"The mail addresses of the members who get it"`
}

// ComparisonSettingsOf converts them.
func ComparisonSettingsOf(s comparison.Settings) ComparisonSettings {
	readers := slices.DeleteFunc(s.Team, func(u models.User) bool { return !slices.Contains(s.Catalogue.MorningRecipients, u.ID) })
	settings := ComparisonSettings{
		Country: &s.Country, Own: new(termsOf(s.Catalogue.Terms)), Shops: map[string]Terms{}, Rates: map[string]*json.Number{},
		SellerNames: new(ListOf(s.Catalogue.SellerNames, Same)), MorningMail: new(ListOf(readers, func(u models.User) string { return u.Email })),
	}
	for _, shop := range s.Shops {
		settings.Shops[shop.ID] = termsOf(shop.Terms)
	}
	for _, rate := range s.Rates {
		if rate.Own {
			settings.Rates[rate.Currency] = changes.Number(rate.Worth)
		}
	}
	return settings
}

// Form is the settings as Save takes them.
func (s ComparisonSettings) Form() comparison.Form {
	form := comparison.Form{Country: s.Country, Shops: map[string]comparison.TermsForm{}, Rates: map[string]string{}, SellerNames: s.SellerNames, MorningMail: s.MorningMail}
	if s.Own != nil {
		form.Own = new(s.Own.form())
	}
	for id, terms := range s.Shops {
		form.Shops[id] = terms.form()
	}
	for currency, worth := range s.Rates {
		form.Rates[currency] = typedNumber(worth)
	}
	return form
}
