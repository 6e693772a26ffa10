package product

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"shelfmap/internal/htmldoc"
)

var (
	oldPriceTypes = htmldoc.SetOf("strikethroughprice listprice msrp srp regularprice")
	otherCharges  = htmldoc.SetOf("deliverychargespecification paymentchargespecification")
)

// offer is one way to buy a product, such as a variant.
type offer struct {
	Product
	address string
}

// read describes the variant that the address names, or else the cheapest.
func (g *graph) read(t *thing) Product {
	whole := g.describe(t)
	var offers []offer
	for _, variant := range g.all(t, "hasvariant") {
		offers = append(offers, g.offers(variant, offer{g.describe(variant), g.raw(variant, "url", "@id")}, 0)...)
	}
	if !slices.ContainsFunc(offers, priced) {
		offers = g.offers(t, offer{}, 0)
	}
	chosen := g.doc.namedOffers(offers)
	p := cheapest(chosen)
	first, second := whole, p
	if len(chosen) == 1 && (len(offers) > 1 || t.props["hasvariant"] != nil) {
		first, second = p, whole
	}
	p.Name, p.Brand, p.Image = cmp.Or(first.Name, second.Name), cmp.Or(first.Brand, second.Brand), cmp.Or(first.Image, second.Image)
	p.SKU, p.GTIN = cmp.Or(first.SKU, second.SKU), cmp.Or(first.GTIN, second.GTIN)
	if whole.Name != "" && !strings.Contains(strings.ToLower(p.Name), strings.ToLower(whole.Name)) {
		p.Name = htmldoc.Tidy(whole.Name+" - "+p.Name, htmldoc.MaxText) // The variant is called just "Large".
	}
	return p
}

func priced(o offer) bool { return o.Price.Valid }

func (g *graph) describe(t *thing) Product {
	p := Product{
		Name:  g.text(t, "name"),
		Brand: htmldoc.Clean(cmp.Or(g.nested(t, "brand", "name", "@value"), g.nested(t, "manufacturer", "name"))),
		SKU:   g.text(t, "sku"),
		Image: g.doc.Absolute(g.nested(t, "image", "contenturl", "url", "image")),
	}
	for _, key := range []string{"gtin", "gtin13", "gtin14", "gtin12", "gtin8", "isbn"} {
		if p.GTIN == "" && t.props[key] != nil {
			p.GTIN = gtinOf(g.text(t, key))
		}
	}
	return p
}

// offers lists the offers under t, each filled out from those around it.
func (g *graph) offers(t *thing, around offer, depth int) []offer {
	this := g.terms(t, around)
	g.steps += 20
	var inner []offer
	if depth < 2 { // A product, its AggregateOffer, an Offer.
		for _, child := range g.all(t, "offers") {
			if g.steps > maxGraphSteps {
				break
			}
			inner = append(inner, g.offers(child, g.identify(child, this), depth+1)...)
		}
	}
	if len(inner) == 0 || priced(this) && !slices.ContainsFunc(inner, priced) {
		if len(inner) > 0 {
			this.Availability = cmp.Or(this.Availability, inner[0].Availability)
		}
		return []offer{this}
	}
	if len(inner) == 1 && !inner[0].HighPrice.Valid && above(this.HighPrice, inner[0].Price) {
		inner[0].HighPrice = this.HighPrice
	}
	return inner
}

func (g *graph) identify(t *thing, around offer) offer {
	own := g.describe(t)
	for _, item := range g.all(t, "itemoffered") {
		own.fill(g.describe(item), "")
	}
	around.SKU, around.GTIN = cmp.Or(own.SKU, around.SKU), cmp.Or(own.GTIN, around.GTIN)
	around.Image = cmp.Or(own.Image, around.Image)
	if address := g.raw(t, "url"); strings.Contains(address, "?") || !strings.Contains(around.address, "?") {
		around.address = cmp.Or(address, around.address)
	}
	return around
}

// terms reads the prices and the stock that t itself states.
func (g *graph) terms(t *thing, o offer) offer {
	o.Currency = cmp.Or(CurrencyCode(g.text(t, "pricecurrency")), o.Currency)
	o.Availability = cmp.Or(availabilityOf(g.text(t, "availability")), o.Availability)
	o.Price = g.price(t, o.Currency, "lowprice", "minprice", "price")
	o.HighPrice = g.price(t, o.Currency, "highprice", "maxprice")
	o.OldPrice = g.price(t, o.Currency, struckPrice)
	if exact := g.price(t, o.Currency, "price"); above(exact, o.Price) && o.Price.Decimal.IsZero() {
		o.Price = exact
	}
	if o.Currency == "" && o.Price.Valid {
		_, o.Currency, _ = ParseDisplayPrice(g.text(t, "price"))
	}
	g.specify(&o, g.all(t, "pricespecification"))
	return o
}

// specify reads price specifications, where WooCommerce keeps the price and Shopware the old one.
func (g *graph) specify(o *offer, specifications []*thing) {
	for _, s := range specifications {
		currency := CurrencyCode(g.text(s, "pricecurrency"))
		price := g.price(s, currency, "price", "minprice")
		kind := term(g.raw(s, "pricetype"))
		if !price.Valid || differ(currency, o.Currency) || g.conditional(s, len(specifications) == 1 && !o.Price.Valid) {
			continue
		}
		o.Currency = cmp.Or(o.Currency, currency)
		switch {
		case oldPriceTypes[kind]:
			o.OldPrice = price
		case kind == "saleprice" && above(o.Price, price):
			o.Price, o.OldPrice = price, o.Price
		case !o.Price.Valid:
			o.Price, o.HighPrice = price, g.price(s, currency, "maxprice")
		case kind == "" && above(price, o.Price) && !o.OldPrice.Valid && s.props["valueaddedtaxincluded"] == nil:
			o.OldPrice = price
		}
	}
	if !o.Price.Valid && len(specifications) == 1 && term(g.raw(specifications[0], "pricetype")) == "listprice" {
		o.Price = o.OldPrice
	}
}

// conditional reports a price for members, for delivery, by the month or, unless it is the only one, by the kilo.
func (g *graph) conditional(s *thing, only bool) bool {
	has := func(key string) bool { return s.props[key] != nil }
	return g.is(s, otherCharges) || has("validformembertier") || has("pricecomponenttype") ||
		!only && (has("referencequantity") || has("eligiblequantity") || has("billingduration") || has("unitcode"))
}

// namedOffers keeps the offers that fit the page's address best.
func (d *document) namedOffers(offers []offer) []offer {
	if len(offers) < 2 {
		return offers
	}
	var named []offer
	best, query := 0, d.Address.Query()
	for _, o := range offers {
		switch fit := d.fit(o, query); {
		case named == nil || fit > best:
			named, best = []offer{o}, fit
		case fit == best:
			named = append(named, o)
		}
	}
	return named
}

func (d *document) fit(o offer, query url.Values) (fit int) {
	for _, values := range query {
		if o.SKU != "" && values[0] == o.SKU && len(o.SKU) > 2 {
			fit++
		}
	}
	u := d.Resolve(o.address)
	if u == nil {
		return fit
	}
	if !samePage(&url.URL{Path: u.Path}, d.Address) {
		fit--
	}
	if u.Fragment != "" && u.Fragment == d.Address.Fragment {
		fit++
	}
	for key, values := range u.Query() {
		if query.Get(key) == values[0] && values[0] != "" {
			fit++
		}
	}
	return fit
}

// cheapest sums offers up: the lowest price with the range, in stock if any of
// them is, and only the names and codes that they share.
func cheapest(offers []offer) Product {
	p := offers[0].Product
	for _, o := range offers {
		known := o.Price.Decimal.IsPositive()
		if o.Price.Valid && !p.Price.Valid || known && (p.Price.Decimal.IsZero() || !differ(o.Currency, p.Currency) && above(p.Price, o.Price)) {
			p = o.Product
		}
	}
	high := p.HighPrice
	for _, o := range offers {
		if differ(o.Currency, p.Currency) {
			continue
		}
		top := o.Price
		if above(o.HighPrice, top) {
			top = o.HighPrice
		}
		if !high.Valid || above(top, high) {
			high = top
		}
		if o.Availability == "InStock" || p.Availability == "" {
			p.Availability = o.Availability
		}
		if o.SKU != p.SKU || o.GTIN != p.GTIN {
			p.SKU, p.GTIN = "", ""
		}
	}
	if p.HighPrice = high; !above(high, p.Price) {
		p.HighPrice = noPrice
	}
	return p
}
