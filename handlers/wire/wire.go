// Package wire holds the JSON that both REST and MCP speak, and converts it to and from what the use cases take and give.
package wire

import (
	"time"
)

// OrNull makes the zero value null.
func OrNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// Time is t as the wire has it: in UTC, to the second.
func Time(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

func optionalTime(t *time.Time) *time.Time {
	if t == nil {
		return nil
	}
	return new(Time(*t))
}
