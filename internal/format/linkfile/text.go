package linkfile

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"shelfmap/internal/format/sheet"
)

// maxLineBytes keeps the work on one row small. A pasted line of 50,000 addresses fits.
const maxLineBytes = 8 << 20

func (r *reading) text(file File) error {
	text, encoding, err := decoded(file.Data)
	if err != nil || strings.Contains(text, "\x00") {
		return refusal("This file cannot be decoded: it is not text. Save it as CSV UTF-8 or .xlsx, or paste the links.")
	}
	if encoding == "windows-1252" && text != file.Data {
		r.note("The file was read as Western European text. If letters look wrong below, save it as CSV UTF-8.")
	}
	rows := splitter{rest: text, separator: r.separator(text, file.Name)}
	links := table{reading: r, separatorMayCut: rows.separator != "\t"}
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

// decoded shows the library the text from its first letter that is not ASCII, since it judges by 1 KiB,
// and ends the sample with a line break, since it passes over a last letter.
func decoded(data string) (text, encodingName string, err error) {
	sample := strings.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf })
	encoding, name, _ := charset.DetermineEncoding([]byte(sample[:min(len(sample), 1024)]+"\n"), "")
	text, err = encoding.NewDecoder().String(data)
	return strings.TrimPrefix(text, "\uFEFF"), name, err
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
