package ui

import (
	"fmt"
	"time"

	"github.com/shopspring/decimal"
)

// A chart's own units. The last values run on through the tail, so that they can be seen.
const chartWidth, chartTail, chartHeight = 1000, 50, 100

// Step is a value from one moment until the next step. A line breaks where its value is unknown.
type Step struct {
	At    time.Time
	Value decimal.NullDecimal
}

// StepScale places lines of steps, oldest first, in an SVG drawing.
type StepScale struct {
	Low, High   decimal.Decimal
	First, Last time.Time
}

// ScaleFor fits the lines from their first value until last. It returns nil if none has a value.
func ScaleFor(last time.Time, lines ...[]Step) (scale *StepScale) {
	for _, line := range lines {
		for _, step := range line {
			if !step.Value.Valid {
				continue
			}
			value := step.Value.Decimal
			if scale == nil {
				scale = &StepScale{Low: value, High: value, First: step.At, Last: last}
			}
			scale.Low, scale.High = decimal.Min(scale.Low, value), decimal.Max(scale.High, value)
			if step.At.Before(scale.First) {
				scale.First = step.At
			}
		}
	}
	return scale
}

// ViewBox is for the svg element.
func (s *StepScale) ViewBox() string { return fmt.Sprint("0 0 ", chartWidth, " ", chartHeight) }

// Path is a line as a path's data.
func (s *StepScale) Path(line []Step) string {
	var path []byte
	drawing := false
	for _, step := range line {
		x := float64(max(step.At.Sub(s.First), 0)) / float64(max(s.Last.Sub(s.First), 1)) * (chartWidth - chartTail)
		if drawing {
			path = fmt.Appendf(path, "H%.1f", x)
		}
		if step.Value.Valid && drawing {
			path = fmt.Appendf(path, "V%.1f", s.y(step))
		} else if step.Value.Valid {
			path = fmt.Appendf(path, "M%.1f %.1f", x, s.y(step))
		}
		drawing = step.Value.Valid
	}
	if drawing {
		path = fmt.Appendf(path, "H%d", chartWidth)
	}
	return string(path)
}

func (s *StepScale) y(step Step) float64 {
	if s.High.Equal(s.Low) {
		return chartHeight / 2
	}
	return s.High.Sub(step.Value.Decimal).Div(s.High.Sub(s.Low)).InexactFloat64() * chartHeight
}
