// Package sheet writes tables that spreadsheet programs open as they were meant.
package sheet

import (
	"encoding/csv"
	"io"
	"strings"
)

// Number is an exact decimal that Shelfmap computed or checked, written with a point. Every other cell is text.
type Number string

// CSV writes comma-separated rows.
type CSV struct {
	out    *csv.Writer
	record []string
}

// NewCSV writes the header. Excel needs the byte order mark to read UTF-8.
func NewCSV(w io.Writer, header ...string) (*CSV, error) {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return nil, err
	}
	table := &CSV{out: csv.NewWriter(w)}
	table.out.UseCRLF = true
	cells := make([]any, len(header))
	for i, name := range header {
		cells[i] = name
	}
	return table, table.Row(cells...)
}

// Row writes cells that are strings or Numbers; nil is an empty cell.
func (t *CSV) Row(cells ...any) error {
	t.record = t.record[:0]
	for _, cell := range cells {
		text, _ := cell.(string)
		text = inert(text)
		if number, ok := cell.(Number); ok {
			text = string(number)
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

// inert keeps text from being run as a formula. Where the list separator is a semicolon,
// Excel starts a cell after each semicolon and line break too, so those places count as starts.
func inert(text string) string {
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
		atStart = strings.ContainsRune(";\t\r\n", r) || atStart && (r == ' ' || r == '"')
	}
	return safe.String()
}
