package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"
)

// maxCellLength is in UTF-16 units, as Excel counts.
const maxCellLength = 32_767

// style is a place among the cellXfs of the styles part.
type style byte

const (
	styleGeneral style = '0' + iota
	styleHeader
	styleTime
	styleCode
)

var (
	decimal     = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	escapeStart = regexp.MustCompile(`^_x[0-9A-Fa-f]{4}`)
)

// DayZero is the day from which a workbook counts its dates.
var DayZero = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)

func appendRow(xml []byte, row int, cells []any, textStyle style) ([]byte, error) {
	number := strconv.Itoa(row)
	xml = append(append(append(xml, `<row r="`...), number...), `">`...)
	for column, cell := range cells {
		text, err := cellText(cell)
		if err != nil {
			return nil, err
		}
		if text != "" {
			xml = append(appendColumnName(append(xml, `<c r="`...), column), number...)
			xml = appendValue(append(xml, `" s="`...), cell, text, textStyle)
		}
	}
	return append(xml, "</row>"...), nil
}

func appendColumnName(xml []byte, column int) []byte {
	if column >= 26 {
		xml = appendColumnName(xml, column/26-1)
	}
	return append(xml, byte('A'+column%26))
}

// appendValue goes on from inside the cell's style attribute. What Excel cannot count with stays text.
func appendValue(xml []byte, cell any, text string, textStyle style) []byte {
	switch value := cell.(type) {
	case Number:
		if decimal.MatchString(text) {
			return fmt.Appendf(xml, `%c"><v>%s</v></c>`, styleGeneral, text)
		}
	case time.Time:
		if year := value.UTC().Year(); year > 1900 && year <= 9999 {
			days := float64(value.Unix()-DayZero.Unix()) / (24 * 60 * 60)
			return fmt.Appendf(xml, `%c"><v>%.10f</v></c>`, styleTime, days)
		}
	case Code:
		textStyle = styleCode
	}
	xml = append(append(xml, byte(textStyle)), `" t="inlineStr"><is><t xml:space="preserve">`...)
	return append(appendText(xml, text), "</t></is></c>"...)
}

// appendText writes what XML forbids as _xHHHH_, and guards text that would be read as such an escape.
func appendText(xml []byte, text string) []byte {
	length := 0
	for i, r := range text {
		if length += utf16.RuneLen(r); length > maxCellLength {
			break
		}
		switch {
		case r == '&', r == '<', r == '>', r == '\r':
			xml = fmt.Appendf(xml, "&#%d;", r)
		case r < ' ' && r != '\t' && r != '\n', r == 0xFFFE, r == 0xFFFF, r == '_' && escapeStart.MatchString(text[i:]):
			xml = fmt.Appendf(xml, "_x%04X_", r)
		default:
			xml = utf8.AppendRune(xml, r)
		}
	}
	return xml
}
