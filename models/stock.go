package models

import "slices"

// The availabilities, in schema.org's words, that say whether a product can be had now.
// Any other, such as PreOrder, says neither.
var (
	InStockWords    = []string{"InStock", "LimitedAvailability", "InStoreOnly", "OnlineOnly"}
	OutOfStockWords = []string{"OutOfStock", "SoldOut", "Discontinued"}
)

// Stock is the one definition of "in stock".
func Stock(availability string) (inStock, known bool) {
	inStock = slices.Contains(InStockWords, availability)
	return inStock, inStock || slices.Contains(OutOfStockWords, availability)
}
