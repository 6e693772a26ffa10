package polite

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"shelfmap/internal/fetch"
	"shelfmap/internal/robots"
)

const (
	robotsTime  = 10 * time.Second
	robotsTries = 3
	// failureLife is short, so that one bad moment does not fail the rest of a long run.
	failureLife = 10 * time.Second
	// outageLife is no longer than the shortest rest, so that the batch after it asks again.
	outageLife = time.Second
	// Redirects can lead to any number of hosts.
	maxOrigins = 32
)

// rules is one origin's robots.txt, or why nothing there may be read.
type rules struct {
	mu      sync.Mutex
	file    *robots.File
	failure *Failure
	expires time.Time // of the failure
}

// rulesFor fetches an origin's robots.txt once. An attempt that the context cut short is not remembered.
func (v *Visit) rulesFor(ctx context.Context, target *url.URL) (*robots.File, *Failure) {
	origin := target.Scheme + "://" + target.Host
	v.mu.Lock()
	known := v.origins[origin]
	if known == nil {
		known = &rules{}
		if len(v.origins) < maxOrigins {
			v.origins[origin] = known
		}
	}
	v.mu.Unlock()

	known.mu.Lock()
	defer known.mu.Unlock()
	if known.file != nil || time.Now().Before(known.expires) {
		return known.file, known.failure
	}
	file, failure := v.fetchRules(ctx, origin)
	for try := 1; failure != nil && failure.Code != PrivateRange && try < robotsTries; try++ {
		if !sleep(ctx, min(max(failure.Wait, time.Duration(try)*300*time.Millisecond), robotsTime)) {
			break
		}
		file, failure = v.fetchRules(ctx, origin)
	}
	if ctx.Err() == nil {
		life := failureLife
		if failure != nil && failure.outage {
			life = outageLife
		}
		known.file, known.failure, known.expires = file, failure, time.Now().Add(life)
	}
	return file, failure
}

// fetchRules follows RFC 9309: a 4xx or endless redirects allow everything, and a server error or no answer forbids everything.
func (v *Visit) fetchRules(ctx context.Context, origin string) (*robots.File, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, robotsTime)
	defer cancel()
	response, err := v.client.Get(ctx, origin+"/robots.txt")
	if errors.Is(err, fetch.ErrTooManyRedirects) {
		return robots.AllowAll(), nil
	}
	if err != nil {
		return nil, transportFailure(err)
	}
	defer response.Body.Close()
	switch {
	case response.Status >= http.StatusInternalServerError:
		return nil, &Failure{
			Code: RobotsDown, Message: "The shop's robots.txt gave a server error, so no page may be read.",
			Wait:   fetch.RetryAfter(response.Header, time.Now()),
			outage: fetch.GatewayError(response.Status) || response.Status == http.StatusServiceUnavailable,
		}
	case response.Status/100 != 2:
		return robots.AllowAll(), nil
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, robots.MaxBytes+1)) // the extra byte tells Parse that the last line is cut
	if err != nil {
		return nil, transportFailure(err)
	}
	return robots.Parse(body, fetch.Agent), nil
}
