package content

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

var repeat = strings.Repeat

func convert(source string) (text string, allocated uint64, err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if text, err = parse(source).HTML(false); err == nil {
		text, err = Markdown(text)
	}
	runtime.ReadMemStats(&after)
	return text, after.TotalAlloc - before.TotalAlloc, err
}

func TestPagesPastALimitAreRefusedCheaply(t *testing.T) {
	const spans = "<tr><td colspan=1200 rowspan=1200>x"
	for name, c := range map[string]struct {
		source string
		want   error
	}{
		"spans":              {"<table>" + spans, errCells},
		"overflowing spans":  {"<table><tr><td colspan=4294967296 rowspan=4294967296>x", errColumns},
		"a tall span":        {"<table><tr><td rowspan=9223372036854775807>x", errCells},
		"many tables":        {repeat("<table><tr><td colspan=100 rowspan=100>x</table>", 30), errCells},
		"ragged rows":        {"<table><tr>" + repeat("<td>x", 600) + repeat("<tr><td>x", 600), errCells},
		"a rule tidied away": {"<table>" + spans + "<b><hr></b>", errCells},
		"quotes":             {repeat("<blockquote>", 200) + repeat("<p>x", 5000), errEffort},
		"lists":              {repeat("<ul><li>", 200) + repeat("<p>x", 2000), errEffort},
		"long numbers":       {repeat("<ol start=999999999999999999><li>", 40) + "<pre>" + repeat("x\n", 5000), errEffort},
		"split text":         {repeat(repeat("x", 40)+"<!---->", 8000), errEffort},
		"brackets":           {repeat("[", 50_000), errBrackets},
		"heading brackets":   {"<h1>" + repeat(repeat("[", 100)+"<br>", 500), errBrackets},
		"a long base":        {`<base href="/` + repeat("a", 1900) + `/">` + repeat("<a href=x>y</a>", 5000), errAddresses},
		"a long open tag":    {`<p><b title="` + repeat("x", 20_000) + `">` + repeat("<p>x", 5000), errCopies},
		"depth":              {repeat("<div>", 600), errTree},
	} {
		_, allocated, err := convert(c.source)
		require.ErrorIs(t, err, c.want, name)
		require.Less(t, allocated, uint64(64<<20), name)
	}
}

func TestPagesThatGrowWhenParsedAgainAreRefused(t *testing.T) {
	source := "<p>"
	for n := range 400 {
		source += fmt.Sprintf("<b id=%d>", n)
	}
	page := parse(source + "<table>" + repeat("<p>x", 2000))
	require.NoError(t, page.Err())
	written, err := page.HTML(true)
	require.NoError(t, err)
	_, err = Markdown(written)
	require.ErrorIs(t, err, errTree)
}

func TestOddPagesWithinTheLimitsConvert(t *testing.T) {
	for source, want := range map[string]string{
		"<table><tr><td colspan=1000>Sizes<tr><td>S<td>M":                        "| S | M |",
		"<table><tr><td colspan=9999><h1>Layout</h1>":                            "# Layout",
		repeat("<table><tr><td colspan=99>", 100) + "Mug":                        "| Mug |",
		repeat("<blockquote>", 60) + "Reply":                                     repeat("> ", 60) + "Reply",
		repeat("<ul><li>a", 60):                                                  repeat("  ", 59) + "- a",
		repeat("<p>[0m log", 5000):                                               "[0m log",
		"<table><tr><td><math>" + repeat("<tr><td>", 30) + "once</math></table>": "| once |\n|---|",
	} {
		text, _, err := convert(source)
		require.NoError(t, err, want)
		require.Contains(t, text, want)
	}
}

func TestEmptyCellsAreForeseen(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		source := "<table>"
		for range 1 + r.IntN(6) {
			source += "<tr>"
			for range 1 + r.IntN(6) {
				source += fmt.Sprintf("<td colspan=%d rowspan=%d>x", r.IntN(4), r.IntN(4))
			}
		}
		root, err := html.Parse(strings.NewReader(source))
		require.NoError(t, err)
		var e estimate
		e.add(root)
		text, err := Markdown(source)
		require.NoError(t, err)
		// Cells that hang into one row can each pad it.
		require.LessOrEqual(t, strings.Count(text, "|  "), 2*e.emptyCells, source)
	}
}

func TestATreeTooSlowToSearchIsKeptWhole(t *testing.T) {
	story := repeat("<p>The kiln is fired twice, slowly, and the mugs cool in it overnight before they are glazed.</p>", 20)
	for name, costly := range map[string]string{
		"depth":    repeat("<div>", 400) + repeat("x, ", 60_000),
		"headings": repeat("<h2><div>", 30) + repeat("x ", 20_000),
		"title":    "<title>" + repeat("x ", 2000) + "</title>" + repeat("<h2>x</h2>", 500),
		"srcset":   `<base href="/` + repeat("a", 1900) + `/"><img srcset="` + repeat("a 1x, ", 5000) + `">`,
	} {
		whole, err := parse(`<div class="sidebar"><a href="/x">Offers</a></div><div class="post">` + story + costly).HTML(true)
		require.NoError(t, err)
		require.True(t, strings.Contains(whole, "Offers"), name)
	}
}

func TestALinkInsideALinkKeepsItsWordsToItself(t *testing.T) {
	links := parse(`<a href="/card">Mug <object><a href="/brand">Kiln</a></object></a>`).Links()
	require.Equal(t, []Link{{"https://shop.example/card", "Mug"}, {"https://shop.example/brand", "Kiln"}}, links)
}
