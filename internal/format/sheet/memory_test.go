package sheet

import (
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

const benchmarkRows = 100_000

func benchmarkRow(n int) []any {
	return []any{
		fmt.Sprintf("https://shop.example/product/oak-table-%d", n), fmt.Sprint("Oak table ", n), "129.90", "EUR", "InStock",
		fmt.Sprint("SKU-", n), "Moss", fmt.Sprintf("https://shop.example/pictures/%d.jpg", n),
	}
}

// heapWatch notes the most memory that is held while rows are written.
type heapWatch struct{ most uint64 }

func (h *heapWatch) look(row int) {
	if row%5000 == 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		h.most = max(h.most, stats.HeapAlloc)
	}
}

// BenchmarkWorkbook weighs XLSX against excelize's stream writer at its best, with the archive going straight out.
func BenchmarkWorkbook(b *testing.B) {
	b.Run("XLSX", func(b *testing.B) {
		var heap heapWatch
		for b.Loop() {
			table, err := NewXLSX(io.Discard, "Address")
			require.NoError(b, err)
			for n := range benchmarkRows {
				require.NoError(b, table.Row(benchmarkRow(n)...))
				heap.look(n)
			}
			require.NoError(b, table.Close())
		}
		b.ReportMetric(float64(heap.most>>20), "MiB-held")
	})
	b.Run("excelize", func(b *testing.B) {
		var heap heapWatch
		for b.Loop() {
			book := excelize.NewFile()
			book.SetZipWriter(func(io.Writer) excelize.ZipWriter { return NewArchive(io.Discard) })
			stream, err := book.NewStreamWriter("Sheet1")
			require.NoError(b, err)
			for n := range benchmarkRows {
				require.NoError(b, stream.SetRow(fmt.Sprint("A", n+1), benchmarkRow(n)))
				heap.look(n)
			}
			require.NoError(b, stream.Flush())
			require.NoError(b, book.Write(io.Discard))
			require.NoError(b, book.Close())
		}
		b.ReportMetric(float64(heap.most>>20), "MiB-held")
	})
}
