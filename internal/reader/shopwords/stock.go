package shopwords

// OfStock is all that can be said of stock.
const OfStock = Discontinued | PreOrder | BackOrder | OutOfStock | Denial | Doubt | FewLeft | InStock

// Availability is schema.org's word for what a shopper is told of stock, or "" if that is in doubt.
func Availability(found Found) string {
	// Denials come first, because they contain the words that they deny.
	switch said := found.Anywhere; {
	case said.Has(Discontinued):
		return "Discontinued"
	case said.Has(PreOrder):
		return "PreOrder"
	case found.AtStart.Has(InStock) && !found.AtStart.Has(OutOfStock|BackOrder) && said.Has(OutOfStock):
		return "" // Both badges are in the page, and a style sheet hides one.
	case said.Has(BackOrder):
		return "BackOrder"
	case said.Has(OutOfStock):
		return "OutOfStock"
	case said.Has(Denial | Doubt):
		return ""
	case said.Has(FewLeft):
		return "LimitedAvailability"
	case said.Has(InStock):
		return "InStock"
	}
	return ""
}
