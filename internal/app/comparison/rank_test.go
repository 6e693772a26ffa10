package comparison

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"shelfmap/models"
)

func money(text string) decimal.NullDecimal {
	return decimal.NewNullDecimal(decimal.RequireFromString(text))
}

func testMarket() *market {
	found := models.Catalogue{Currency: "EUR", SellerNames: []string{"Moss Ltd"}, Terms: models.Terms{VATRate: money("25"), DeliveryFee: money("5"), FreeFrom: money("200")}}
	return &market{
		catalogue: found, now: time.Date(2031, 3, 10, 0, 0, 0, 0, time.UTC),
		rates: ratesInto(found, []exchangeRate{{Currency: "EUR", PerEuro: decimal.NewFromInt(1)}, {Currency: "USD", PerEuro: decimal.NewFromInt(2)}}),
		shops: map[string]Shop{"trade": {Terms: models.Terms{VATRate: money("10"), WithoutVAT: true, DeliveryFee: money("10"), FreeFrom: money("95")}}},
	}
}

func TestRank(t *testing.T) {
	m := testMarket()
	for name, c := range map[string]struct {
		change func(*models.Offer)
		basis  models.Basis
		want   string
	}{
		"cheaper":               {func(*models.Offer) {}, models.BasisShown, "UNDERCUT 90 11.11 2 "},
		"the same":              {func(o *models.Offer) { o.Price = money("100.00") }, models.BasisShown, "CHEAPEST 100 0 1 "},
		"far dearer":            {func(o *models.Offer) { o.Price = money("125") }, models.BasisShown, "FAR_CHEAPEST 125 -20 1 "},
		"in dollars":            {func(o *models.Offer) { o.Currency = "USD" }, models.BasisShown, "UNDERCUT 45 122.22 2 "},
		"with no rate":          {func(o *models.Offer) { o.Currency = "RSD" }, models.BasisShown, "UNRANKED 0 0 0 NO_RATE"},
		"with no currency":      {func(o *models.Offer) { o.Currency = "" }, models.BasisShown, "UNRANKED 0 0 0 NO_CURRENCY"},
		"stale":                 {func(o *models.Offer) { o.Stale, o.Missed = true, true }, models.BasisShown, "UNRANKED 0 0 0 STALE"},
		"eight days old":        {func(o *models.Offer) { o.ReadAt = o.ReadAt.AddDate(0, 0, -8) }, models.BasisShown, "UNRANKED 0 0 0 OLD"},
		"sold out, no price":    {func(o *models.Offer) { o.Availability, o.Stale = "OutOfStock", true }, models.BasisShown, "RIVALS_SOLD_OUT 0 0 0 NOT_IN_STOCK"},
		"on back order":         {func(o *models.Offer) { o.Availability = "BackOrder" }, models.BasisShown, "RIVALS_SOLD_OUT 0 0 0 NOT_IN_STOCK"},
		"the user's own":        {func(o *models.Offer) { o.Seller = "moss ltd" }, models.BasisShown, "UNRANKED 0 0 0 OWN"},
		"net, at the same VAT":  {func(*models.Offer) {}, models.BasisNet, "UNDERCUT 72 11.11 2 "},
		"net, of a trade shop":  {func(o *models.Offer) { o.ScraperID = "trade" }, models.BasisNet, "FAR_CHEAPEST 90 -11.11 1 "},
		"delivered by it":       {func(o *models.Offer) { o.ScraperID = "trade" }, models.BasisDelivered, "CHEAPEST 110 -4.55 1 "},
		"delivered free by it":  {func(o *models.Offer) { o.ScraperID, o.Price = "trade", money("95") }, models.BasisDelivered, "UNDERCUT 104.5 0.48 2 "},
		"free despite that fee": {func(o *models.Offer) { o.ScraperID, o.Price, o.DeliveryFee = "trade", money("95"), money("16") }, models.BasisDelivered, "UNDERCUT 104.5 0.48 2 "},
		"at its page's own fee": {func(o *models.Offer) { o.DeliveryFee = money("16") }, models.BasisDelivered, "CHEAPEST 106 -0.94 1 "},
	} {
		offer := models.Offer{Price: money("90"), Currency: "EUR", ReadAt: m.now}
		c.change(&offer)
		row := m.rank(models.CatalogueProduct{Price: money("100"), Cost: money("60")}, []models.Offer{offer}, c.basis)
		require.Equal(t, c.want, fmt.Sprintf("%s %s %s %d %s", row.Verdict, row.Lowest.Decimal, row.Gap.Decimal, row.Rank, row.Offers[0].Mark), name)
		require.Equal(t, "25", row.Margin.Decimal.String(), "%s: the margin is without VAT on every basis", name)
	}
}

func TestRatesGoByWayOfTheEuro(t *testing.T) {
	bank := []exchangeRate{{Currency: "EUR", PerEuro: decimal.NewFromInt(1)}, {Currency: "USD", PerEuro: decimal.NewFromInt(2)}, {Currency: "SEK", PerEuro: decimal.NewFromInt(10)}}
	own := map[string]models.OwnRate{"EUR": {Worth: decimal.NewFromInt(11), In: "SEK"}, "GBP": {Worth: decimal.NewFromInt(1), In: "EUR"}}
	rates := ratesInto(models.Catalogue{Currency: "SEK", OwnRates: own}, bank)
	require.Equal(t, []string{"5", "11"}, []string{rates["USD"].Worth.Decimal.String(), rates["EUR"].Worth.Decimal.String()})
	require.NotContains(t, rates, "GBP", "it was set for another currency")
	require.Len(t, ratesInto(models.Catalogue{Currency: "RSD"}, bank), 1)
}

func TestAnOfferThatDoesNotCountChangesNothing(t *testing.T) {
	m := testMarket()
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var counted, all []models.Offer
		for id := range int64(8) {
			offer := models.Offer{ID: id, ScraperID: fmt.Sprint(random.IntN(4)), Price: money(fmt.Sprint(95 + random.IntN(10))), Currency: "EUR", ReadAt: m.now, Stale: random.IntN(2) == 0}
			if all = append(all, offer); !offer.Stale {
				counted = append(counted, offer)
			}
		}
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		product := models.CatalogueProduct{Price: money("100")}
		with, without := m.rank(product, all, models.BasisDelivered), m.rank(product, counted, models.BasisDelivered)
		with.Offers, without.Offers = nil, nil
		require.Equal(t, without, with, "seed %d", seed)
		require.LessOrEqual(t, with.Rank, with.Sellers)
	}
}
