package apptest

import (
	"cmp"
	"os"
	"os/exec"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/browser"
)

// NeedsChromium leaves the test out of `make quick`.
func NeedsChromium(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs Chromium: run make test")
	}
}

type chromium struct {
	*rod.Browser
	process *launcher.Launcher
}

// spareChromiums wait for the next test. Two tests never share one, since its downloads and focus are common to all tabs.
var spareChromiums = make(chan chromium, 64)

func borrowChromium(t testing.TB) *rod.Browser {
	t.Helper()
	NeedsChromium(t)
	var borrowed chromium
	select {
	case borrowed = <-spareChromiums:
	default:
		borrowed = startChromium(t)
	}
	t.Cleanup(func() {
		if t.Failed() {
			borrowed.stop() // It may be the cause.
		} else {
			spareChromiums <- borrowed
		}
	})
	return borrowed.Browser
}

func startChromium(t testing.TB) chromium {
	t.Helper()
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
	started := chromium{rod.New().ControlURL(control).NoDefaultDevice(), process}
	require.NoError(t, started.Connect())
	return started
}

func (c chromium) stop() {
	_ = c.Close() // One that has crashed cannot be asked, and is over all the same.
	c.process.Cleanup()
}

func stopSpareChromiums() {
	for len(spareChromiums) > 0 {
		(<-spareChromiums).stop()
	}
}
