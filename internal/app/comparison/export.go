package comparison

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"shelfmap/internal/format/sheet"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/models"
)

var basisNotes = map[models.Basis]string{models.BasisNet: " without VAT", models.BasisDelivered: " delivered"}

// FileName has no ending.
func (t *Table) FileName() string { return "comparison-" + t.Now().Format(time.DateOnly) }

// Header names the columns that WriteTable fills: the user's own, then four for each rival.
func (t *Table) Header() []string {
	header := []string{"SKU", "Name", "Brand", "GTIN", "Currency", "My price" + basisNotes[t.Basis], "Lowest price" + basisNotes[t.Basis], "Cheapest rival", "Gap (%)", "Rank", "Sellers"}
	if !t.WithoutCosts {
		header = append(header, "Cost", "Margin (%)")
	}
	for _, rival := range t.Rivals {
		header = append(header, rival.Name+": price", rival.Name+": note", rival.Name+": read at (UTC)", rival.Name+": address")
	}
	return header
}

// WriteTable writes every row, and closes the table. A rival's price cell holds only a price that counts, so that a formula cannot take another.
func (t *Table) WriteTable(ctx context.Context, table sheet.Table) (err error) {
	defer errwrap.While("writing the comparison", &err)
	if err := t.each(ctx, func(row Row) error { return table.Row(t.cells(row)...) }); err != nil {
		return err
	}
	return table.Close()
}

func (t *Table) cells(row Row) []any {
	var cheapest, rank, sellers any
	if row.Lowest.Valid {
		cheapest = row.Offers[0].Shop
	}
	if row.Rank > 0 {
		rank, sellers = sheet.Number(strconv.Itoa(row.Rank)), sheet.Number(strconv.Itoa(row.Sellers))
	}
	p := row.Product
	cells := []any{sheet.Code(p.SKU), p.Name, p.Brand, sheet.Code(p.GTIN), t.Catalogue.Currency, sheet.Amount(row.Price), sheet.Amount(row.Lowest), cheapest, sheet.Amount(row.Gap), rank, sellers}
	if !t.WithoutCosts {
		cells = append(cells, sheet.Amount(p.Cost), sheet.Amount(row.Margin))
	}
	for _, rival := range t.Rivals {
		switch offer := row.BestAt(rival.ID); {
		case offer == nil:
			cells = append(cells, nil, nil, nil, nil)
		case offer.Mark != "":
			cells = append(cells, nil, models.Titled(offer.Mark.Label(), offer.Shown()), offer.SeenAt, offer.URL)
		default:
			cells = append(cells, sheet.Amount(offer.Compared), t.noteOn(offer), offer.SeenAt, offer.URL)
		}
	}
	return cells
}

// noteOn says what moved, and how a foreign price was converted.
func (t *Table) noteOn(offer *Offer) string {
	if offer.Currency == t.Catalogue.Currency {
		return offer.Moved()
	}
	rate := t.market.rates[offer.Currency]
	return models.Titled(offer.Moved(), fmt.Sprintf("%s at %s, the rate of %s", offer.Shown(), rate.Worth.Decimal.Round(6), rate.Day.Format(time.DateOnly)))
}
