package sheet

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

const (
	schemas       = "http://schemas.openxmlformats.org/"
	mainSchema    = schemas + "spreadsheetml/2006/main"
	relations     = schemas + "officeDocument/2006/relationships"
	contentType   = "application/vnd.openxmlformats-officedocument.spreadsheetml."
	relationsOpen = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
)

const styles = `<styleSheet xmlns="` + mainSchema + `">
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`

func sheetStart(widths []int) string {
	var columns string
	for i, width := range widths {
		columns += fmt.Sprintf(`<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
	}
	if columns != "" {
		columns = "<cols>" + columns + "</cols>"
	}
	return xml.Header + `<worksheet xmlns="` + mainSchema + `"><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>` + columns + "<sheetData>"
}

// writeParts adds what a workbook needs beside its sheets. It comes last, when their number is known.
func writeParts(archive *zip.Writer, sheets int) error {
	perSheet := func(format string) string {
		var all strings.Builder
		for n := 1; n <= sheets; n++ {
			fmt.Fprintf(&all, format, n)
		}
		return all.String()
	}
	for _, part := range []struct{ name, content string }{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + contentType + `sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + contentType + `styles+xml"/>` +
			perSheet(`<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="`+contentType+`worksheet+xml"/>`) + `</Types>`},
		{"_rels/.rels", relationsOpen + `<Relationship Id="rId1" Type="` + relations + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
		{"xl/workbook.xml", `<workbook xmlns="` + mainSchema + `" xmlns:r="` + relations + `"><bookViews><workbookView/></bookViews><sheets>` +
			perSheet(`<sheet name="Sheet%d" sheetId="%[1]d" r:id="rId%[1]d"/>`) + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", relationsOpen +
			perSheet(`<Relationship Id="rId%d" Type="`+relations+`/worksheet" Target="worksheets/sheet%[1]d.xml"/>`) +
			`<Relationship Id="styles" Type="` + relations + `/styles" Target="styles.xml"/></Relationships>`},
		{"xl/styles.xml", styles},
	} {
		w, err := archive.Create(part.name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, xml.Header+part.content); err != nil {
			return err
		}
	}
	return nil
}
