package product

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"shelfmap/internal/htmldoc"

	"github.com/andybalholm/cascadia"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
)

func TestChainsMatchWhatCascadiaMatches(t *testing.T) {
	for _, text := range []string{
		"main li a", "li>div a , h2", "a + div span", "li ~ li img", `a[href="/a.html"], [class~='price']`,
		"li:nth-child(2n + 1) :not(div > a)", `.\70 rice`, "div:has(a, img) > *",
	} {
		s, matched := compiled(t, map[string]string{"name": text}).selector("name"), 0
		for _, c := range categoryCases {
			root := htmldoc.Open(htmldoc.Page{Body: []byte(c.body)}).Tree()
			want := cascadia.QueryAll(root, cascadia.MustCompile(text))
			if matched += len(want); !slices.Equal(slices.Collect(s.all(root)), want) {
				t.Errorf("%q differs on %s", text, c.name)
			}
		}
		if matched == 0 {
			t.Errorf("%q matches nothing", text)
		}
	}
}

func TestLongChainsFinishOnDeepPages(t *testing.T) {
	m := compiled(t, map[string]string{"name": "p " + strings.Repeat("div ", 20)})
	checkPages(t, m, []pageCase{{"deep", "/m", strings.Repeat("<div>x", 400), "none"}})
}

func TestBracketedChainsFinishOnDeepPages(t *testing.T) {
	chain := "p " + strings.Repeat("div ", 20)
	body := strings.Repeat("<div>", 400) + "<b>x</b>"
	for text, want := range map[string]int{
		"div:has(" + chain + ")":     0,
		`div:H\61s(` + chain + ")":   0,
		"div:not(" + chain + ")":     400,
		":haschild(" + chain + " b)": 0,
		"div" + strings.Repeat(":has(div", 30) + ":has(i)" + strings.Repeat(")", 30): 0,
		"div" + strings.Repeat(":has(div", 30) + ":has(b)" + strings.Repeat(")", 30): 370,
	} {
		require.Len(t, matchesOf(t, text, body), want, text)
	}
}

func TestPositionsAmongManySiblings(t *testing.T) {
	require.Len(t, matchesOf(t, "br:nth-last-of-type(2n)", strings.Repeat("<br>", 100_000)), 50_000)
}

func TestAnExhaustedSearchFindsNothingFalse(t *testing.T) {
	body := strings.Repeat("<div>", 400) + strings.Repeat("x", 1000)
	last := compiled(t, map[string]string{"name": "div:not(:contains(x))"}).selector("name").chains
	s := newSearch()
	s.effort = maxEffort - 10_000
	require.Empty(t, slices.Collect(s.all(last, htmldoc.Open(htmldoc.Page{Body: []byte(body)}).Tree())))
	require.True(t, s.exhausted())
	require.Less(t, s.effort, maxEffort+10_000)
}

func matchesOf(t *testing.T, text, body string) []*html.Node {
	return slices.Collect(compiled(t, map[string]string{"name": text}).selector("name").all(htmldoc.Open(htmldoc.Page{Body: []byte(body)}).Tree()))
}

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

func randomSelector(r *rand.Rand, depth int) string {
	text := pick(r, "div", "SPAN", "*", ".x", `.\78 `, "*|*.x", "div", "span")
	switch r.IntN(4) {
	case 0:
		text += pick(r, ":first-child", ":last-of-type", ":only-child", ":only-of-type", ":nth-child( 2n + 1 )", ":nth-last-child(-n+2)", ":nth-of-type(2)",
			":nth-last-of-type(3n-1)", ":nth-child(0)", ":empty", `[title=")],"]`, `[title#=(,|')]`, `:contains("t's")`, ":containsOwn(it)", ":matches(t's)", `:matchesOwn(^(i|[ ]))`)
	case 1, 2:
		if depth > 0 {
			text += pick(r, ":has(", ":NOT( ", ":haschild(/*)*/", ":has(:contains(it) ~ ", ":not(:contains(it) + ") + randomSelector(r, depth-1) + pick(r, ")", " )")
		}
	}
	if r.IntN(5) < 2 {
		text += pick(r, "  ", ">", " + ", " ~ ", " , ", " /* > */ ") + randomSelector(r, depth)
	}
	return text
}

func TestRandomSelectorsMatchWhatCascadiaMatches(t *testing.T) {
	r, matched := rand.New(rand.NewPCG(1, 2)), 0
	for range 600 {
		var body strings.Builder
		for range 30 {
			body.WriteString(pick(r, "<div>", "<div class=x>", `<span title=")],">`, "<span class=x>", "</div>", "</span>", "</div>", "it's", "<!---->"))
		}
		text := randomSelector(r, 2)
		// cascadia lets "*:contains()" match bare text, which only counts inside brackets here.
		if strings.Contains(text, "*:") {
			text = ":not(:not(" + text + "))"
		}
		if len(text) > maxSelector {
			continue
		}
		root := htmldoc.Open(htmldoc.Page{Body: []byte(body.String())}).Tree()
		want := cascadia.QueryAll(root, cascadia.MustCompile(text))
		got := slices.Collect(compiled(t, map[string]string{"name": text}).selector("name").all(root))
		require.True(t, slices.Equal(want, got), "%s on %s", text, &body)
		matched += min(len(want), 1)
	}
	require.Greater(t, matched, 150)
}
