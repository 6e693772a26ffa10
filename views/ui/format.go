package ui

import (
	"fmt"
	"strings"
	"time"

	"shelfmap/models"
)

// Integer is any whole-number type.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Count writes n with thousands separators.
func Count[N Integer](n N) string {
	text := fmt.Sprintf("%d", n)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Euros writes an amount with thousands separators: "€10,000.00".
func Euros(amount models.Money) string { return amount.Grouped() }

// Plural writes n with the matching noun: "1 link", "1,200 links".
func Plural[N Integer](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Count(n) + " " + many
}

// Bytes writes a size in decimal units: "512 B", "1.5 MB".
func Bytes[N Integer](n N) string {
	size, units := float64(n), []string{"B", "KB", "MB", "GB", "TB"}
	for size >= 999.95 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return oneDecimal(size) + " " + units[0]
}

// Duration writes d in at most two units: "250 ms", "1.5 s", "2 min 5 s", "3 h".
func Duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return oneDecimal(d.Truncate(time.Second/10).Seconds()) + " s"
	case d < time.Hour:
		return Count(d/time.Minute) + " min" + remainder(d%time.Minute/time.Second, "s")
	case d < day:
		return Count(d/time.Hour) + " h" + remainder(d%time.Hour/time.Minute, "min")
	default:
		return Plural(d/day, "day", "days") + remainder(d%day/time.Hour, "h")
	}
}

func remainder[N Integer](n N, unit string) string {
	if n == 0 {
		return ""
	}
	return " " + Count(n) + " " + unit
}

func oneDecimal(x float64) string {
	return strings.TrimSuffix(fmt.Sprintf("%.1f", x), ".0")
}
