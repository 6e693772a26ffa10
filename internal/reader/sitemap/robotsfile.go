package sitemap

import (
	"bytes"
	"context"
	"regexp"
	"time"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/robots"
)

var (
	webPageStart = regexp.MustCompile(`(?i)^[\s\x{feff}]*(?:<!--(?s:.*?)-->\s*|<\?xml[^>]*>\s*)*<(?:!doctype|html|head|body)`)
	robotsLine   = regexp.MustCompile(`(?i)(?:^|[\r\n])\s*(?:user-agent|sitemap)\s*:`)
)

type robotsAnswer struct {
	answer
	origin    string
	redirects []string
	genuine   bool
	sitemaps  []string
}

func (w *walk) fetchRobots(ctx context.Context, origin string, timeout time.Duration) robotsAnswer {
	var last robotsAnswer
	began := time.Now()
	withRetries(ctx, false, func() answer {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		last = robotsAnswer{origin: origin}
		last.fetch(ctx, w.client, &w.jar)
		return last.answer
	})
	last.duration = time.Since(began)
	return last
}

func (r *robotsAnswer) fetch(ctx context.Context, client fetcher, jar *fetch.Jar) {
	got, err := robots.Fetch(ctx, client, robots.Request{Origin: r.origin, Jar: jar, ReadErrorPage: true})
	if got.Response != nil {
		r.answer = answerTo(got.Response)
	}
	r.redirects, r.bytes, r.err = got.Redirects, int64(len(got.Body)), err
	r.genuine = got.File != nil && !isWebPage(got.Body)
	if r.genuine {
		r.sitemaps = got.File.Sitemaps
	} else if got.Response != nil {
		r.noteIfBlocked(got.Response, got.Body)
	}
}

// isWebPage lets through a robots.txt that starts with the markup of a PHP warning.
func isWebPage(body []byte) bool {
	return webPageStart.Match(body) || bytes.HasPrefix(trimStart(body), []byte("<")) && !robotsLine.Match(body)
}

func (r *robotsAnswer) finalURL() string {
	if len(r.redirects) > 0 {
		return r.redirects[len(r.redirects)-1]
	}
	return r.origin + robots.Path
}

// silent reports that the shop itself, not a place it redirected to, gave no answer.
func (r *robotsAnswer) silent() bool { return r.answer.silent() && len(r.redirects) == 0 }

// cannotConnect tells a shop that is not there from one that only fails on robots.txt.
func (r *robotsAnswer) cannotConnect() bool { return r.silent() && fetch.CannotConnect(r.err) }
