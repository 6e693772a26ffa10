package product

import (
	"cmp"
	"strings"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/pricetext"
)

func (d *document) openGraph() Product {
	tag := func(name string) string { return htmldoc.Clean(cmp.Or(d.Meta["product:"+name], d.Meta["og:"+name])) }
	p := Product{
		Name:         htmldoc.Clean(d.Meta["og:title"]),
		Currency:     CurrencyCode(cmp.Or(tag("price:currency"), tag("sale_price:currency"))),
		Availability: availabilityOf(tag("availability")),
		Brand:        tag("brand"),
		SKU:          cmp.Or(tag("sku"), tag("retailer_item_id")),
		GTIN:         gtinOf(cmp.Or(tag("gtin"), tag("ean"), tag("upc"))),
		Image:        d.Absolute(cmp.Or(d.Meta["og:image:secure_url"], d.Meta["og:image"])),
	}
	if site := htmldoc.Clean(d.Meta["og:site_name"]); site != "" {
		for _, separator := range []string{" | ", " - ", " – "} {
			p.Name = strings.TrimSuffix(p.Name, separator+site)
		}
	}
	if p.Price = pricetext.Machine(htmldoc.Clean(d.Meta["product:price:amount"]), p.Currency); !p.Price.Valid {
		// Shopify writes this one as the shop displays it, so "1.299" is over a thousand.
		p.Price = pricetext.Read(htmldoc.Clean(d.Meta["og:price:amount"]), p.Currency).Price
	}
	p.OldPrice = pricetext.Machine(cmp.Or(tag("original_price:amount"), tag("price:standard_amount")), p.Currency)
	if sale := pricetext.Machine(tag("sale_price:amount"), p.Currency); sale.Decimal.IsPositive() && (!p.Price.Valid || above(p.Price, sale)) {
		p.Price, p.OldPrice = sale, p.Price
	}
	return p
}

func (d *document) claimsProduct() bool {
	kind := term(d.Meta["og:type"])
	return kind == "product" || kind == "product.item"
}

func (d *document) claimsCategory() bool { return term(d.Meta["og:type"]) == "product.group" }
