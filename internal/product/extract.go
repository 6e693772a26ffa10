package product

import "shelfmap/internal/htmldoc"

// Extract reads the page's own product, field by field from JSON-LD, microdata
// and OpenGraph, and then applies m, which may be nil. It reports false when
// the page holds no product.
func Extract(page *htmldoc.Document, settings Settings) (Product, bool) {
	d, m := &document{page}, settings.Mapping
	p, found, crowded := d.automatic()
	if m != nil {
		found = m.apply(d, &p, found, crowded)
	}
	if !found {
		return Product{}, false
	}
	if !p.Price.Valid {
		p.NoPriceReason = "The page shows no price."
	} else if p.Currency == "" {
		p.setCurrency(settings.Currency, SourceSetting)
	}
	return p, true
}

// automatic also reports whether the page describes only other pages' products.
func (d *document) automatic() (p Product, found, crowded bool) {
	take := func(g *graph, source string) {
		own, others := g.ownProduct()
		crowded = crowded || others
		for _, t := range own {
			// The lowest of only some offers would be a wrong price.
			if read := g.read(t); g.steps <= maxGraphSteps {
				p.fill(read, source)
			}
		}
	}
	take(d.jsonLD(), SourceJSONLD)
	if !p.complete() && d.hasMicrodata() {
		take(d.microdata(), SourceMicrodata)
	}
	// A bare name proves little: shops mark themselves up as a product to show stars in search results.
	found = p.Price.Valid || p.Name != "" && (p.Availability+p.SKU+p.GTIN != "" || d.isHeading(p.Name) || d.claimsProduct())
	social := d.openGraph()
	if !found {
		p = Product{}
		offered := social.Price.Valid || social.Availability != ""
		found = offered && (d.claimsProduct() || social.Price.Decimal.IsPositive() && !crowded && !d.claimsCategory())
	}
	if found {
		p.fill(social, SourceOpenGraph)
	}
	return p, found, crowded && !found
}
