package sheet

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
)

const (
	maxSheetRows = 1 << 20
	// A sheet states its column widths before its rows, so this many wait to be measured.
	measuredRows       = 100
	minWidth, maxWidth = 10, 60
)

// XLSX streams a workbook. It writes the XML itself because excelize's stream writer holds ten times the memory for each download
// (BenchmarkWorkbook): with it, the pages suite of make bench peaks at 132 MiB in place of 74, and misses its bound.
// That writer also puts the rows in a temporary file, and sends nothing until the last.
type XLSX struct {
	archive *zip.Writer
	out     *bufio.Writer
	header  []any
	waiting [][]any
	widths  []int
	// rowLimit is how many rows a sheet takes, its header among them.
	rowLimit     int
	sheets, rows int
	line         []byte
}

// NewXLSX starts a workbook. A full sheet is followed by another with the same header.
func NewXLSX(w io.Writer, header ...string) (*XLSX, error) {
	table := &XLSX{archive: NewArchive(w), header: headerCells(header), rowLimit: maxSheetRows}
	return table, table.measure(table.header)
}

// NewArchive starts a ZIP file that favours speed over size, since someone is waiting for the download.
func NewArchive(w io.Writer) *zip.Writer {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 3) })
	return archive
}

// Row writes one row.
func (t *XLSX) Row(cells ...any) error {
	if t.sheets > 0 {
		return t.write(cells, styleGeneral)
	}
	t.waiting = append(t.waiting, slices.Clone(cells))
	if err := t.measure(cells); err != nil || len(t.waiting) < measuredRows {
		return err
	}
	return t.writeWaiting()
}

// Close finishes the workbook. It leaves the writer open.
func (t *XLSX) Close() error {
	if t.sheets == 0 {
		if err := t.writeWaiting(); err != nil {
			return err
		}
	}
	if err := t.endSheet(); err != nil {
		return err
	}
	if err := writeParts(t.archive, t.sheets); err != nil {
		return err
	}
	return t.archive.Close()
}

func (t *XLSX) measure(cells []any) error {
	for i, cell := range cells {
		text, err := cellText(cell)
		if err != nil {
			return err
		}
		if i == len(t.widths) {
			t.widths = append(t.widths, minWidth)
		}
		t.widths[i] = min(max(t.widths[i], utf8.RuneCountInString(text)+3), maxWidth)
	}
	return nil
}

func (t *XLSX) writeWaiting() error {
	if err := t.beginSheet(); err != nil {
		return err
	}
	for _, cells := range t.waiting {
		if err := t.write(cells, styleGeneral); err != nil {
			return err
		}
	}
	t.waiting = nil
	return nil
}

func (t *XLSX) beginSheet() error {
	t.sheets++
	part, err := t.archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", t.sheets))
	if err != nil {
		return err
	}
	t.out, t.rows = bufio.NewWriterSize(part, 64<<10), 0
	if _, err := t.out.WriteString(sheetStart(t.widths)); err != nil {
		return err
	}
	return t.write(t.header, styleHeader)
}

func (t *XLSX) endSheet() error {
	if _, err := t.out.WriteString("</sheetData></worksheet>"); err != nil {
		return err
	}
	return t.out.Flush()
}

func (t *XLSX) write(cells []any, textStyle style) (err error) {
	if t.rows == t.rowLimit {
		if err := t.endSheet(); err != nil {
			return err
		}
		if err := t.beginSheet(); err != nil {
			return err
		}
	}
	t.rows++
	if t.line, err = appendRow(t.line[:0], t.rows, cells, textStyle); err != nil {
		return err
	}
	_, err = t.out.Write(t.line)
	return err
}
