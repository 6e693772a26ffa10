package fetch

import (
	"bytes"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// challengeMarks appear on the pages that bot filters show in place of a
// shop's own, and not in the scripts that they add to ordinary pages.
var challengeMarks = []string{
	"<title>just a moment...", "<title>attention required! | cloudflare", "window._cf_chl_opt", // Cloudflare
	"captcha-delivery.com/c.js", "captcha-delivery.com/i.js", // DataDome
	`id="px-captcha"`,                                         // HUMAN
	"incapsula incident id", "<title>pardon our interruption", // Imperva
	"<title>access denied</title>", "sec-if-cpt-container", // Akamai
	"window.gokuprops",        // AWS WAF
	"/.well-known/sgcaptcha/", // SiteGround
	"sucuri_cloudproxy_js",    // Sucuri
	"<title>ddos-guard", "<title>vercel security checkpoint", "<title>one moment, please...",
}

// Challenged reports whether the shop turned an automated visitor away, by
// status or with a bot challenge. body is the start of the body, or nil.
func (r *Response) Challenged(body []byte) bool {
	if r.Status == http.StatusForbidden || r.Header.Get("Cf-Mitigated") == "challenge" || r.Header.Get("X-Amzn-Waf-Action") != "" {
		return true
	}
	start := bytes.ToLower(body[:min(len(body), 32<<10)])
	return slices.ContainsFunc(challengeMarks, func(mark string) bool { return bytes.Contains(start, []byte(mark)) })
}

// GatewayError reports whether a status comes from a proxy that cannot reach
// the shop behind it. Cloudflare has 520 to 524 for that.
func GatewayError(status int) bool {
	return status == http.StatusBadGateway || status == http.StatusGatewayTimeout || status >= 520 && status <= 524
}

// RetryAfter is how long a Retry-After header asks to wait, in either of its
// forms. It is 0 if there is none.
func RetryAfter(header http.Header, now time.Time) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if when, err := http.ParseTime(value); err == nil {
		return max(when.Sub(now), 0)
	}
	// ParseUint gives 0 for nonsense and its largest value on overflow: both are right here.
	seconds, _ := strconv.ParseUint(value, 10, 32)
	return time.Duration(uint32(seconds)) * time.Second
}
