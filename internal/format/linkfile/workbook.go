package linkfile

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"

	"shelfmap/models"
)

// workbook reads every sheet that the user can see.
func (r *reading) workbook(data string) error {
	book, err := openArchive(data)
	if err != nil {
		return err
	}
	main, err := book.relatedPart("", "officeDocument")
	if err != nil {
		return err
	}
	sheets, err := book.sheets(main)
	if err != nil {
		return err
	}
	shared, err := book.sharedStrings(main)
	if err != nil {
		return err
	}
	for _, sheet := range sheets {
		if sheet.hidden {
			r.note("The sheet %q is hidden, and was left out.", sheet.name)
			continue
		}
		links := &table{reading: r}
		if len(sheets) > 1 {
			links.sheet = sheet.name
		}
		if err := book.readSheet(sheet.part, shared, links); err != nil {
			return err
		}
	}
	return nil
}

type sheetPart struct {
	name, part string
	hidden     bool
}

func (a *archive) sheets(main string) (sheets []sheetPart, err error) {
	parts, err := a.related(main, "worksheet")
	if err != nil {
		return nil, err
	}
	err = a.elements(main, "sheet", func(tag xml.StartElement) {
		if part, isGrid := parts[attribute(tag, "id")]; isGrid {
			state := attribute(tag, "state")
			sheets = append(sheets, sheetPart{models.Shortened(attribute(tag, "name"), 40), part, state == "hidden" || state == "veryHidden"})
		}
	})
	if err == nil && len(sheets) == 0 {
		err = errDamaged
	}
	return sheets, err
}

func (a *archive) sharedStrings(main string) (shared []string, err error) {
	part, err := a.relatedPart(main, "sharedStrings")
	if part == "" || err != nil {
		return nil, err
	}
	var content cellContent
	err = a.walk(part, func(token xml.Token) error {
		content.take(token)
		if tag, closes := token.(xml.EndElement); closes && tag.Name.Local == "si" {
			shared = append(shared, content.text())
			content.reset()
			return a.hold(sliceItemBytes + len(shared[len(shared)-1]))
		}
		return nil
	})
	return shared, err
}

// cellContent gathers the text and the formula of a cell or shared string.
type cellContent struct {
	value, formula []byte
	inside         string
	// phonetic is set within a reading aid, which is not part of the text.
	phonetic bool
}

func (c *cellContent) reset() { c.value, c.formula = c.value[:0], c.formula[:0] }

func (c *cellContent) take(token xml.Token) {
	switch token := token.(type) {
	case xml.StartElement:
		c.inside, c.phonetic = token.Name.Local, c.phonetic || token.Name.Local == "rPh"
	case xml.EndElement:
		c.inside, c.phonetic = "", c.phonetic && token.Name.Local != "rPh"
	case xml.CharData:
		if c.inside == "f" && len(c.formula) < maxTokenBytes {
			c.formula = append(c.formula, token...)
		} else if (c.inside == "t" || c.inside == "v") && !c.phonetic && len(c.value) < maxTokenBytes {
			c.value = append(c.value, token...)
		}
	}
}

var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (c *cellContent) text() string {
	text := string(c.value)
	if strings.Contains(text, "_x") {
		text = escaped.ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return strings.TrimSpace(text)
}
