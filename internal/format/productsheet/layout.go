package productsheet

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"shelfmap/internal/format/grid"
)

// layout is what a table's first rows say about all of them. Columns count from 0.
type layout struct {
	// header has no number if there is none. Rows above it are a title.
	header  grid.Row
	columns map[Field]int
	// options hold a variant's values in a platform's export.
	options []int
}

func layoutOf(sample []grid.Row, chosen Choices) (l layout) {
	const deepestHeader = 30
	for i, line := range sample {
		columns := headed(line)
		if chosen.HeaderRow != nil && line.Number == *chosen.HeaderRow || chosen.HeaderRow == nil && i < deepestHeader && known(columns) > max(1, known(l.columns)) {
			l.header, l.columns = line, columns
		}
	}
	if l.header.Number == 0 && chosen.HeaderRow == nil {
		l.header = unknownHeader(sample)
	}
	if known(l.columns) < 2 {
		l.columns = fromValues(slices.DeleteFunc(slices.Clone(sample), func(line grid.Row) bool { return line.Number <= l.header.Number || len(line.Cells) < 2 }))
		maps.DeleteFunc(l.columns, func(_ Field, column int) bool { return len(meaningsOf(l.header.Text(column))) > 0 })
		maps.Copy(l.columns, headed(l.header))
	}
	for _, c := range l.header.Cells {
		if optionHeading.MatchString(folded(c.Text)) {
			l.options = append(l.options, c.Column)
		}
	}
	// A variant's name and stand-in SKU must not change when its columns are moved.
	slices.SortStableFunc(l.options, func(a, b int) int {
		first, second := folded(l.header.Text(a)), folded(l.header.Text(b))
		return cmp.Or(len(first)-len(second), cmp.Compare(first, second))
	})
	if l.has(rowID) && l.has(SKU) && l.columns[SKU] == l.columns[rowID] && l.has(handle) {
		delete(l.columns, SKU) // Shopify's id is the product's, which its variants share
	}
	if l.has(SalePrice) && !l.has(Price) {
		l.columns[Price] = l.columns[SalePrice]
		delete(l.columns, SalePrice)
	}
	for field, number := range chosen.Columns {
		if l.columns[field] = number - 1; number == 0 {
			delete(l.columns, field)
		}
	}
	return l
}

func (l layout) has(field Field) bool {
	_, has := l.columns[field]
	return has
}

func known(columns map[Field]int) (count int) {
	for field := range columns {
		if slices.Contains(Fields, field) {
			count++
		}
	}
	return count
}

// headed gives each field the column with its likeliest heading.
func headed(header grid.Row) map[Field]int {
	columns, ranks := map[Field]int{}, map[Field]int{}
	for _, c := range header.Cells {
		for _, m := range meaningsOf(c.Text) {
			if best, seen := ranks[m.field]; !seen || m.rank < best {
				columns[m.field], ranks[m.field] = c.Column, m.rank
			}
		}
	}
	return columns
}

func hasDigit(c grid.Cell) bool { return strings.ContainsAny(c.Text, "0123456789") }

// unknownHeader is a full row of words, just above the first with a number.
func unknownHeader(sample []grid.Row) grid.Row {
	first := slices.IndexFunc(sample, func(line grid.Row) bool { return len(line.Cells) > 1 && slices.ContainsFunc(line.Cells, hasDigit) })
	if first > 0 && len(sample[first-1].Cells) >= len(sample[first].Cells) {
		return sample[first-1]
	}
	return grid.Row{}
}

// fromValues guesses no cost and no brand, since nothing in their values tells them from a price or a category.
func fromValues(rows []grid.Row) map[Field]int {
	values := map[int][]string{}
	for _, line := range rows {
		for _, c := range line.Cells {
			values[c.Column] = append(values[c.Column], c.Text)
		}
	}
	columns := map[Field]int{}
	take := func(field Field, fits func(string) bool) {
		if _, taken := columns[field]; taken {
			return
		}
		for _, column := range slices.Sorted(maps.Keys(values)) {
			if fitting := slices.DeleteFunc(slices.Clone(values[column]), func(text string) bool { return !fits(text) }); 2*len(fitting) > len(values[column]) {
				columns[field] = column
				delete(values, column)
				return
			}
		}
	}
	isAmount := func(text string) bool { return amountIn(grid.Cell{Text: text}).digits != "" }
	take(GTIN, func(text string) bool {
		gtin, _ := ReadGTIN(text)
		return len(gtin) > 8 && !strings.ContainsAny(text, ".,") || scientific.MatchString(text)
	})
	take(URL, IsAddress)
	take(Price, func(text string) bool {
		return isAmount(text) && strings.Trim(text, "0123456789") != "" && !strings.ContainsAny(text[:1], "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	})
	take(Name, func(text string) bool { return strings.Contains(text, " ") && !isAmount(text) })
	take(SKU, func(text string) bool { return !strings.Contains(text, " ") && strings.ContainsAny(text, "0123456789") })
	take(Name, func(text string) bool { return !isAmount(text) })
	take(Price, isAmount)
	return columns
}
