package linkfile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const origin = "https://shop.example"

// read gives each link as its path, or as !row if it cannot be used. In text, @ stands for the shop.
func read(t *testing.T, name string, data []byte) (paths string, links []Link, choices Choices) {
	t.Helper()
	choices, err := Read(File{Name: name, Data: string(data)}, "shop.example", func(link Link) error {
		links = append(links, link)
		if link.Problem != "" {
			paths += fmt.Sprintf(" !%d", link.Row)
		} else {
			paths += " " + strings.TrimPrefix(link.URL, origin)
		}
		return nil
	})
	require.NoError(t, err, string(data))
	return strings.TrimSpace(paths), links, choices
}

func text(pattern string) []byte { return []byte(strings.ReplaceAll(pattern, "@", origin)) }

func TestTextAsPeopleSaveIt(t *testing.T) {
	for want, patterns := range map[string][]string{
		"/a /b": {
			"@/a\n@/b", "\ufeff@/a\r\n\r\n@/b\r\n", "@/a\r@/b", " \"@/a\" \n'@/b'", "shop.example/a\n//shop.example/b",
			"@/a @/b", "@/a, @/b", "@/a,@/b", "@/a;shop.example/b", "@/a\t@/b", "@/a,\n@/b,", "\"@/a\n@/b", "- [Mug](@/a)\n<a href=\"@/b\">Cup</a>",
			"Links, March\n\nName;URL\nMug;@/a\n;\nCup;@/b", "From @\nurl\n@/a\n@/b", "sep=|\nsku|link\n1|@/a\n2|@/b",
			"1,@/a\n2,@/b", "@/a,Blue mug\n@/b,Cup", "Nimi,Aadress\n\"Mug,\nblue\", \"@/a\"\nCup,@/b",
			"Image,Page\n@/i/1,@/a\n@/i/2,@/b", "@/1.jpg,@/a\n@/2.jpg,@/b", "Category,URL\n@/c,@/a\n@/c,@/b",
			"Product links;;\nName;URL;Price\nMug;@/a;9\nCup;@/b;8", "Links\nName\tURL\tImage\nMug\t@/a\t@/i/1\nCup\t@/b\t@/i/2",
			"URLs\nNimi;Aadress\nMug;@/a\nCup;@/b", "Links; March\nName,URL\nMug,@/a\nCup,@/b", "Links\nURL\n@/a\n@/b",
			"URL\n@/a\tMug\t9\n@/b\tCup\t8", "URL;;\n@/a;Mug;9\n@/b;Cup;8", "URL\n@/a;Blue mug\n@/b;Cup",
			"@;;\nName;URL\nMug;@/a\nCup;@/b", "shop.example\n\nNimi,Aadress\nMug,@/a\nCup,@/b", "@/\nMug\t@/a\nCup\t@/b", "@\nURL\n@/a\n@/b",
			"Category link,Product page URL\n@/c,@/a\n@/d,@/b", "Rühm,Toode\n@/c,@/a\n@/c,@/b",
		},
		"/a,1 /b;c=2":     {"@/a,1\n@/b;c=2", "url,n\n\"@/a,1\",1\n@/b;c=2,2", "@/a,1\t1\n@/b;c=2\t2", "@/a,1 @/b;c=2", "@/a,1,@/b;c=2"},
		"/a%20b.html /c'": {"@/a b.html\n@/c'"},
		"/a !2 !4 !5 /b":  {"@/a\nsoon\n\nhttps://other.example/a\nftp://shop.example/a\n@/b"},
		"!2 /b":           {"url,n\n@/a,1,2\n@/b,3", "image,url\n@/1.jpg,\n@/2.jpg,@/b", "Nimi;Aadress\nMug;soon\nCup;@/b", "Nimi;Aadress\nMug;/a\nCup;@/b"},
		"/ /a":            {"@/\n@/a"},
	} {
		for _, pattern := range patterns {
			got, _, _ := read(t, "", text(pattern))
			if got != want {
				t.Errorf("%q gave %q, want %q", pattern, got, want)
			}
		}
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text("Title\tURL\r\nCafé\t@/a"))
	require.NoError(t, err)
	_, links, _ := read(t, "a.txt", wide)
	require.Equal(t, []Link{{Row: 2, URL: origin + "/a", Title: "Café"}}, links)
}

func TestNamesSurviveTheirEncodingWhereverTheyFirstNeedIt(t *testing.T) {
	for _, name := range []string{"Tür für 5 €", "Café"} {
		for _, rowsBefore := range []int{0, 100} {
			clean := text("@;\nURL;Name\n" + strings.Repeat("@/a;Mug\n", rowsBefore) + "@/b;" + name)
			windows, err := charmap.Windows1252.NewEncoder().Bytes(clean)
			require.NoError(t, err)
			for notes, saved := range [][]byte{clean, windows} {
				_, links, choices := read(t, "a.csv", saved)
				require.Len(t, links, rowsBefore+1)
				require.Equal(t, name, links[rowsBefore].Title)
				require.Len(t, choices.Notes, notes)
			}
		}
	}
}

func TestEverySheetIsAccountedFor(t *testing.T) {
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetCol("Sheet1", "A1", &[]string{"Product links", "URL", origin + "/a"}))
	for name, cells := range map[string][]string{"Paths": {"Link", "/b", "products/mug"}, "Old": {origin + "/old"}, "Cover": {"Made in March"}} {
		_, err := book.NewSheet(name)
		require.NoError(t, err)
		require.NoError(t, book.SetSheetCol(name, "A1", &cells))
	}
	require.NoError(t, book.SetSheetVisible("Old", false))
	saved, err := book.WriteToBuffer()
	require.NoError(t, err)
	got, _, choices := read(t, "a.xlsx", saved.Bytes())
	require.Equal(t, "/a !2 !3", got)
	require.ElementsMatch(t, []string{`The sheet "Old" is hidden, and was left out.`, `The sheet "Cover" has no web address, and was left out.`}, choices.Notes)
}

func TestADoubtfulCommaIsPointedOut(t *testing.T) {
	for name, want := range map[string]string{"a.csv": "/a /b", "a.txt": "/a,1 /b,2"} {
		got, _, choices := read(t, name, text("@/a,1\n@/b,2"))
		require.Equal(t, want, got)
		require.Len(t, choices.Notes, 1)
	}
}

func TestLinksBehindLabelsOnASecondSheet(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Links")
	require.NoError(t, err)
	require.NoError(t, book.SetCellStr("Sheet1", "A1", "Notes"))
	for cell, value := range map[string]string{"C2": "Link", "C3": "Mug", "B5": "c", "C6": origin + "/d", "C7": "soon"} {
		require.NoError(t, book.SetCellStr("Links", cell, value))
	}
	require.NoError(t, book.SetCellHyperLink("Links", "C3", origin+"/a", "External"))
	require.NoError(t, book.SetCellFormula("Links", "C4", `HYPERLINK("`+origin+`/b","Cup")`))
	require.NoError(t, book.SetCellFormula("Links", "C5", `HYPERLINK("`+origin+`/"&B5)`))
	saved, err := book.WriteToBuffer()
	require.NoError(t, err)
	got, links, _ := read(t, "a.xlsx", saved.Bytes())
	require.Equal(t, "/a /b /c /d !7", got)
	require.Equal(t, Link{Sheet: "Links", Row: 3, URL: origin + "/a", Title: "Mug"}, links[0])
}

func zipped(t *testing.T, size int) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	part, err := archive.Create("xl/sharedStrings.xml")
	require.NoError(t, err)
	_, err = part.Write(make([]byte, size))
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return packed.String()
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	for data, want := range map[string]string{
		"\xD0\xCF\x11\xE0\xA1": "old .xls", "\x89PNG\x00": "cannot be decoded",
		"": "No web address", "Name\nMug": "No web address", "PK\x03\x04": "damaged", zipped(t, 10): "not an .xlsx", zipped(t, 8<<20): "unpacks to far more",
	} {
		_, err := Read(File{Data: data}, "shop.example", func(Link) error { return nil })
		require.ErrorContains(t, err, want)
	}
}
