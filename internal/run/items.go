package run

import (
	"context"

	"shelfmap/internal/htmldoc"
	"shelfmap/internal/product"
	"shelfmap/models"
)

// reading is how a scraper reads its pages.
type reading struct {
	kind     models.ScraperType
	fields   map[string]string
	currency string
}

// itemsOn reads a page as the scraper's type says. A product keeps the address that it was listed under.
// The error is a *polite.Failure if the page is at fault.
func itemsOn(_ context.Context, how reading, listedAs string, page htmldoc.Page) (items []product.Item, next string, err error) {
	mapping, err := product.Compile(how.fields)
	if err != nil {
		return nil, "", err
	}
	doc, settings := htmldoc.Open(page), product.Settings{Mapping: mapping, Currency: how.currency}
	if how.kind == models.TypeCategory {
		items, next = product.Listing(doc, settings)
	} else if found, ok := product.Extract(doc, settings); ok {
		items = []product.Item{{URL: listedAs, Product: found}}
	}
	return items, next, nil
}
