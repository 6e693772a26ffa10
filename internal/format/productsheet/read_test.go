package productsheet

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

// read gives the currency, then each row as sku|name|brand|gtin|price|cost, with ~ for a column that is lacking and ! for each complaint.
func read(t *testing.T, data string, chosen Choices) string {
	t.Helper()
	sheet, err := Read(data, chosen, "EUR", time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC))
	require.NoError(t, err)
	lines := []string{sheet.Currency}
	for _, e := range sheet.Entries {
		line := e.SKU
		for _, text := range []*string{e.Name, e.Brand, e.GTIN, e.Price, e.Cost} {
			if text == nil {
				text = new("~")
			}
			line += "|" + *text
		}
		lines = append(lines, line+strings.Repeat("!", len(e.Warnings)+min(1, len(e.Problem))))
	}
	return strings.Join(lines, " ")
}

func TestExportsAreRead(t *testing.T) {
	for file, want := range map[string]string{
		"plain":       "EUR 007|Mug, blue|Moss|036000291452|9.90|4.10 K-2|Café kettle|Ink|4006381333931|1299.50|800.25 T-3|Toaster|Rust|5901234123457|45.00|",
		"shopify":     "EUR 001|Tee - S, Red|Moss|036000291452|19.00|7.50 tee / M / Red|Tee - M, Red|Moss||21.00|8.00 MUG|Mug|Ink||9.00|",
		"woocommerce": "EUR TEE-S|Tee - S|Moss|4006381333931|15.50|~ id:12|Tee - M|Moss||21.50|~ MUG|Mug|Ink||9.50|~",
	} {
		data, err := os.ReadFile("testdata/" + file + ".csv")
		require.NoError(t, err)
		require.Equal(t, want, read(t, string(data), Choices{}))
	}
}

func TestWooCommerceIDsMayBeSpeltAsNumbers(t *testing.T) {
	for _, ids := range [][2]string{{"1010", "1200"}, {"1010.0", "1200.0"}, {"1.010,00", "1.200,00"}, {"1,010", "1,200"}, {"1\u00a0010", "1\u00a0200"}} {
		data := "ID;Type;SKU;Name;Regular price;Parent;Brands\n" + ids[0] + ";variable;;Tee;;;Moss\n" + ids[1] + ";variation;;Tee - M;21.50;id:1010;"
		require.Equal(t, "EUR id:1200|Tee - M|Moss|~|21.50|~", read(t, data, Choices{}), ids)
	}
	require.Equal(t, "EUR id:1-2|Mug|~|~|9|~", read(t, "ID;Type;SKU;Name;Regular price\n1-2;simple;;Mug;9", Choices{}), "any other id stays as it is")
}

func TestSheetsAreReadAsPeopleSaveThem(t *testing.T) {
	for data, want := range map[string]string{
		"Preisliste, Mai\r\n\r\nArt.-Nr.;Bezeichnung;VK (brutto);EK netto\r\n1;K\xe4se;1.299 \x80;3,-\r\n2;Brot;2,50 \x80;": "EUR 1|Käse|~|~|1299|3 2|Brot|~|~|2.50|",
		"sep=;\nRéférence;Désignation;Prix TTC\nA;Bol;1\u202f299,00":                                                        "EUR A|Bol|~|~|1299.00|~",
		"SKU,Name,Price\nA,Mug,\"$1,299.00\"\nB,Jug,$5\nC,Pot,£5":                                                           "USD A|Mug|~|~|1299.00|~ B|Jug|~|~|5|~ C|Pot|~|~||~!",
		"SKU\tName\tPrice (CHF)\nA\tMug\t1'299.50":                                                                          "CHF A|Mug|~|~|1299.50|~",
		"SKU;Name;Price\nA;Mug;1.299\nB;Jug;5":                                                                              "EUR A|Mug|~|~||~! B|Jug|~|~|5|~",
		"SKU;Name;Price\nA;Mug;-5\nB;Jug;ask\nC;Pot;1.2.3\nD;Pan;5-7":                                                       "EUR A|Mug|~|~||~! B|Jug|~|~||~! C|Pot|~|~||~! D|Pan|~|~||~!",
		"SKU,Name,Price\nA,Mug,9,90":                                                                                        "EUR A|Mug|~|~|9|~!",
		"A-1;Blue mug;4006381333931;9,90\nA-2;Red jug;5901234123457;12":                                                     "EUR A-1|Blue mug|~|4006381333931|9.90|~ A-2|Red jug|~|5901234123457|12|~",
		"Kood\tNimetus\tHind\nA-1\tBlue mug\t9,90":                                                                          "EUR A-1|Blue mug|~|~|9.90|~",
		"SKU;Cost\nA;4,10":                          "EUR A|~|~|~|~|4.10",
		"Name,Price,Currency\nMug,5,gbp\nJug,6,USD": "GBP Mug|Mug|~|~|5|~ Jug|Jug|~|~||~!",
	} {
		require.Equal(t, want, read(t, data, Choices{}), data)
	}
	require.Equal(t, "SEK A|Mug|~|~|~|1299",
		read(t, "SKU;Name;Price\nA;Mug;1.299", Choices{Columns: map[Field]int{Price: 0, Cost: 3}, DecimalMark: ",", Currency: "sek"}))
}

func TestASalesLastDayIsReadInAnySpelling(t *testing.T) {
	for day, want := range map[string]string{
		"2026-06-01T08:00": "5|~", "31.5.2026 23:59": "9|~", "1 Jun 2026 0:00:00": "5|~", "May 31, 2026": "9|~",
		"46174": "5|~", "46173.9999": "9|~", "3/7/2026": "|~!", "soon": "|~!",
	} {
		require.Equal(t, "EUR A|Mug|~|~|"+want, read(t, "SKU;Name;Date sale price ends;Sale price;Regular price\nA;Mug;"+day+";5;9", Choices{}), day)
	}
}

func TestAVariantStaysTheSameWhenItsColumnsMove(t *testing.T) {
	require.Equal(t, "EUR tee / S / Red|Tee - S, Red|~|~|5|~ tee / M / Red|Tee - M, Red|~|~|6|~",
		read(t, "Handle,Title,Option2 Value,Option1 Value,Variant SKU,Variant Price\ntee,Tee,Red,S,,5\nTee,,Red,M,,6", Choices{}))
}

func TestAWorkbooksNumbersAreNeverAmbiguous(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Products")
	require.NoError(t, err)
	require.NoError(t, book.SetCellStr("Sheet1", "A1", "Read me"))
	require.NoError(t, book.SetSheetRow("Products", "B3", &[]any{"SKU", "Name", "EAN", "Price", "Cost"}))
	require.NoError(t, book.SetSheetRow("Products", "B4", &[]any{7, "Mug", 4006381333931.0, 1.299, 0.30000000000000004}))
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	require.Equal(t, "EUR 7|Mug|~|4006381333931|1.299|0.3", read(t, data.String(), Choices{}))
}

func TestGTINsAreMendedOrNamed(t *testing.T) {
	for typed, want := range map[string]string{"36000291452": "036000291452", "4006381333931.0": "4006381333931", "4 006381 333931": "4006381333931", "0": ""} {
		gtin, problem := ReadGTIN(typed)
		require.Equal(t, want, gtin+problem)
	}
	for typed, want := range map[string]string{"4.00638E+12": "lost digits", "4,00638E+12": "lost digits", "4006380000000": "lost digits", "4006381333932": "check digit", "n/a": "not a GTIN"} {
		gtin, problem := ReadGTIN(typed)
		require.Empty(t, gtin)
		require.Contains(t, problem, want)
	}
}
