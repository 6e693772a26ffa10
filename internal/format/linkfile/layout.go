package linkfile

import (
	"cmp"
	"regexp"
	"slices"

	"shelfmap/models"
)

var (
	productHeading = regexp.MustCompile(`(?i)produ[ck]t|produit|prodotto|item|arti[ck][el]`)
	groupHeading   = regexp.MustCompile(`(?i)[ck]at[eé]gor|collection|brand`)
	titleHeading   = regexp.MustCompile(`^(?i)(?:(?:product|page|item|picture)[ _-]?)?(?:title|name|titel|titre|nom|nombre|título|product)$`)
	pictureHeading = regexp.MustCompile(`(?i)image|img|picture|photo|thumbnail|bild`)
)

// layout is what a table's first rows say about all of them.
type layout struct {
	// headerRow is 0 if there is no header. Rows above it are a title.
	headerRow int
	// width is the header's, or 0 if the header does not tell how many cells a row has.
	width       int
	titleColumn int
	// ignored columns hold addresses of something other than the pages.
	ignored map[int]bool
}

// column counts a sample's addresses in one column.
type column struct {
	number  int
	heading string
	// pages are the shop's, each once: a column of categories repeats itself.
	pages map[string]bool
}

// rank prefers a column of the shop's pages, then the user's choice, then one that is named as such, then the fullest.
func (c column) rank(wanted string) (rank []int) {
	for _, holds := range []bool{
		len(c.pages) > 0, wanted != "" && c.heading == wanted,
		!groupHeading.MatchString(c.heading), addressHeading.MatchString(c.heading), productHeading.MatchString(c.heading),
	} {
		if rank = append(rank, 0); holds {
			rank[len(rank)-1] = 1
		}
	}
	return append(rank, len(c.pages))
}

func (r *reading) layoutOf(sample []row) layout {
	l := layout{titleColumn: -1, ignored: map[int]bool{}}
	var header row
	if at := r.headerIn(sample); at >= 0 {
		header, sample = sample[at], sample[at+1:]
		if l.headerRow = header.number; len(header.cells) > 1 {
			l.width = header.width()
		}
	}
	columns := r.columnsOf(header, sample)
	best := column{number: -1}
	if len(columns) > 0 {
		best = slices.MaxFunc(columns, func(a, b column) int { return slices.Compare(a.rank(r.wantedColumn), b.rank(r.wantedColumn)) })
	}
	for _, other := range columns {
		if other.number == best.number || other.heading == "" && (len(other.pages) > 0 || !r.onlyPictures(sample, other.number)) {
			continue
		}
		l.ignored[other.number] = true
		if len(other.pages) > 0 {
			r.note("Links come from the column %q. The addresses under %q were left out.", best.heading, other.heading)
			r.offerColumns(best.heading, other.heading)
		}
	}
	for _, heading := range header.cells {
		if l.titleColumn < 0 && titleHeading.MatchString(heading.text) {
			l.titleColumn = heading.column
		}
		if len(columns) > 0 && heading.column != best.number && pictureHeading.MatchString(heading.text) {
			l.ignored[heading.column] = true
		}
	}
	return l
}

func (r *reading) offerColumns(read, other string) {
	const maxOffered = 20
	r.Column = cmp.Or(r.Column, read)
	for _, heading := range []string{read, other} {
		if heading != "" && len(r.Columns) < maxOffered && !slices.Contains(r.Columns, heading) {
			r.Columns = append(r.Columns, heading)
		}
	}
}

// columnsOf lists the columns that hold addresses, from the left.
func (r *reading) columnsOf(header row, sample []row) (columns []column) {
	counts := map[int]column{}
	for _, line := range sample {
		for _, c := range line.cells {
			found, _ := r.addresses(c)
			if len(found) == 0 {
				continue
			}
			count, seen := counts[c.column]
			if !seen {
				count = column{number: c.column, heading: models.Storable(models.Shortened(header.text(c.column), 60)), pages: map[string]bool{}}
			}
			if _, problem := r.checked(found[0]); problem == "" && !isPicture(found[0]) && !pictureHeading.MatchString(count.heading) {
				count.pages[found[0]] = true
			}
			counts[c.column] = count
		}
	}
	for _, count := range counts {
		columns = append(columns, count)
	}
	slices.SortFunc(columns, func(a, b column) int { return a.number - b.number })
	return columns
}

func (r *reading) onlyPictures(sample []row, column int) bool {
	return !slices.ContainsFunc(sample, func(line row) bool { return line.text(column) != "" && !isPicture(line.text(column)) })
}
