package comparisonpages

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/shopspring/decimal"

	"shelfmap/internal/app/changes"
	"shelfmap/internal/app/comparison"
	"shelfmap/models"
	"shelfmap/views/pages"
	"shelfmap/views/ui"
)

// TableView is one page of the comparison.
type TableView struct {
	Place   pages.Place
	Table   *comparison.Table
	Indexes []comparison.Index
	Rows    models.Page[comparison.Row]
}

var bases = []ui.Option{{Value: "SHOWN", Label: "As shown"}, {Value: "NET", Label: "Without VAT"}, {Value: "DELIVERED", Label: "Delivered"}}

func (v TableView) filters() (tabs []ui.Tab) {
	for _, filter := range []ui.Option{
		{Label: "All"}, {Value: string(models.Undercut), Label: "Someone is cheaper"}, {Value: string(models.FarCheapest), Label: "I am far the cheapest"},
		{Value: string(models.RivalsSoldOut), Label: "Rivals are sold out"}, {Value: comparison.FilterMoved, Label: "Moved"}, {Value: string(models.Unranked), Label: "Not ranked"},
	} {
		tabs = append(tabs, ui.Tab{Label: filter.Label, Href: v.Place.With("filter", filter.Value), Current: v.Place.Query.Get("filter") == filter.Value})
	}
	return tabs
}

// rivals are those with an offer on this page.
func (v TableView) rivals() []comparison.Shop {
	return slices.DeleteFunc(slices.Clone(v.Table.Rivals), func(shop comparison.Shop) bool {
		return !slices.ContainsFunc(v.Rows.Items, func(row comparison.Row) bool { return row.BestAt(shop.ID) != nil })
	})
}

func (v TableView) hasMargins() bool {
	return slices.ContainsFunc(v.Rows.Items, func(row comparison.Row) bool { return row.Margin.Valid })
}

func (v TableView) columns() []ui.Column {
	product := ui.Column{Label: "Product", Href: v.Place.With("sort", comparison.SortBySKU)}
	gap := ui.Column{Label: "Gap", Numeric: true, Href: v.Place.With("sort", ""), Sort: ui.Descending}
	if v.Place.Query.Get("sort") == comparison.SortBySKU {
		product.Sort, gap.Sort = ui.Ascending, ui.Unsorted
	}
	columns := []ui.Column{product, {Label: "My price", Numeric: true}, gap, {Label: "Rank", Numeric: true}}
	if v.hasMargins() {
		columns = append(columns, ui.Column{Label: "Margin", Numeric: true})
	}
	for _, rival := range v.rivals() {
		columns = append(columns, ui.Column{Label: models.Shortened(rival.Name, 22), Numeric: true})
	}
	return columns
}

func (v TableView) download(format string) string {
	return v.Place.At("/comparison/download").With("format", format)
}

func (v TableView) productPath(sku string) string {
	query := url.Values{"sku": {sku}}
	for name, value := range v.Place.Kept("basis", "since") {
		query.Set(name, value)
	}
	return "/comparison/product?" + query.Encode()
}

func amount(price decimal.NullDecimal) string { return changes.Amount(price, "") }

// percent has one decimal, unless that would hide a gap.
func percent(value decimal.NullDecimal) string {
	if rounded := value.Decimal.Round(1); !rounded.IsZero() {
		value.Decimal = rounded
	}
	return changes.Percent(value)
}

func margin(row comparison.Row) string {
	if !row.Margin.Valid {
		return ""
	}
	return row.Margin.Decimal.StringFixed(1) + "%"
}

func rank(row comparison.Row) string {
	if row.Rank == 0 {
		return ""
	}
	return fmt.Sprint(row.Rank, " of ", row.Sellers)
}

func gapTone(row comparison.Row) ui.Tone {
	if row.Verdict == models.Undercut {
		return ui.Danger
	}
	return ui.Success
}

// priceText is the compared price, or the page's own if it could not be converted.
func priceText(offer *comparison.Offer) string {
	switch {
	case offer.Compared.Valid:
		return amount(offer.Compared)
	case offer.Price.Valid:
		return offer.Shown()
	}
	return "Open"
}

func worth(rate comparison.Rate, currency string) string {
	return fmt.Sprintf("1 %s = %s %s", rate.Currency, rate.Worth.Decimal.Round(6), currency)
}

// basisCaveat says when a basis has nothing to go on.
func basisCaveat(t *comparison.Table) string {
	switch {
	case t.Basis == models.BasisNet && !t.Catalogue.Terms.VATRate.Valid:
		return "Your own VAT rate is not set, so prices of shops without one are as shown."
	case t.Basis == models.BasisDelivered && !t.Catalogue.Terms.DeliveryFee.Valid:
		return "Your own delivery fee is not set, so you count as delivering for free. So does a rival with none set and none on its pages."
	case t.Basis == models.BasisDelivered && slices.ContainsFunc(t.Rivals, func(s comparison.Shop) bool { return !s.Terms.DeliveryFee.Valid }):
		return "Some shops have no delivery fee set. Unless their pages give one, they count as delivering for free."
	}
	return ""
}
