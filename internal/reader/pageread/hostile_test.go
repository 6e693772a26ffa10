package pageread

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/platform/isolate"
	"shelfmap/internal/reader/markdown"
	"shelfmap/internal/reader/polite"
)

var (
	repeat    = strings.Repeat
	wholePage = markdown.Selection{WholePage: true}
)

// numbered repeats a fragment, with each "#" replaced by the repeat's number.
func numbered(fragment string, times int) string {
	var page strings.Builder
	for n := range times {
		page.WriteString(strings.ReplaceAll(fragment, "#", strconv.Itoa(n)))
	}
	return page.String()
}

// The parser copies every formatting tag left open into each later paragraph. Each of these leaves 100 open.
func openTags() map[string]string {
	open, shut := numbered("<b id=#>", 100), repeat("</b>", 100)
	return map[string]string{
		"plainly":            open,
		"end in a comment":   numbered("<b id=#><!--</b>-->", 100),
		"end in a value":     numbered(`<b id=#><br title="</b>">`, 100),
		"end in a script":    numbered("<b id=#><script></b></script>", 100),
		"end in a table":     numbered("<b id=#><table></b></table>", 100),
		"end in an object":   numbered("<b id=#><object></b></object>", 100),
		"end in a drawing":   numbered("<b id=#><svg><desc></b></desc></svg>", 100),
		"end in CDATA":       numbered("<b id=#><svg><![CDATA[></b>]]></svg>", 100),
		"end in deep blocks": numbered("<b id=#>"+repeat("<div>", 8)+"</b>"+repeat("</div>", 8), 100),
		"end in stuck forms": numbered("<b id=#><div>"+repeat("<form><table><form></form></table></form>", 8)+"</b></div>", 100),
		"end in a stuck SVG": numbered("<b id=#><svg><desc><p><div></div><span></p></desc></svg></b></span></desc></svg>", 100),
		"opened twice":       numbered("<b id=#><b id=#></b>", 100),
		"bracket in a value": numbered(`<b title="<" id=#>`, 100),
		"style in a drawing": "<svg><g><style>" + open,
		"noscript":           "<noscript>" + open + "</noscript>",
		"ignored noscript":   "<template><col><noscript><!--</noscript></template>" + open,
		"forgotten twins":    repeat("<b>", 100) + "<div>" + open + "<b><b><b></div>" + shut + "</b></b></b>",
	}
}

type hostilePage struct {
	body string
	want Want
}

func hostilePages() map[string]hostilePage {
	links, converted, article := Want{Links: true}, Want{Markdown: true, Selection: wholePage}, Want{HTML: true}
	mapped := func(selector string) Want { return Want{Product: true, Fields: map[string]string{"name": selector}} }
	const spans = "<tr><td colspan=5000 rowspan=5000>x"
	deep, chain := repeat("<div>x", 400), "p "+repeat("div ", 20)
	longBase := `<base href="/` + repeat("a", 1900) + `/">`
	pages := map[string]hostilePage{
		"parser: depth":             {repeat("<div>", 600), links},
		"parser: copied attributes": {"<p><a" + numbered(" a#", 2000) + ">" + repeat("<p>x", 25_000), Want{Listing: true}},
		"parser: merged attributes": {numbered("<body a#>", 50_000), links},
		"parser: one wide tag":      {"<br" + numbered(" a#", 200_000) + ">" + repeat("</p><p a>", 200_000), links},

		"selector: a long chain":   {deep, mapped(chain)},
		"selector: has":            {deep, mapped("div:has(" + chain + ")")},
		"selector: included":       {deep, Want{HTML: true, Selection: markdown.Selection{Include: []string{chain}}}},
		"selector: excluded":       {deep, Want{HTML: true, Selection: markdown.Selection{Exclude: []string{chain}}}},
		"selector: not":            {deep, mapped("i, div:not(" + chain + "):empty")},
		"selector: nested has":     {deep, mapped("div" + repeat(":has(div", 30) + ":has(i)" + repeat(")", 30))},
		"selector: many positions": {repeat("<br>", 100_000), mapped("br:nth-last-of-type(200000)")},

		"html: a long base":     {longBase + numbered("<a href=#>y</a>", 20_000), links},
		"html: a long open tag": {`<p><b title="` + repeat("x", 20_000) + `">` + repeat("<p>x", 5000), Want{HTML: true, Selection: wholePage}},

		"article: depth":    {repeat("<div>", 400) + repeat("x, ", 600_000), article},
		"article: headings": {repeat("<h2><div>", 200) + repeat("x ", 200_000), article},
		"article: title":    {"<p><title>" + repeat("x ", 20_000) + "</title>" + repeat("<h2>y</h2>", 5000), article},
		"article: srcset":   {longBase + repeat("<p>The kiln is fired twice, slowly.", 50) + `<img srcset="` + repeat("a 1x, ", 50_000) + `">`, article},

		"markdown: spans":              {"<table>" + spans, converted},
		"markdown: overflowing spans":  {"<table><tr><td colspan=4294967296 rowspan=4294967296>x", converted},
		"markdown: a tall span":        {"<table><tr><td rowspan=9223372036854775807>x", converted},
		"markdown: many tables":        {repeat("<table><tr><td colspan=100 rowspan=100>x</table>", 3000), converted},
		"markdown: ragged rows":        {"<table><tr>" + repeat("<td>x", 6000) + repeat("<tr><td>x", 6000), converted},
		"markdown: a rule tidied away": {"<table>" + spans + "<b><hr></b>", converted},
		"markdown: cells in cells":     {"<table><tr><td><math>" + repeat("<tr><td>", 200) + repeat("x ", 5000), converted},
		"markdown: quotes":             {repeat("<blockquote>", 200) + repeat("<p>x", 20_000), converted},
		"markdown: lists":              {repeat("<ul><li>", 200) + repeat("<p>x", 20_000), converted},
		"markdown: long numbers":       {repeat("<ol start=999999999999999999><li>", 40) + "<pre>" + repeat("x\n", 50_000), converted},
		"markdown: split text":         {repeat(repeat("x", 40)+"<!---->", 40_000), converted},
		"markdown: brackets":           {repeat("[", 200_000), converted},
		"markdown: heading brackets":   {"<h1>" + repeat(repeat("[", 100)+"<br>", 2000), converted},
	}
	for name, start := range openTags() {
		pages["open tags: "+name] = hostilePage{"<section>" + start + "</section>" + repeat("<p>x", 20_000), links}
	}
	return pages
}

func TestHostilePagesAreNamedAsTooComplex(t *testing.T) {
	strict := newReader(isolate.Limits{MemoryBytes: 48 << 20, CPUTime: 100 * time.Millisecond, AnswerBytes: 1 << 20, Children: 4, IdleTime: time.Second})
	for name, c := range hostilePages() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := strict.read(t.Context(), pageOf(c.body), c.want)
			var failure *polite.Failure
			require.ErrorAs(t, err, &failure)
			require.Equal(t, polite.TooComplex, failure.Code)

			read, err := strict.read(t.Context(), pageOf("<p>Mug"), Want{Markdown: true, Selection: wholePage})
			require.NoError(t, err)
			require.Equal(t, "Mug", read.Markdown)
		})
	}
}

func TestAFailureNamesTheBound(t *testing.T) {
	pages := hostilePages()
	for cause, c := range map[string]struct {
		page    string
		tighten func(*isolate.Limits)
	}{
		"more than 48 MiB of memory": {"open tags: plainly", func(l *isolate.Limits) { l.MemoryBytes = 48 << 20 }},
		"more than 0.05 seconds":     {"selector: has", func(l *isolate.Limits) { l.CPUTime = 50 * time.Millisecond }},
		"more than 1 MiB of results": {"html: a long base", func(l *isolate.Limits) { l.AnswerBytes = 1 << 20 }},
		"nested too deeply":          {"parser: depth", func(*isolate.Limits) {}},
	} {
		tightened, hostile := limits, pages[c.page]
		tightened.CPUTime, tightened.IdleTime = time.Minute, time.Second
		c.tighten(&tightened)
		_, err := newReader(tightened).read(t.Context(), pageOf(hostile.body), hostile.want)
		require.ErrorContains(t, err, cause)
	}
}

// BenchmarkHostile shows what each page costs within the real limits.
func BenchmarkHostile(b *testing.B) {
	for name, c := range hostilePages() {
		b.Run(name, func(b *testing.B) {
			var err error
			for b.Loop() {
				_, err = Read(b.Context(), pageOf(c.body), c.want)
			}
			b.Log(err)
		})
	}
}
