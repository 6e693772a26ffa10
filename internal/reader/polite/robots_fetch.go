package polite

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"shelfmap/internal/reader/fetch"
	"shelfmap/internal/reader/robots"
)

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
