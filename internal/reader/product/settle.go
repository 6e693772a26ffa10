package product

import (
	"cmp"
	"slices"
	"strings"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/product/visible"
	"shelfmap/models"
)

// settle makes one product of the claims and the visible page.
func (d *document) settle(claims []claim, shown visible.Reading) Product {
	p := settlePrice(claims, shown)
	if shown.Name != "" && !slices.ContainsFunc(claims, func(c claim) bool { return c.Name != "" && c.source != SourceOpenGraph }) && d.titleHolds(shown.Name) {
		p.fillText(Product{Name: shown.Name}, SourceVisible) // Open Graph's title adds the shop's name or a slogan.
	}
	for _, c := range claims {
		if !p.Price.Valid || differ(c.Currency, p.Currency) || !p.sign.Allows(c.Currency) {
			c.Currency = ""
		}
		if c.source == SourceScript && shown.SKU != "" {
			c.SKU = "" // What scripts call an SKU is often an inner number.
		}
		p.fillText(c.Product, c.source)
	}
	settleSKU(&p, claims, shown)
	settleStock(&p, shown)
	p.fillText(Product{Name: shown.Name, Availability: shown.Availability, Brand: shown.Brand, SKU: shown.SKU, GTIN: gtinOf(shown.GTIN), MPN: shown.MPN}, SourceVisible)
	for _, c := range claims {
		p.fillText(Product{SKU: c.id}, c.source)
	}
	if p.SKU == "" {
		p.fillText(Product{SKU: d.codeFromAddress()}, SourceScript)
	}
	return p
}

func (d *document) titleHolds(name string) bool {
	return strings.Contains(strings.ToLower(htmldoc.Clean(d.Meta["og:title"])), strings.ToLower(name))
}

// settleSKU prefers the code that the page prints for its customers to one in the markup that they never see.
func settleSKU(p *Product, claims []claim, shown visible.Reading) {
	variantNamed := slices.ContainsFunc(claims, func(c claim) bool { return c.variantNamed })
	if p.SKU != "" && shown.SureSKU && !variantNamed && shown.SKU != p.GTIN && shown.SKU != p.MPN && !shown.Shows(p.SKU) {
		p.SKU = ""
	}
}

// settleStock lets a plain "sold out" with nothing to press overrule markup, which many templates fix at "in stock".
func settleStock(p *Product, shown visible.Reading) {
	marked, _ := models.Stock(p.Availability)
	if available, known := models.Stock(shown.Availability); marked && known && !available && !p.HighPrice.Valid {
		p.Availability = ""
	}
}

// fillCurrency asks the rest of the page, and then the scraper's setting, about a price whose own source did not say.
func (d *document) fillCurrency(p *Product) {
	if p.Currency == "" && p.Price.Valid {
		code, source := d.pageCurrency(p.sign)
		p.setCurrency(cmp.Or(code, d.shopCurrency), cmp.Or(source, SourceSetting))
	}
}
