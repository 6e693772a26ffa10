package run

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"slices"

	"shelfmap/internal/format/sheet"
	"shelfmap/models"
)

// tableColumns adds the time of reading, ahead of the trailing columns.
func (r *Results) tableColumns() []Column {
	place := slices.IndexFunc(r.Columns, func(c Column) bool { return c.trailing })
	if place < 0 {
		place = len(r.Columns)
	}
	readAt := Column{Label: readAtLabel, Value: func(row models.RunRow) any { return row.ReadAt }}
	return slices.Insert(slices.Clone(r.Columns), place, readAt)
}

// Header names the columns of a downloaded table.
func (r *Results) Header() (labels []string) {
	for _, column := range r.tableColumns() {
		labels = append(labels, column.Label)
	}
	return labels
}

// WriteTable writes every row, and closes the table.
func (r *Results) WriteTable(ctx context.Context, table sheet.Table) error {
	columns := r.tableColumns()
	cells := make([]any, len(columns))
	err := r.Each(ctx, func(rows []models.RunRow) error {
		for _, row := range rows {
			for i, column := range columns {
				cells[i] = column.Value(row)
			}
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
