package linkfile

import (
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"shelfmap/internal/format/sheet"
)

// maxLineBytes keeps the work on one row small. A pasted line of 50,000 addresses fits.
const maxLineBytes = 8 << 20

func (r *reading) text(file File) error {
	text, err := asUTF8(file.Data)
	if err != nil || !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return refusal("This file cannot be decoded: it is not text, or its encoding is not UTF-8. Save it as CSV UTF-8 or .xlsx, or paste the links.")
	}
	rows := splitter{rest: text, separator: r.separator(text, file.Name)}
	links := table{reading: r}
	for number := 1; rows.rest != ""; number++ {
		before := len(rows.rest)
		cells := rows.next()
		if before-len(rows.rest) > maxLineBytes || len(cells) > maxColumns {
			return refusal("Row %d is too long. Put each link on a line of its own.", number)
		}
		if err := links.add(row{number, cells}); err != nil {
			return err
		}
	}
	return links.close()
}

// asUTF8 drops a byte order mark, and copies only UTF-16.
func asUTF8(data string) (string, error) {
	if !strings.HasPrefix(data, "\xFF\xFE") && !strings.HasPrefix(data, "\xFE\xFF") {
		return strings.TrimPrefix(data, "\uFEFF"), nil
	}
	var text strings.Builder
	text.Grow(len(data) / 2)
	_, err := io.Copy(&text, transform.NewReader(strings.NewReader(data), unicode.BOMOverride(transform.Nop)))
	return text.String(), err
}

// splitter cuts text into rows. Unlike encoding/csv it takes a bare CR as a line's end and
// spaces around quotes, and a quote that is never closed does not swallow the rows after it.
type splitter struct {
	rest string
	// separator is empty for plain lines.
	separator string
}

func (s *splitter) next() (cells []cell) {
	for column := 0; len(cells) <= maxColumns; column++ {
		text, quoted := s.quoted()
		if !quoted {
			end := strings.IndexAny(s.rest, s.separator+"\r\n")
			if end < 0 {
				end = len(s.rest)
			}
			text, s.rest = s.rest[:end], s.rest[end:]
		}
		if text = strings.TrimSpace(text); text != "" {
			if s.separator != "" {
				text = sheet.Unguarded(text)
			}
			cells = append(cells, cell{column: column, text: text, loose: s.separator == "" && !quoted})
		}
		if s.separator == "" || !strings.HasPrefix(s.rest, s.separator) {
			break
		}
		s.rest = s.rest[1:]
	}
	s.rest = strings.TrimPrefix(strings.TrimPrefix(s.rest, "\r"), "\n")
	return cells
}

// quoted takes the next cell if it is properly in quotes.
func (s *splitter) quoted() (string, bool) {
	body, opened := strings.CutPrefix(strings.TrimLeft(s.rest, " "), `"`)
	for end := 0; opened; end += 2 {
		next := strings.IndexByte(body[end:], '"')
		if next < 0 {
			break
		}
		if end += next; strings.HasPrefix(body[end:], `""`) {
			continue
		}
		after := strings.TrimLeft(body[end+1:], " ")
		if after != "" && !strings.Contains(s.separator+"\r\n", after[:1]) {
			break
		}
		s.rest = after
		return strings.ReplaceAll(body[:end], `""`, `"`), true
	}
	return "", false
}
