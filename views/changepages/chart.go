// Package changepages holds the pages of changes, price histories and alerts.
package changepages

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"shelfmap/models"
)

// The chart's own units. The last price runs on through the tail, so that it can be seen.
const (
	chartWidth  = 1000
	chartTail   = 60
	chartHeight = 100
)

// chart is a step line in the newest currency. It breaks where the product was gone, priced in another or read afresh.
type chart struct {
	low, high   decimal.NullDecimal
	currency    string
	first, last models.PricePoint
	line        string
}

// chartOf takes points newest first, and returns nil if none has a price.
func chartOf(points []models.PricePoint) *chart {
	newest := slices.IndexFunc(points, func(p models.PricePoint) bool { return p.Price.Valid })
	if newest < 0 {
		return nil
	}
	c := &chart{low: points[newest].Price, high: points[newest].Price, currency: points[newest].Currency, first: points[len(points)-1], last: points[0]}
	for _, point := range points {
		if c.draws(point) {
			c.low.Decimal, c.high.Decimal = decimal.Min(c.low.Decimal, point.Price.Decimal), decimal.Max(c.high.Decimal, point.Price.Decimal)
		}
	}
	c.line = c.trace(points)
	return c
}

func (c *chart) draws(p models.PricePoint) bool { return p.Price.Valid && p.Currency == c.currency }

func (c *chart) trace(points []models.PricePoint) string {
	var line []byte
	drawing := false
	for _, point := range slices.Backward(points) {
		if drawing {
			line = fmt.Appendf(line, "H%.1f", c.x(point))
		}
		switch {
		case c.draws(point) && drawing && !point.Afresh:
			line = fmt.Appendf(line, "V%.1f", c.y(point))
		case c.draws(point):
			line = fmt.Appendf(line, "M%.1f %.1f", c.x(point), c.y(point))
		}
		drawing = c.draws(point)
	}
	if drawing {
		line = fmt.Appendf(line, "H%d", chartWidth)
	}
	return string(line)
}

func (c *chart) x(p models.PricePoint) float64 {
	span := max(c.last.SeenAt.Sub(c.first.SeenAt), 1)
	return float64(p.SeenAt.Sub(c.first.SeenAt)) / float64(span) * (chartWidth - chartTail)
}

func (c *chart) flat() bool { return c.high.Decimal.Equal(c.low.Decimal) }

func (c *chart) y(p models.PricePoint) float64 {
	if c.flat() {
		return 0
	}
	return c.high.Decimal.Sub(p.Price.Decimal).Div(c.high.Decimal.Sub(c.low.Decimal)).InexactFloat64() * chartHeight
}
