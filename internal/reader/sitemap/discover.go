package sitemap

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/weburl"
)

var usualPaths = []string{
	"/sitemap.xml", "/sitemap_index.xml", "/sitemap-index.xml", "/wp-sitemap.xml",
	"/xmlsitemap.php", "/1_index_sitemap.xml", "/sitemap.xml.gz", "/sitemap.txt",
}

const (
	robotsTime = 10 * time.Second
	// secondChanceTime is how long a shop that has not answered yet gets for its next try.
	secondChanceTime = 5 * time.Second
)

func (w *walk) readGiven(ctx context.Context) {
	base := ""
	if w.Start != nil {
		base = w.Start.String()
	}
	resolver := newResolver(base)
	given := resolver.resolve(string(cleanAddress([]byte(w.SitemapURL))))
	w.result.SitemapURL = given
	w.pending = []*listing{newListing(given, "", 0)}
	w.readPending(ctx)
}

func (w *walk) discover(ctx context.Context) {
	if !w.mayReadAnother() {
		return
	}
	robots := w.findRobots(ctx)
	named := w.takeRobots(robots)
	switch {
	case len(named.kept) > 0:
		w.result.SitemapURL = named.kept[0].url
		w.follow(named)
		w.readPending(ctx)
	case ctx.Err() != nil:
		w.interrupt(ctx)
	case robots.cannotConnect():
		w.result.Forbidden = errors.Is(robots.err, fetch.ErrForbiddenAddress)
	default:
		w.probe(ctx, robots)
	}
}

// findRobots also tries http, since an address typed without a scheme is only guessed to be https.
func (w *walk) findRobots(ctx context.Context) robotsAnswer {
	origin := url.URL{Scheme: w.Start.Scheme, Host: w.Start.Host}
	first := w.fetchRobots(ctx, origin.String(), min(robotsTime, w.Limits.FileTimeout))
	hopeless := ctx.Err() != nil || fetch.NameNotFound(first.err) || errors.Is(first.err, fetch.ErrForbiddenAddress)
	if !first.silent() || hopeless || origin.Scheme != "https" || origin.Port() != "" {
		return first
	}
	origin.Scheme = "http"
	if second := w.fetchRobots(ctx, origin.String(), min(secondChanceTime, w.Limits.FileTimeout)); second.status != 0 {
		return second
	}
	return first
}

func (w *walk) takeRobots(robots robotsAnswer) *children {
	file := File{
		URL: robots.origin + "/robots.txt", Kind: KindRobots, Status: robots.status, Redirects: robots.redirects,
		Bytes: robots.bytes, Duration: robots.duration, Billable: robots.genuine,
	}
	if !robots.genuine {
		file.Failure = robots.explain("The address holds a web page, not a robots.txt.")
	}
	named := w.newChildren(file.URL, 0)
	resolver := newResolver(robots.finalURL())
	for _, written := range robots.sitemaps {
		if addr := resolver.resolve(string(cleanAddress([]byte(written)))); addr != "" {
			named.add(addr, &file)
		} else {
			file.Skipped++
		}
	}
	w.weigh(robots.answer)
	w.record(file)
	return named
}

func (w *walk) weigh(a answer) {
	w.evidence.answered = w.evidence.answered || a.status != 0 && a.status < http.StatusInternalServerError
	w.evidence.blocked = w.evidence.blocked || a.blocked
}

// probe tries the usual paths one by one, because the first that holds a
// sitemap makes the others needless.
func (w *walk) probe(ctx context.Context, robots robotsAnswer) {
	origin := robots.origin
	if moved := robots.finalURL(); weburl.OnShop(moved, weburl.Shop(origin)) {
		origin = newResolver(moved).origin
	}
	for i, path := range usualPaths {
		probe := newListing(origin+path, "", 0)
		probe.probe, probe.once = true, i > 0 && w.evidence.down
		if robots.silent() && !w.evidence.answered {
			probe.answerWithin = secondChanceTime
		}
		w.pending = []*listing{probe}
		w.readPending(ctx)
		if i == 0 {
			w.evidence.down = probe.answer.transient() || probe.answer.silent()
		}
		unresponsive := probe.answer.silent() && (!w.evidence.answered || i > 0 && fetch.TimedOut(probe.answer.err))
		if w.ended || ctx.Err() != nil || w.result.Addresses > 0 || w.result.Failed > 0 || unresponsive {
			return
		}
	}
}
