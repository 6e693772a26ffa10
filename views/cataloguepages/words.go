package cataloguepages

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"shelfmap/internal/app/catalogue"
	"shelfmap/internal/app/changes"
	"shelfmap/internal/format/productsheet"
	"shelfmap/models"
	"shelfmap/views/ui"
)

var fieldLabels = map[productsheet.Field]string{
	productsheet.SKU: "SKU", productsheet.Name: "Name", productsheet.Variant: "Variant", productsheet.Brand: "Brand", productsheet.GTIN: "GTIN or EAN",
	productsheet.MPN: "Model number", productsheet.Price: "Price", productsheet.SalePrice: "Sale price", productsheet.Cost: "Cost, without VAT",
	productsheet.Currency: "Each row's currency", productsheet.URL: "Page", productsheet.Image: "Picture",
}

// ColumnInput names the input that chooses a field's column.
func ColumnInput(field productsheet.Field) string { return "column-" + string(field) }

func columnOptions(sheet productsheet.Sheet) []ui.Option {
	options := []ui.Option{{Value: "0", Label: "Not in the sheet"}}
	for i, column := range sheet.Available {
		number := strconv.Itoa(i + 1)
		options = append(options, ui.Option{Value: number, Label: number + ": " + cmp.Or(column.Heading, column.Example, "empty")})
	}
	return options
}

// StoredText reports a confirmed sheet.
func StoredText(done catalogue.Preview, removed bool) string {
	text := fmt.Sprintf("Added %s and changed %s.", ui.Plural(done.New.Count, "product", "products"), ui.Count(done.Changed.Count))
	if done.New.Count+done.Changed.Count == 0 {
		text = "No product was added or changed. Your prices are in " + done.Currency + "."
	}
	if removed {
		text += " Removed " + ui.Count(done.Missing.Count) + "."
	}
	if left := done.Unusable.Count + done.Repeated.Count; left > 0 {
		text += " Left out " + ui.Plural(left, "row", "rows") + "."
	}
	return text
}

func differences(d catalogue.Difference) string {
	var parts []string
	was, now := d.Before, d.After
	for _, field := range [][3]string{
		{"Price", changes.Amount(was.Price, ""), changes.Amount(now.Price, "")}, {"Cost", changes.Amount(was.Cost, ""), changes.Amount(now.Cost, "")},
		{"Name", was.Name, now.Name}, {"Brand", was.Brand, now.Brand}, {"GTIN", was.GTIN, now.GTIN}, {"Model number", was.MPN, now.MPN},
		{"Page", was.URL, now.URL}, {"Picture", was.Image, now.Image},
	} {
		if field[1] != field[2] {
			parts = append(parts, fmt.Sprintf("%s: %s → %s", field[0], models.Shortened(cmp.Or(field[1], "unknown"), 60), models.Shortened(cmp.Or(field[2], "unknown"), 60)))
		}
	}
	return strings.Join(parts, "; ")
}
