package grid

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTextIsCutIntoRowsAndCells(t *testing.T) {
	type texts = map[int]string
	for name, c := range map[string]struct {
		separator, text string
		rows            []texts
	}{
		"commas":                {",", "a, b ;c\nd", []texts{{0: "a", 1: "b ;c"}, {0: "d"}}},
		"semicolons":            {";", "1,50;2,50", []texts{{0: "1,50", 1: "2,50"}}},
		"empty cells":           {"\t", "\ta\t\tb\t", []texts{{1: "a", 3: "b"}}},
		"plain lines":           {"", "a,b;c\nd", []texts{{0: "a,b;c"}, {0: "d"}}},
		"every line end":        {",", "a\r\nb\rc\n\nd\n", []texts{{0: "a"}, {0: "b"}, {0: "c"}, {}, {0: "d"}}},
		"quotes":                {",", "\"a,\nb\",\"say \"\"c\"\"\"", []texts{{0: "a,\nb", 1: `say "c"`}}},
		"spaces around quotes":  {",", ` "a,b" ,c`, []texts{{0: "a,b", 1: "c"}}},
		"an inch mark":          {",", `24" screen,b`, []texts{{0: `24" screen`, 1: "b"}}},
		"a quote never closed":  {",", "\"a,b\n\"c\",d", []texts{{0: `"a`, 1: "b"}, {0: "c", 1: "d"}}},
		"a download's own mark": {",", "'=a,'b", []texts{{0: "=a", 1: "'b"}}},
	} {
		var rows []texts
		for splitter := (Splitter{Rest: c.text, Separator: c.separator}); splitter.Rest != ""; {
			row := texts{}
			for _, cell := range splitter.Next() {
				row[cell.Column] = cell.Text
			}
			rows = append(rows, row)
		}
		require.Equal(t, c.rows, rows, name)
	}
}

func TestTheEncodingIsRecognised(t *testing.T) {
	// Longer than the sample by which the library judges.
	ascii := strings.Repeat("a", 2000)
	for name, c := range map[string]struct{ data, text, encoding string }{
		"UTF-8, ending in its only accent": {"café", "café", "utf-8"},
		"UTF-8 with a mark":                {"\uFEFFcafé", "café", "utf-8"},
		"UTF-8 that shows late":            {ascii + "é", ascii + "é", "utf-8"},
		"UTF-16, little end first":         {"\xFF\xFEa\x00\xE9\x00", "aé", "utf-16le"},
		"UTF-16, big end first":            {"\xFE\xFF\x00a\x00\xE9", "aé", "utf-16be"},
		"Windows":                          {"caf\xE9 \x805", "café €5", "windows-1252"},
	} {
		text, encoding, err := Decode(c.data)
		require.NoError(t, err, name)
		require.Equal(t, []string{c.text, c.encoding}, []string{text, encoding}, name)
	}
}
