package comparisonpages

import (
	"time"

	"github.com/shopspring/decimal"

	"shelfmap/internal/app/comparison"
	"shelfmap/models"
	"shelfmap/views/ui"
)

type ink struct{ colour, dashes string }

// inks differ in their dashes too, for those who cannot tell the colours apart. The first is the user's own.
var inks = []ink{
	{"text-accent", ""}, {"text-amber-600", ""}, {"text-emerald-600", "8 4"}, {"text-rose-600", "2 4"},
	{"text-sky-600", "12 4 2 4"}, {"text-slate-600", "4 4"}, {"text-fuchsia-600", "16 6"}, {"text-lime-700", "2 2"},
}

// inkOf gives the rivals' inks out again when there are more lines than inks.
func inkOf(line int) ink {
	if line == 0 {
		return inks[0]
	}
	return inks[1+(line-1)%(len(inks)-1)]
}

type line struct {
	label, note string
	steps       []ui.Step
}

func lineOf(label, note string, points []comparison.Point) line {
	l := line{label: label, note: note}
	for _, point := range points {
		l.steps = append(l.steps, ui.Step(point))
	}
	return l
}

type chart struct {
	*ui.StepScale
	lines []line
}

// chartOf returns nil if no line has a value.
func chartOf(lines []line, last time.Time) *chart {
	var steps [][]ui.Step
	for _, l := range lines {
		steps = append(steps, l.steps)
	}
	if scale := ui.ScaleFor(last, steps...); scale != nil {
		return &chart{scale, lines}
	}
	return nil
}

// indexChart puts the user's own prices first, at 100.
func indexChart(indexes []comparison.Index, now time.Time) *chart {
	if len(indexes) == 0 {
		return nil
	}
	lines, first := []line{{label: "You", note: "100"}}, now
	for _, index := range indexes {
		newest := index.Points[len(index.Points)-1]
		l := lineOf(index.Shop.Name, newest.Value.Decimal.StringFixed(1), index.Points)
		// Each day has a value for as long as a price of the rival's counts. Today's may still be on its way.
		if ended := newest.At.AddDate(0, 0, 1); ended.Format(time.DateOnly) < now.AddDate(0, 0, -1).Format(time.DateOnly) {
			l.note, l.steps = "–", append(l.steps, ui.Step{At: ended})
		}
		if lines = append(lines, l); index.Points[0].At.Before(first) {
			first = index.Points[0].At
		}
	}
	lines[0].steps = []ui.Step{{At: first, Value: decimal.NewNullDecimal(decimal.NewFromInt(100))}}
	year, month, day := now.Date()
	return chartOf(lines, time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
}

func sellersChart(detail comparison.Detail) *chart {
	lines := []line{lineOf("You", amount(detail.Price), detail.Own)}
	for i, offer := range detail.Offers {
		lines = append(lines, lineOf(models.Titled(offer.Shop, offer.Seller), amount(offer.Compared), detail.Sellers[i]))
	}
	return chartOf(lines, detail.Now)
}
