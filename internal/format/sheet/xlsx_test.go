package sheet

import (
	"bytes"
	"io"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func readBack(t *testing.T, rowLimit int, rows ...[]any) *excelize.File {
	t.Helper()
	var out bytes.Buffer
	table, err := NewXLSX(&out, "Name", "Price")
	require.NoError(t, err)
	table.rowLimit = rowLimit
	for _, row := range rows {
		require.NoError(t, table.Row(row...))
	}
	require.NoError(t, table.Close())
	book, err := excelize.OpenReader(&out)
	require.NoError(t, err)
	return book
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCellsKeepTheirKind(t *testing.T) {
	noon := time.Date(2026, 3, 1, 14, 0, 5, 0, time.FixedZone("", 2*60*60))
	book := readBack(t, maxSheetRows, []any{"=1+1", Number("-1299.95"), nil, Code("0012345678905"), noon, Number("<1"), strings.Repeat("w", 99)})
	require.Equal(t, []string{"=1+1", "-1299.95", "", "0012345678905", "2026-03-01 12:00:05", "<1"}, must(book.GetRows("Sheet1"))[1][:6])
	text, number := excelize.CellTypeInlineString, excelize.CellTypeUnset
	for cell, kind := range map[string]excelize.CellType{"A2": text, "B2": number, "D2": text, "E2": number, "F2": text} {
		require.Equal(t, kind, must(book.GetCellType("Sheet1", cell)), cell)
	}
	require.Empty(t, must(book.GetCellFormula("Sheet1", "A2")))
	require.True(t, must(book.GetStyle(must(book.GetCellStyle("Sheet1", "B1")))).Font.Bold)
	require.True(t, must(book.GetPanes("Sheet1")).Freeze)
	for column, width := range map[string]float64{"A": minWidth, "E": 22, "G": maxWidth} {
		require.Equal(t, width, must(book.GetColWidth("Sheet1", column)), column)
	}
}

func TestAnyTextComesBack(t *testing.T) {
	texts := []string{" <a> & ]]> ", "a\x00b\x1b\uFFFF", "_x0041_", "_x0041\x01", "a\r\nb\tc", "é円😀"}
	row := make([]any, 30)
	for i, text := range texts {
		row[i] = text
	}
	row[27], row[28], row[29] = "a\xffb", strings.Repeat("😀", 20_000), strings.Repeat("&", 40_000)
	cells := must(readBack(t, maxSheetRows, row).GetRows("Sheet1"))[1]
	require.Equal(t, texts, cells[:len(texts)])
	require.Equal(t, []string{"a\uFFFDb", strings.Repeat("😀", 16_383), strings.Repeat("&", 32_767)}, cells[27:])
}

func TestAFullSheetIsFollowedByAnother(t *testing.T) {
	for count, sheets := range map[int]int{0: 1, 70: 1, 71: 2, 210: 3} {
		var rows [][]any
		for i := range count {
			rows = append(rows, []any{strconv.Itoa(i)})
		}
		book := readBack(t, 71, rows...)
		require.Len(t, book.GetSheetList(), sheets)
		var read [][]any
		for _, name := range book.GetSheetList() {
			all := must(book.GetRows(name))
			require.Equal(t, []string{"Name", "Price"}, all[0])
			for _, cells := range all[1:] {
				read = append(read, []any{cells[0]})
			}
		}
		require.Equal(t, rows, read)
	}
}

func BenchmarkXLSXMillionRows(b *testing.B) {
	for b.Loop() {
		table := must(NewXLSX(io.Discard, "Address", "Price", "Read"))
		for i := range 1_100_000 {
			require.NoError(b, table.Row("https://shop.example/p/"+strconv.Itoa(i), Number("19.90"), time.Now()))
		}
		require.NoError(b, table.Close())
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapSys>>20), "heap-MiB")
}
