package apptest

import (
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
)

// Browser is one tab of a real Chromium. Its methods wait for what they need, and fail the test when it never comes.
type Browser struct {
	*rod.Page
	t        testing.TB
	knowsAxe bool
}

// NewBrowser opens a tab with cookies and storage of its own. The test fails on any script error or policy violation in it.
func NewBrowser(t testing.TB) *Browser {
	t.Helper()
	profile := borrowChromium(t).WithPanic(func(cause any) {
		t.Helper()
		t.Fatal(cause)
	}).MustIncognito()
	t.Cleanup(func() { assert.NoError(t, profile.Close()) })
	b := &Browser{Page: profile.MustPage(), t: t}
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
