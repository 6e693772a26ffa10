package demoshop

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Product is one thing the shop sells. Prices are in euros, written "19.90";
// OldPrice is empty unless the product is on sale.
type Product struct {
	Path, Name, SKU, GTIN, Brand, Category, Price, OldPrice string

	InStock  bool
	Modified time.Time
}

// Picture is the path of the product's picture.
func (p Product) Picture() string { return "/media/" + path.Base(p.Path) + ".svg" }

// CategoryPath is the path of the first page of the product's category.
func (p Product) CategoryPath() string { return categoryPath(p.Category) }

func (p Product) structuredData(base string) map[string]any {
	availability := "https://schema.org/OutOfStock"
	if p.InStock {
		availability = "https://schema.org/InStock"
	}
	offer := map[string]any{
		"@type": "Offer", "url": base + p.Path,
		"price": p.Price, "priceCurrency": "EUR", "availability": availability,
	}
	if p.OldPrice != "" {
		offer["priceSpecification"] = map[string]any{
			"@type": "UnitPriceSpecification", "priceType": "https://schema.org/StrikethroughPrice",
			"price": p.OldPrice, "priceCurrency": "EUR",
		}
	}
	return map[string]any{
		"@context": "https://schema.org", "@type": "Product",
		"name": p.Name, "sku": p.SKU, "gtin13": p.GTIN, "category": p.Category,
		"brand": map[string]any{"@type": "Brand", "name": p.Brand},
		"image": base + p.Picture(), "offers": offer,
	}
}

// categories lists the products' categories in order of first appearance.
func categories(products []Product) []string {
	var names []string
	for _, p := range products {
		if p.Category != "" && !slices.Contains(names, p.Category) {
			names = append(names, p.Category)
		}
	}
	return names
}

func categoryPath(name string) string { return "/category/" + slug(name) }

var notInSlug = regexp.MustCompile(`[^\pL\d]+`)

func slug(name string) string {
	return strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
}

func euros(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

// gtin13 uses the prefix 200, which GS1 leaves to in-store use, so that no
// number belongs to a real product.
func gtin13(serial int) string {
	digits, sum := fmt.Sprintf("200%09d", serial), 0
	for i, digit := range digits {
		sum += int(digit-'0') * (1 + 2*(i%2))
	}
	return fmt.Sprint(digits, (10-sum%10)%10)
}
