// Package sheet writes tables that spreadsheet programs open as they were meant.
package sheet

import (
	"fmt"
	"time"
)

// Table takes rows, and is whole only once closed.
type Table interface {
	// Row writes cells that are strings, Numbers, Codes or times. Nil and the zero time are empty cells.
	Row(cells ...any) error
	Close() error
}

// Number is an exact decimal that Shelfmap computed or checked, written with a point.
type Number string

// Code is a GTIN, an SKU or other digits that are a name, not an amount.
type Code string

// cellText is a cell as people read it. Times are in UTC.
func cellText(cell any) (string, error) {
	switch value := cell.(type) {
	case nil:
		return "", nil
	case string:
		return value, nil
	case Number:
		return string(value), nil
	case Code:
		return string(value), nil
	case time.Time:
		if value.IsZero() {
			return "", nil
		}
		return value.UTC().Format(time.DateTime), nil
	}
	return "", fmt.Errorf("a cell cannot hold a %T", cell)
}

func headerCells(header []string) []any {
	cells := make([]any, len(header))
	for i, name := range header {
		cells[i] = name
	}
	return cells
}
