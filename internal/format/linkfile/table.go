package linkfile

import (
	"cmp"
	"slices"
	"strings"

	"shelfmap/models"
)

const (
	sampleRows  = 200
	sampleCells = 20_000
	maxColumns  = 16_384
)

// cell is one that is not empty.
type cell struct {
	column int
	text   string
	// label is what a workbook shows in place of the address.
	label string
	// loose is set for a plain line, where no separator or quote marks the address's end.
	loose bool
}

type row struct {
	number int
	cells  []cell
}

func (r row) width() int { return r.cells[len(r.cells)-1].column + 1 }

func (r row) cell(column int) cell {
	if at, found := slices.BinarySearchFunc(r.cells, column, func(c cell, column int) int { return c.column - column }); found {
		return r.cells[at]
	}
	return cell{}
}

func (r row) text(column int) string { return r.cell(column).text }

func (r row) String() string {
	var texts []string
	for _, c := range r.cells[:min(len(r.cells), 8)] {
		texts = append(texts, models.Shortened(c.text, 200))
	}
	return strings.Join(texts, " · ")
}

// table turns the rows of one text or sheet into links. The first rows wait until the layout is known.
type table struct {
	*reading
	sheet string
	// separatorMayCut is set for text whose separator can also be part of an address.
	separatorMayCut bool
	waiting         []row
	waitingCells    int
	layout          *layout
}

func (t *table) add(line row) error {
	if len(line.cells) == 0 {
		return nil
	}
	if t.layout != nil {
		return t.read(line)
	}
	t.waiting, t.waitingCells = append(t.waiting, line), t.waitingCells+len(line.cells)
	if len(t.waiting) < sampleRows && t.waitingCells < sampleCells {
		return nil
	}
	return t.readWaiting()
}

// close passes over a short sheet with no address, such as a cover or notes.
func (t *table) close() error {
	for _, line := range t.waiting {
		if slices.ContainsFunc(line.cells, t.hasAddress) || slices.ContainsFunc(line.cells, isPath) {
			return t.readWaiting()
		}
	}
	if t.sheet != "" && len(t.waiting) > 0 {
		t.note("The sheet %q has no web address, and was left out.", t.sheet)
	}
	return nil
}

func (t *table) readWaiting() error {
	t.layout = new(t.layoutOf(t.waiting))
	for _, line := range t.waiting {
		if line.number > t.layout.headerRow {
			if err := t.read(line); err != nil {
				return err
			}
		}
	}
	t.waiting = nil
	return nil
}

func (t *table) read(line row) error {
	links := t.linksIn(line)
	t.found = t.found || len(links) > 0
	if len(links) == 0 {
		links = []Link{{URL: line.String(), Problem: "There is no page address on this row."}}
		if slices.ContainsFunc(line.cells, isPath) {
			links[0].Problem = "This is only part of an address. Start it with " + t.shop + "."
		}
	}
	hasPage := slices.ContainsFunc(links, func(link Link) bool { return !isPicture(link.URL) })
	for _, link := range links {
		if hasPage && isPicture(link.URL) {
			continue
		}
		link.Sheet, link.Row = t.sheet, line.number
		if err := t.emit(link); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) linksIn(line row) (links []Link) {
	title := line.cell(t.layout.titleColumn)
	for _, c := range line.cells {
		if t.layout.ignored[c.column] {
			continue
		}
		found, cutShort := t.addresses(c)
		if cutShort {
			t.note("Words after an address and a space were left out. If a space is part of an address, put that address in quotes.")
		}
		for _, addr := range found {
			link := Link{Title: cmp.Or(title.label, title.text, c.label)}
			if title.column == c.column && title.text != "" {
				link.Title = c.label
			}
			if link.URL, link.Problem = t.checked(addr); link.Problem == "" && t.mayBeCut(line, c) {
				link.Problem = "This row has more cells than the header, so the address may be cut short. Put it in quotes."
			}
			links = append(links, link)
		}
	}
	return links
}

// mayBeCut reports whether a separator inside an address seems to have split it.
func (t *table) mayBeCut(line row, c cell) bool {
	if !t.separatorMayCut || t.layout.width == 0 || line.width() <= t.layout.width {
		return false
	}
	next := line.cell(c.column + 1)
	return next.text != "" && !strings.Contains(next.text, " ") && !t.hasAddress(next)
}
