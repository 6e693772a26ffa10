package htmldoc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// numbered repeats a fragment, with each "#" replaced by the repeat's number.
func numbered(fragment string, times int) string {
	var page strings.Builder
	for n := range times {
		page.WriteString(strings.ReplaceAll(fragment, "#", fmt.Sprint(n)))
	}
	return page.String()
}

func parsedSize(page string) (nodes, attributes int) {
	root, err := parseTree(strings.NewReader(page))
	if err != nil {
		return 0, 0
	}
	for n := range root.Descendants() {
		nodes++
		attributes += len(n.Attr)
	}
	return nodes, attributes
}

// disguises each leave 100 formatting tags open.
func disguises() map[string]string {
	open, shut := numbered("<b id=#>", 100), strings.Repeat("</b>", 100)
	return map[string]string{
		"end in a comment":   numbered("<b id=#><!--</b>-->", 100),
		"end in a value":     numbered(`<b id=#><br title="</b>">`, 100),
		"end in a script":    numbered("<b id=#><script></b></script>", 100),
		"end in a table":     numbered("<b id=#><table></b></table>", 100),
		"end in an object":   numbered("<b id=#><object></b></object>", 100),
		"end in a drawing":   numbered("<b id=#><svg><desc></b></desc></svg>", 100),
		"end in CDATA":       numbered("<b id=#><svg><![CDATA[></b>]]></svg>", 100),
		"end in deep blocks": numbered("<b id=#>"+strings.Repeat("<div>", 8)+"</b>"+strings.Repeat("</div>", 8), 100),
		"end in stuck forms": numbered("<b id=#><div>"+strings.Repeat("<form><table><form></form></table></form>", 8)+"</b></div>", 100),
		"end in a stuck SVG": numbered("<b id=#><svg><desc><p><div></div><span></p></desc></svg></b></span></desc></svg>", 100),
		"opened twice":       numbered("<b id=#><b id=#></b>", 100),
		"bracket in a value": numbered(`<b title="<" id=#>`, 100),
		"style in a drawing": "<svg><g><style>" + open,
		"noscript":           "<noscript>" + open + "</noscript>",
		"ignored noscript":   "<template><col><noscript><!--</noscript></template>" + open,
		"forgotten twins":    strings.Repeat("<b>", 100) + "<div>" + open + "<b><b><b></div>" + shut + "</b></b></b>",
	}
}

func TestDisguisedOpenTagsCountAgainstThePage(t *testing.T) {
	for name, start := range disguises() {
		start = "<section>" + start + "</section>"
		if nodes, _ := parsedSize(start + strings.Repeat("<p>x", 200)); nodes < 20_000 {
			t.Errorf("%s: the parser makes only %d nodes", name, nodes)
		}
		if affordable([]byte(start + strings.Repeat("<p>x", 20_000))) {
			t.Errorf("%s: two million copies are affordable", name)
		}
	}
}

var markupPieces = strings.Split(`<b id=#>|<b id=#>|<b id=#>|</b>|</b>|</b>|<b>|<i a b c d e f id=#>|</i>|<a id=# b c>|<a id=#>|</a>|<a/>|`+
	`<nobr id=#>|</nobr>|<font id=#>|</font>|<b title="<" id=#>|<br title="</b>">|<!--|-->|<![CDATA[>|]]>|x|<p>|</p>|</br>|`+
	`<div>|</div>|<div><div><div><div>|</div></div></div></div>|<span>|</span>|<li>|</li>|<ul>|</ul>|<form>|</form>|<button>|</button>|`+
	`<table>|</table>|<tr>|<td>|</td>|<caption>|</caption>|<col>|<select>|</select>|<object>|</object>|<template>|</template>|`+
	`<svg>|</svg>|<desc>|</desc>|<g/>|<desc/>|<title/>|<math>|</math>|<mi>|</mi>|<title>|</title>|<style>|</style>|<script>|</script>|<noscript>|</noscript>`, "|")

func randomPage(r *rand.Rand) string {
	page := "<section>"
	for range 1 + r.IntN(3) {
		fragment := ""
		for range 1 + r.IntN(8) {
			fragment += markupPieces[r.IntN(len(markupPieces))]
		}
		page += numbered(fragment, []int{1, 40}[r.IntN(2)])
	}
	return page + "</section>" + strings.Repeat("<p>x", 100)
}

// An element may bring a text node and implied parents, which the estimate leaves out.
func outgrowsEstimate(page string) bool {
	e := estimateTree([]byte(page))
	if !e.withinLimits() {
		return false
	}
	nodes, attributes := parsedSize(page)
	return nodes > 3*e.elements+10 || attributes > 2*e.attributes
}

func TestTreesStayNearTheirEstimate(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		if page := randomPage(r); outgrowsEstimate(page) {
			t.Fatalf("the tree outgrows its estimate: %s", page)
		}
	}
}

func TestSlowPagesAreNotAffordable(t *testing.T) {
	for name, page := range map[string]string{
		"merged attributes": numbered("<body a#>", 5000),
		"one wide tag":      "<br" + numbered(" a#", 20_000) + ">" + strings.Repeat("</p><p>", 20_000),
		"endless doubt":     "<p>" + strings.Repeat("x", 1<<20) + "<svg>" + strings.Repeat("<![CDATA[x]]>", 40),
	} {
		if affordable([]byte(page)) {
			t.Errorf("%s: affordable", name)
		}
	}
}

func TestEverydayMarkupIsFarBelowTheLimits(t *testing.T) {
	var pages []string
	for _, card := range []string{
		`<a href=/#><div><h2>Mug</h2><p><b>9 €</div></a>`,
		`<li><a href=/#>Mug`,
		`<p><font size=2>Mug`,
		`<b class=c#><i>Mug</b></i>`,
		`<a href=/#><table><tr><td>Mug</td></tr></table></a>`,
		`<a href=/#><svg><title>Mug</title><path/></svg></a><script>a<b</script>`,
		`<a href=/#><svg><title/><path/></svg></a><script>a<b</script>`,
		`<a href=/#><svg><foreignObject><div>Mug</div></foreignObject></svg></a>`,
		`<a href=/#><noscript><img src=#></noscript></a>`,
	} {
		pages = append(pages, numbered(card, 1000))
	}
	for _, page := range pages {
		if e := estimateTree([]byte(page)); e.elements > maxElements/20 || e.attributes > maxCopiedAttributes/20 || e.probeEffort > 0 {
			t.Errorf("%.80s: %d elements, %d attributes, probes of %d", page, e.elements, e.attributes, e.probeEffort)
		}
	}
}
