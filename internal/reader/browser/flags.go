package browser

import (
	"os"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"shelfmap/internal/reader/fetch"
)

// closedNetwork leaves Chromium no way out but the tunnel that each tab is given.
var closedNetwork = []chromedp.ExecAllocatorOption{
	// Chromium's own traffic goes to a proxy whose name, like every other, is not found.
	chromedp.ProxyServer("http://nowhere.invalid"),
	chromedp.Flag("proxy-bypass-list", noBypass),
	chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	chromedp.Flag("disable-quic", true),
	chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
	chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"), // the headless shell's name for it
}

// noBypass takes away the exception by which loopback addresses skip a proxy.
const noBypass = "<-loopback>"

var switches = []string{
	"headless", "no-first-run", "no-default-browser-check", "enable-automation", "mute-audio", "use-mock-keychain", "deny-permission-prompts",
	"disable-gpu", "disable-software-rasterizer", "disable-dev-shm-usage", "disable-extensions", "disable-default-apps", "disable-breakpad",
	"disable-background-networking", "disable-component-update", "disable-component-extensions-with-background-pages", "disable-sync",
	"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",
	"disable-hang-monitor", "disable-back-forward-cache", "disable-field-trial-config", "disable-shared-workers", "disable-remote-fonts",
	// A tab has a process of its own and holds no secret. With its frames in that process, their requests are relayed too.
	"disable-site-isolation-trials",
}

var featuresOff = []string{
	"Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
	"Prerender2", "WebRtcHideLocalIpsWithMdns", "IsolateSandboxedIframes",
}

// NeedlessFeatures make processes and frames that no page needs.
var NeedlessFeatures = []string{
	"RenderDocument", "SpareRendererForSitePerProcess", "ProactivelySwapBrowsingInstance", "PaintHolding",
	"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI",
}

// launchOptions do not include chromedp's defaults, which allow popups.
func launchOptions(program, profile string, sandbox bool) []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.UserDataDir(profile), chromedp.UserAgent(fetch.UserAgent), chromedp.WindowSize(1280, 900),
		// Shelfmap's environment holds its secrets.
		chromedp.NoInheritEnv, chromedp.Env("PATH="+os.Getenv("PATH"), "HOME="+profile, "TMPDIR="+profile),
		chromedp.Flag("no-sandbox", !sandbox),
		chromedp.Flag("password-store", "basic"),
		chromedp.Flag("blink-settings", "imagesEnabled=false"),
		chromedp.Flag("js-flags", "--max-old-space-size=512"),
		chromedp.Flag("disable-features", strings.Join(slices.Concat(featuresOff, NeedlessFeatures), ",")),
	}
	for _, name := range switches {
		options = append(options, chromedp.Flag(name, true))
	}
	return options
}
