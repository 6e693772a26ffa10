package apptest

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Check holds the page to WCAG 2.2 AA, to axe's best practices and to no sideways scrolling, wide and at 375 px.
// With SCREENSHOTS set to a folder, it also saves both views there under the name.
func (b *Browser) Check(name string) {
	b.t.Helper()
	b.loadAxe()
	for _, view := range []struct {
		suffix string
		width  int
	}{{"-375", 375}, {"", 1280}} {
		b.MustSetViewport(view.width, 860, 1, false)
		if folder := os.Getenv("SCREENSHOTS"); folder != "" {
			b.MustScreenshotFullPage(filepath.Join(folder, regexp.MustCompile(`\W+`).ReplaceAllString(name, "-")+view.suffix+".png"))
		}
		problems := b.Timeout(Patience).MustEval(`async () => {
			// Contrast is the slowest rule, and no colour depends on the width.
			const rules = { "color-contrast": { enabled: innerWidth > 375 } };
			const { violations } = await axe.run({ rules, preload: false, resultTypes: ["violations"], runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"] });
			const problems = violations.map(v => v.id + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary);
			if (document.documentElement.scrollWidth > innerWidth) problems.push("the page scrolls sideways");
			return problems.join("\n");
		}`).Str()
		assert.Empty(b.t, problems, "%s at %d px", name, view.width)
	}
}

// loadAxe sends its half megabyte to a tab only once. Chromium then keeps it, compiled, for each later page.
func (b *Browser) loadAxe() {
	b.t.Helper()
	if !b.knowsAxe {
		_, here, _, _ := runtime.Caller(0)
		axe, err := os.ReadFile(filepath.Join(here, "../../../../tools/node_modules/axe-core/axe.min.js"))
		require.NoError(b.t, err, "axe-core is missing: run make test")
		_, err = proto.PageAddScriptToEvaluateOnNewDocument{Source: "window.loadAxe = () => {" + string(axe) + "\n}", RunImmediately: true}.Call(b.Page)
		require.NoError(b.t, err)
		b.knowsAxe = true
	}
	b.Timeout(Patience).MustEval("() => { window.axe ?? loadAxe() }")
}
