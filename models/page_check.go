package models

// PageCheck says whether one of a set's pages, fetched and paid for, held a product.
type PageCheck struct {
	SetID   string
	URL     string
	Product bool
}
