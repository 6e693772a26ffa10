package sitemap

import (
	"bytes"
	"context"
	"io"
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
	response, err := client.Do(ctx, fetch.Request{URL: r.origin + "/robots.txt", Jar: jar, OnRedirect: func(to string) error {
		r.redirects = append(r.redirects, to)
		return nil
	}})
	if err != nil {
		r.err = err
		return
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(decode(newWindow(response.Body, windowSize)), robots.MaxBytes+1))
	r.answer = answerTo(response)
	r.bytes, r.err = int64(len(body)), err
	r.genuine = err == nil && r.succeeded() && !isWebPage(body)
	if r.genuine {
		r.sitemaps = robots.Parse(body, fetch.Agent).Sitemaps
	} else {
		r.judgeRefusal(response, body)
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
	return r.origin + "/robots.txt"
}

// silent reports that the shop itself, not a place it redirected to, gave no answer.
func (r *robotsAnswer) silent() bool { return r.answer.silent() && len(r.redirects) == 0 }

// cannotConnect tells a shop that is not there from one that only fails on robots.txt.
func (r *robotsAnswer) cannotConnect() bool { return r.silent() && fetch.CannotConnect(r.err) }
