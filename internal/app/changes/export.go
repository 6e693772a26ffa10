package changes

import (
	"context"
	"encoding/json"

	"github.com/shopspring/decimal"

	"shelfmap/internal/format/sheet"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// Header names the columns that WriteTable fills.
var Header = []string{"Change", "Name", "Price before", "Price now", "Percent", "Currency", "Address"}

// WriteTable writes every change of the report, and closes the table. It fails if the scraper is deleted meanwhile.
func (r Report) WriteTable(ctx context.Context, table sheet.Table) error {
	if r.Run == nil {
		return table.Close()
	}
	err := database.InBatches(r.ofKind(ctx), "number", func(c models.Change) []any { return []any{c.Number} }, func(batch []models.Change) error {
		for _, c := range batch {
			if err := table.Row(c.Kind.Label(), c.Name, cell(c.OldPrice), cell(c.Price), cell(c.Percent), c.Currency, c.URL); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := database.StillThere(r.db.WithContext(ctx).Model(&models.Scraper{}).Where("id = ?", r.Run.ScraperID)); err != nil {
		return err
	}
	return table.Close()
}

func cell(amount decimal.NullDecimal) any {
	if !amount.Valid {
		return nil
	}
	return sheet.Number(amount.Decimal.String())
}

// Change is a change as programs get it, over REST, MCP and the webhook.
type Change struct {
	RunID    string            `json:"runId"`
	Kind     models.ChangeKind `json:"kind" enum:"PRICE_DOWN,PRICE_UP,BACK_IN_STOCK,OUT_OF_STOCK,NEW,GONE"`
	URL      string            `json:"url"`
	Name     string            `json:"name"`
	OldPrice *json.Number      `json:"oldPrice" nullable:"true" doc:"Set when the price moved or the product is gone"`
	Price    *json.Number      `json:"price" nullable:"true"`
	Currency string            `json:"currency"`
	Percent  *json.Number      `json:"percent" nullable:"true" doc:"Negative for a fall"`
}

// OnWire converts a change.
func OnWire(c models.Change) Change {
	return Change{c.RunID, c.Kind, c.URL, c.Name, Number(c.OldPrice), Number(c.Price), c.Currency, Number(c.Percent)}
}

// Number keeps an amount exact in JSON.
func Number(amount decimal.NullDecimal) *json.Number {
	if !amount.Valid {
		return nil
	}
	return new(json.Number(amount.Decimal.String()))
}

// Amount writes a price for people, with at least two decimals, or "" if it is unknown.
func Amount(price decimal.NullDecimal, currency string) string {
	if !price.Valid {
		return ""
	}
	text := price.Decimal.String()
	if price.Decimal.Equal(price.Decimal.Round(2)) {
		text = price.Decimal.StringFixed(2)
	}
	if currency == "" {
		return text
	}
	return text + " " + currency
}

// Percent writes a move with its sign, or "" if it is unknown.
func Percent(move decimal.NullDecimal) string {
	switch {
	case !move.Valid:
		return ""
	case move.Decimal.IsPositive():
		return "+" + move.Decimal.String() + "%"
	}
	return move.Decimal.String() + "%"
}
