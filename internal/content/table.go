package content

import (
	"slices"
	"strconv"

	"golang.org/x/net/html"
)

// addTable returns the empty cells that a table gains. Markdown has no spans, and every row is as long as the longest.
func (e *estimate) addTable(table *html.Node) (empty int) {
	var g grid
	for row := range table.Descendants() {
		if row.Type == html.ElementNode && row.Data == "tr" {
			g.addRow(row)
		}
	}
	e.columns = max(e.columns, g.columns)
	empty = max(g.height*g.columns-g.cells, g.spanned)
	e.emptyCells += empty
	return empty
}

// grid measures a table without laying it out.
type grid struct {
	rows, height, columns int
	cells, spanned        int
	// The cells from rows above that reach into the next row.
	hanging []hangingCell
}

type hangingCell struct{ column, width, lastRow int }

func (g *grid) addRow(row *html.Node) {
	// The table will be refused, and measuring on could itself be slow.
	if g.columns > maxColumns || g.spanned > maxEmptyCells {
		return
	}
	g.rows++
	g.height = max(g.height, g.rows)
	g.hanging = slices.DeleteFunc(g.hanging, func(c hangingCell) bool { return c.lastRow < g.rows })
	width, furthest, column := 0, 0, 0
	for _, c := range g.hanging {
		width, furthest = width+c.width, max(furthest, c.column)
	}
	for cell := range row.Descendants() {
		if cell.Type != html.ElementNode || cell.Data != "td" && cell.Data != "th" {
			continue
		}
		across, down := span(cell, "colspan", maxColumns), span(cell, "rowspan", maxEmptyCells)
		if down > 1 {
			g.hanging = append(g.hanging, hangingCell{column, across, g.rows + down - 1})
			g.height = max(g.height, g.rows+down-1)
		}
		width, column = width+across, column+1
		g.cells, g.spanned = g.cells+1, g.spanned+across*down-1
	}
	// A short row is padded up to a cell that hangs into it.
	g.columns = max(g.columns, width+max(furthest-column, 0))
}

// span is cut off just past limit, so that sums cannot overflow.
func span(cell *html.Node, name string, limit int) int {
	n, err := strconv.Atoi(attribute(cell, name))
	if err != nil {
		return 1
	}
	return min(max(n, 1), limit+2)
}

// renameForeignCells is for MathML, where rows and cells can hold each other. The converter would write each once for every one around it.
func renameForeignCells(root *html.Node) {
	for n := range root.Descendants() {
		if n.Namespace != "" && (n.Data == "tr" || n.Data == "td" || n.Data == "th") {
			n.Data = "span"
		}
	}
}
