package linkfile

import (
	"regexp"
	"slices"

	"shelfmap/models"
)

var (
	addressHeading = regexp.MustCompile(`^(?i)(?:(?:product|page|item|web|shop)[ _-]?)?(?:urls?|links?|permalink|address(?:es)?|adresse|lien|enlace|loc|page)$`)
	titleHeading   = regexp.MustCompile(`^(?i)(?:(?:product|page|item|picture)[ _-]?)?(?:title|name|titel|titre|nom|nombre|título|product)$`)
	pictureHeading = regexp.MustCompile(`(?i)image|img|picture|photo|thumbnail|bild`)
)

func isAddressHeading(c cell) bool { return addressHeading.MatchString(c.text) }

// layout is what a table's first rows say about all of them.
type layout struct {
	// headerRow is 0 if there is no header. Rows above it are a title.
	headerRow   int
	width       int
	titleColumn int
	// ignored columns hold addresses of something other than the pages.
	ignored map[int]bool
}

// column counts a sample's addresses in one column.
type column struct {
	number  int
	heading string
	pages   int
}

// rank prefers a column of the shop's pages, then one that is named as such, then the fullest.
func (c column) rank() []int {
	rank := []int{min(c.pages, 1), 0, c.pages}
	if addressHeading.MatchString(c.heading) {
		rank[1] = 1
	}
	return rank
}

func (r *reading) layoutOf(sample []row) layout {
	l := layout{titleColumn: -1, ignored: map[int]bool{}}
	var header row
	if at := r.headerIn(sample); at >= 0 {
		header, sample = sample[at], sample[at+1:]
		l.headerRow, l.width = header.number, header.width()
	}
	columns := r.columnsOf(header, sample)
	best := column{number: -1}
	if len(columns) > 0 {
		best = slices.MaxFunc(columns, func(a, b column) int { return slices.Compare(a.rank(), b.rank()) })
	}
	for _, other := range columns {
		if other.number == best.number || other.heading == "" && (other.pages > 0 || !r.onlyPictures(sample, other.number)) {
			continue
		}
		l.ignored[other.number] = true
		if other.pages > 0 {
			r.note("Links come from the column %q. The addresses under %q were left out.", best.heading, other.heading)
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

// headerIn finds the row that names an address column, or else the row of words right above the first address.
func (r *reading) headerIn(sample []row) int {
	for i, candidate := range sample {
		at := slices.IndexFunc(candidate.cells, r.hasAddress)
		if at < 0 && slices.ContainsFunc(candidate.cells, isAddressHeading) {
			return i
		}
		// A title may mention an address, but has no cell that starts with one.
		if at < 0 || !r.startsAddress(candidate.cells[at].text) && i < 3 && len(candidate.cells) == 1 {
			continue
		}
		if i > 0 && len(sample[i-1].cells) > 1 && sample[i-1].text(candidate.cells[at].column) != "" && !slices.ContainsFunc(sample[i-1].cells, isData) {
			return i - 1
		}
		break
	}
	return -1
}

var dataLike = regexp.MustCompile(`^\d|[/:]\S`)

func isData(c cell) bool { return dataLike.MatchString(c.text) }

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
				count = column{number: c.column, heading: models.Shortened(header.text(c.column), 60)}
			}
			if _, problem := r.checked(found[0]); problem == "" && !isPicture(found[0]) && !pictureHeading.MatchString(count.heading) {
				count.pages++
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
