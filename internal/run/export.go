package run

import (
	"bufio"
	"context"
	"encoding/json"
	"io"

	"shelfmap/internal/sheet"
	"shelfmap/models"
)

// Header names the columns of a downloaded table.
func (r *Results) Header() (labels []string) {
	for _, column := range r.Columns {
		labels = append(labels, column.Label)
	}
	return append(labels, "Read at (UTC)")
}

// WriteTable writes every row, and closes the table.
func (r *Results) WriteTable(ctx context.Context, table sheet.Table) error {
	cells := make([]any, len(r.Columns)+1)
	err := r.Each(ctx, func(rows []models.RunRow) error {
		for _, row := range rows {
			for i, column := range r.Columns {
				cells[i] = column.Value(row)
			}
			cells[len(r.Columns)] = row.ReadAt
			if err := table.Row(cells...); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return table.Close()
}

// WriteJSON writes every row as one array.
func (r *Results) WriteJSON(ctx context.Context, w io.Writer) error {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	encoder, separator := json.NewEncoder(out), ""
	_, _ = out.WriteString("[\n")
	err := r.Each(ctx, func(rows []models.RunRow) error {
		for _, row := range rows {
			_, _ = out.WriteString(separator)
			separator = ","
			if err := encoder.Encode(recordOf(r.Run, r.Columns, row)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	_, _ = out.WriteString("]\n")
	return out.Flush()
}
