package apptest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/browser"
)

// Browser is one tab of a real Chromium. Its methods wait for what they need, and fail the test when it never comes.
type Browser struct {
	*rod.Page
	t testing.TB
}

// NeedsChromium leaves the test out of `make quick`.
func NeedsChromium(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Chromium: run make test")
	}
}

// NewBrowser starts Chromium. The test fails on any script error or policy violation in it.
func NewBrowser(t testing.TB) *Browser {
	t.Helper()
	NeedsChromium(t)
	// The headless shell is Chromium without its window, and takes half the processor time.
	shell, _ := exec.LookPath("chromium-headless-shell")
	whole, _ := launcher.LookPath()
	program := cmp.Or(os.Getenv("CHROMIUM"), shell, whole)
	require.NotEmpty(t, program, "Chromium is missing: run make test, or set CHROMIUM to its path")
	process := launcher.New().Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("disable-software-rasterizer").
		// No page lives long enough to repay the optimising compilers.
		Set("js-flags", "--no-opt --no-maglev --min-semi-space-size=32").
		Append("disable-features", browser.NeedlessFeatures...)
	control, err := process.Launch()
	require.NoError(t, err)
	t.Cleanup(process.Cleanup)
	chromium := rod.New().ControlURL(control).NoDefaultDevice().WithPanic(func(cause any) {
		t.Helper()
		t.Fatal(cause)
	}).MustConnect()
	t.Cleanup(func() { _ = chromium.Close() })
	b := &Browser{Page: chromium.MustPage(), t: t}
	b.MustSetViewport(1280, 860, 1, false)
	b.failOnPageErrors()
	return b
}

func (b *Browser) failOnPageErrors() {
	var problems sync.Map
	go b.EachEvent(func(e *proto.RuntimeExceptionThrown) {
		problems.Store(e.ExceptionDetails.Exception.Description, true)
	}, func(e *proto.LogEntryAdded) {
		if e.Entry.Source == proto.LogLogEntrySourceSecurity {
			problems.Store(e.Entry.Text, true)
		}
	})()
	b.t.Cleanup(func() {
		for problem := range problems.Range {
			b.t.Errorf("in the browser: %s", problem)
		}
		if b.t.Failed() {
			b.t.Log("the page said:", b.read("() => document.body.innerText"))
		}
	})
}

// read returns "" while a page is being replaced.
func (b *Browser) read(script string, args ...any) string {
	result, err := b.Timeout(Patience).Eval(script, args...)
	if err != nil {
		return ""
	}
	return result.Value.Str()
}

// Open goes to an address.
func (b *Browser) Open(url string) { b.Timeout(Patience).MustNavigate(url).MustWaitLoad() }

// SignInAs takes over a visitor's session.
func (b *Browser) SignInAs(v *Visitor) {
	b.MustSetCookies(&proto.NetworkCookieParam{Name: "shelfmap_session", Value: v.Cookie("shelfmap_session"), URL: v.App.URL})
}

// See waits until the page has loaded and shows the text.
func (b *Browser) See(text string) {
	b.t.Helper()
	Eventually(b.t, "the text "+text, func() bool {
		shown := b.read(`() => document.readyState === "complete" && !document.querySelector(".htmx-settling") ? document.body.innerText : ""`)
		return strings.Contains(strings.Join(strings.Fields(shown), " "), text)
	})
}

// Control finds the visible link, button or field with that name. An open dialog hides the rest.
func (b *Browser) Control(name string) *rod.Element {
	b.t.Helper()
	return b.Timeout(Patience).MustElementByJS(`name => document.readyState === "complete" &&
		[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("a, button, input, select, textarea, summary")].find(e =>
			e.checkVisibility() && [e.ariaLabel, e.labels?.[0]?.textContent, e.innerText?.split("\n")[0]].some(text => text?.trim() === name)) || null`, name)
}

// Click presses a control with the mouse.
func (b *Browser) Click(name string) { b.t.Helper(); b.Control(name).MustClick() }

// Fill types over a field's text.
func (b *Browser) Fill(label, text string) {
	b.t.Helper()
	b.Control(label).MustSelectAllText().MustInput(text)
}

// PopUp presses a control and returns the window that it opens.
func (b *Browser) PopUp(name string) *Browser {
	b.t.Helper()
	wait := b.Timeout(Patience).MustWaitOpen()
	b.Click(name)
	return &Browser{Page: wait().Context(b.GetContext()), t: b.t}
}

// Download presses a control and returns the file that it brings.
func (b *Browser) Download(name string) []byte {
	b.t.Helper()
	wait := b.Browser().Timeout(Patience).MustWaitDownload()
	b.Click(name)
	return wait()
}

// Check holds the page to WCAG 2.2 AA, to axe's best practices and to no sideways scrolling, wide and at 375 px.
// With SCREENSHOTS set to a folder, it also saves both views there under the name.
func (b *Browser) Check(name string) {
	b.t.Helper()
	_, here, _, _ := runtime.Caller(0)
	axe, err := os.ReadFile(filepath.Join(here, "../../../../tools/node_modules/axe-core/axe.min.js"))
	require.NoError(b.t, err, "axe-core is missing: run make test")
	_, err = proto.RuntimeEvaluate{Expression: string(axe)}.Call(b.Page)
	require.NoError(b.t, err)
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
