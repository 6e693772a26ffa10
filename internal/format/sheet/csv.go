package sheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

// CSV writes rows of separated text.
type CSV struct {
	out         *csv.Writer
	decimalMark string
	// otherSeparator is where an Excel with other regional settings would split the row.
	otherSeparator rune
	record         []string
}

// NewCSV writes the header of a table with commas and decimal points.
func NewCSV(w io.Writer, header ...string) (*CSV, error) {
	table := &CSV{out: csv.NewWriter(w), decimalMark: ".", otherSeparator: ';'}
	return table, table.begin(w, header)
}

// NewSemicolonCSV uses semicolons and decimal commas, for Excel in most of Europe, which reads 1.5 as a date.
func NewSemicolonCSV(w io.Writer, header ...string) (*CSV, error) {
	table := &CSV{out: csv.NewWriter(w), decimalMark: ",", otherSeparator: ','}
	table.out.Comma = ';'
	return table, table.begin(w, header)
}

// begin writes the byte order mark that Excel needs to read UTF-8, then the header.
func (t *CSV) begin(w io.Writer, header []string) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	t.out.UseCRLF = true
	return t.Row(headerCells(header)...)
}

// Row writes one row.
func (t *CSV) Row(cells ...any) error {
	t.record = t.record[:0]
	for _, cell := range cells {
		text, err := cellText(cell)
		if err != nil {
			return err
		}
		if _, isNumber := cell.(Number); isNumber {
			text = strings.Replace(text, ".", t.decimalMark, 1)
		} else {
			text = t.inert(text)
		}
		t.record = append(t.record, text)
	}
	return t.out.Write(t.record)
}

// Close flushes the rows.
func (t *CSV) Close() error {
	t.out.Flush()
	return t.out.Error()
}

// inert keeps text from being run as a formula. An Excel that expects the other separator
// starts a cell after each of those and each line break too, so those places count as starts.
func (t *CSV) inert(text string) string {
	if !strings.ContainsAny(text, "=+-@") {
		return text
	}
	var safe strings.Builder
	atStart := true
	for _, r := range text {
		if atStart && strings.ContainsRune("=+-@", r) {
			safe.WriteByte('\'')
		}
		safe.WriteRune(r)
		atStart = r == t.otherSeparator || strings.ContainsRune("\t\r\n", r) || atStart && (r == ' ' || r == '"')
	}
	return safe.String()
}

var formulaGuard = regexp.MustCompile(`((?:^|[,;\t\r\n])[ "]*)'([=+@-])`)

// Unguarded takes out the apostrophes that kept a CSV cell from being a formula.
func Unguarded(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return formulaGuard.ReplaceAllString(text, "$1$2")
}
