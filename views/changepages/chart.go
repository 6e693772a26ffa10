// Package changepages holds the pages of changes, price histories and alerts.
package changepages

import (
	"slices"

	"github.com/shopspring/decimal"

	"shelfmap/internal/app/changes"
	"shelfmap/models"
	"shelfmap/views/ui"
)

// chart is a step line in the newest currency. It breaks where the product was gone, priced in another or read afresh.
type chart struct {
	*ui.StepScale
	currency string
	steps    []ui.Step
}

// chartOf takes points newest first, and returns nil if none has a price.
func chartOf(points []models.PricePoint) *chart {
	newest := slices.IndexFunc(points, func(p models.PricePoint) bool { return p.Price.Valid })
	if newest < 0 {
		return nil
	}
	c := &chart{currency: points[newest].Currency}
	for _, point := range slices.Backward(points) {
		if point.Afresh || point.Currency != c.currency {
			c.steps = append(c.steps, ui.Step{At: point.SeenAt})
		}
		if point.Currency == c.currency {
			c.steps = append(c.steps, ui.Step{At: point.SeenAt, Value: point.Price})
		}
	}
	c.StepScale = ui.ScaleFor(points[0].SeenAt, c.steps)
	return c
}

func (c *chart) amount(value decimal.Decimal) string {
	return changes.Amount(decimal.NewNullDecimal(value), c.currency)
}
