package polite

import (
	"context"
	"errors"
	"net/http"
	"time"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/robots"
)

// fetchRules follows RFC 9309: a 4xx or endless redirects allow everything, and a server error or no answer forbids everything.
// A 429 is the exception among the 4xx: it says to come back later, not that there is no file.
func (v *Visit) fetchRules(ctx context.Context, origin string) (*robots.File, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, robotsTime)
	defer cancel()
	answer, err := robots.Fetch(ctx, v.client, robots.Request{Origin: origin})
	if errors.Is(err, fetch.ErrTooManyRedirects) {
		return robots.AllowAll(), nil
	}
	if err != nil {
		return nil, transportFailure(err)
	}
	switch response := answer.Response; {
	case response.Status == http.StatusTooManyRequests:
		return nil, &Failure{
			Code: RobotsDown, Message: "The shop answered 429 (Too Many Requests) for its robots.txt, so no page may be read yet.",
			Wait: fetch.RetryAfter(response.Header, time.Now()), outage: true,
		}
	case response.Status >= http.StatusInternalServerError:
		return nil, &Failure{
			Code: RobotsDown, Message: "The shop's robots.txt gave a server error, so no page may be read.",
			Wait:   fetch.RetryAfter(response.Header, time.Now()),
			outage: fetch.GatewayError(response.Status) || response.Status == http.StatusServiceUnavailable,
		}
	case answer.File == nil:
		return robots.AllowAll(), nil
	}
	return answer.File, nil
}
