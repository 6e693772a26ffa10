package product

import (
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
)

func TestChainsMatchWhatCascadiaMatches(t *testing.T) {
	for _, text := range []string{
		"main li a", "li>div a , h2", "a + div span", "li ~ li img", `a[href="/a.html"], [class~='price']`,
		"li:nth-child(2n + 1) :not(div > a)", `.\70 rice`, "div:has(a, img) > *",
	} {
		s, matched := compiled(t, map[string]string{"name": text}).selector("name"), 0
		for _, c := range categoryCases {
			root := open(Page{Body: []byte(c.body)}).tree()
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
