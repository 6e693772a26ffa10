package product

import (
	"bytes"
	"cmp"
	"html"
	"path"
	"slices"
	"strings"

	"shelfmap/internal/reader/htmldoc"
)

// How surely an object in a script is the page's own product.
const (
	notOwn = iota
	byKey
	byName
	byAddress
)

const maxScriptObjects = 6

// scriptClaims reads the product from the data that a page carries for its scripts: a framework's state, a shop platform's
// configuration or an analytics event. name is what the markup calls the product, or "".
func (d *document) scriptClaims(name string) []claim {
	if variations, ok := d.wooVariations(); ok {
		return []claim{variations}
	}
	var objects []scriptObject
	best := byKey
	for _, script := range d.Scripts {
		if !bytes.Contains(script, []byte("rice")) {
			continue
		}
		for object := range pricedObjects(plainScript(script)) {
			if own := d.owns(object, name); own > best {
				objects, best = []scriptObject{object}, own
			} else if own == best && len(objects) < maxScriptObjects {
				objects = append(objects, object)
			}
		}
	}
	var claims []claim
	for _, object := range objects {
		if c := d.readScriptObject(object); c.Price.Decimal.IsPositive() || c.NoPriceReason != "" {
			claims = append(claims, c)
		}
	}
	// An object that knows the stock can tell which variant's price counts.
	slices.SortStableFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(min(len(b.Availability), 1), min(len(a.Availability), 1)), cmp.Compare(len(b.otherPrices), len(a.otherPrices)))
	})
	return claims
}

func (d *document) owns(object scriptObject, name string) int {
	address := unescapeJSON(object.address)
	if own := strings.TrimSuffix(d.Address.Path, "/"); len(address) > 2 && (address == path.Base(own) || strings.Contains(address, "/") && len(own) > 1 && d.isOwnAddress(address)) {
		return byAddress
	}
	called := htmldoc.Clean(unescapeJSON(object.name))
	switch {
	case called != "" && (strings.EqualFold(called, name) || d.isHeading(called) || d.isTitle(called)):
		return byName
	case object.key == "priceconfig", object.key == "spconfig", object.key == "jsonconfig": // Magento
		return byKey
	case object.key == "product" && !object.listed && called == "" && d.claimsProduct():
		return byKey
	case strings.TrimSpace(d.Heading) == "" && !object.listed && (object.key == "product" || object.key == "" && called != "" && object.hasCode):
		return byKey // The page is an empty shell, so nothing speaks against it.
	}
	return notOwn
}

func (d *document) isOwnAddress(ref string) bool {
	u := d.Resolve(ref)
	return u != nil && d.isThisPage(u)
}

// wooVariations reads the variants that WooCommerce writes into the product's form.
func (d *document) wooVariations() (claim, bool) {
	_, rest, found := bytes.Cut(d.Text, []byte(`data-product_variations="[{`))
	if !found || bytes.Contains(rest, []byte(`data-product_variations=`)) {
		return claim{}, false // Several forms are those of a list of products.
	}
	list, _, _ := bytes.Cut(rest, []byte(`"`))
	c := d.readScriptObject(scriptObject{text: `{"variants":[{` + html.UnescapeString(string(list)) + `}`})
	return c, c.Price.Valid
}
