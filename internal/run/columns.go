package run

import (
	"maps"
	"slices"
	"strings"

	"github.com/shopspring/decimal"
	"gorm.io/gorm/clause"

	"shelfmap/internal/sheet"
	"shelfmap/models"
)

// Column is one field of a row, as tables, downloads and the API all name it.
type Column struct {
	// Field is its name on the wire.
	Field, Label string
	// Value is a string or a sheet.Number, and nil when unknown.
	Value func(models.RunRow) any
	// sql gives the value, or NULL when unknown.
	sql clause.Expr
}

func textColumn(field, label string, of func(models.RunRow) string) Column {
	return Column{field, label, func(row models.RunRow) any {
		if of(row) == "" {
			return nil
		}
		return of(row)
	}, clause.Expr{SQL: "nullif(lower(" + field + "), '')"}}
}

func priceColumn(field, label, sql string, of func(models.RunRow) decimal.NullDecimal) Column {
	return Column{field, label, func(row models.RunRow) any {
		if !of(row).Valid {
			return nil
		}
		return sheet.Number(of(row).Decimal.String())
	}, clause.Expr{SQL: sql}}
}

var builtIn = []Column{
	textColumn("name", "Name", func(r models.RunRow) string { return r.Name }),
	priceColumn("price", "Price", "price", func(r models.RunRow) decimal.NullDecimal { return r.Price }),
	priceColumn("oldPrice", "Old price", "old_price", func(r models.RunRow) decimal.NullDecimal { return r.OldPrice }),
	priceColumn("highPrice", "Highest price", "high_price", func(r models.RunRow) decimal.NullDecimal { return r.HighPrice }),
	textColumn("currency", "Currency", func(r models.RunRow) string { return r.Currency }),
	textColumn("availability", "Availability", func(r models.RunRow) string { return r.Availability }),
	textColumn("brand", "Brand", func(r models.RunRow) string { return r.Brand }),
	textColumn("sku", "SKU", func(r models.RunRow) string { return r.SKU }),
	textColumn("gtin", "GTIN", func(r models.RunRow) string { return r.GTIN }),
	textColumn("image", "Picture", func(r models.RunRow) string { return r.Image }),
	textColumn("url", "Address", func(r models.RunRow) string { return r.URL }),
}

// Columns are the built-in fields, then those that a mapping adds.
func Columns(kind models.ScraperType, mapping map[string]string) []Column {
	columns := slices.Clone(builtIn)
	for _, field := range slices.Sorted(maps.Keys(mapping)) {
		taken := slices.ContainsFunc(builtIn, func(c Column) bool { return strings.EqualFold(c.Field, field) })
		if taken || kind == models.TypeCategory && strings.EqualFold(field, "next") {
			continue
		}
		column := textColumn(field, field, func(r models.RunRow) string { return r.Extra[field] })
		column.sql = clause.Expr{SQL: "nullif(lower(extra ->> ?), '')", Vars: []any{field}}
		columns = append(columns, column)
	}
	return columns
}
