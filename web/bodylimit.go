package web

import (
	"context"
	"regexp"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"shelfmap/handlers/door"
	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/account"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// slowUpload lets the largest list arrive at 1 Mbit/s.
const slowUpload = 10 * time.Minute

var takesLinks = regexp.MustCompile(`^[^?]*(/scraper/site|/site/links|/links/import)/?(\?|$)`)

// bodyLimit lets only link lists be large, and only from a caller who may change them: a body is read into memory before any handler runs.
func bodyLimit(accounts *account.Service) func(*fasthttp.RequestHeader) fasthttp.RequestConfig {
	return func(header *fasthttp.RequestHeader) fasthttp.RequestConfig {
		const chunked = -1
		large := header.ContentLength() > door.MaxBodyBytes || header.ContentLength() == chunked
		if large && takesLinks.Match(header.RequestURI()) && mayChange(accounts, header) {
			return fasthttp.RequestConfig{MaxRequestBodySize: door.MaxLinksBytes, ReadTimeout: slowUpload}
		}
		return fasthttp.RequestConfig{MaxRequestBodySize: door.MaxBodyBytes}
	}
}

// mayChange gives the benefit of the doubt while the database is down, so that the caller gets a 503 and tries again.
func mayChange(accounts *account.Service, header *fasthttp.RequestHeader) bool {
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	actor, err := accounts.ByKey(ctx, door.KeyIn(string(header.Peek(fiber.HeaderAuthorization))))
	if models.CodeOf(err) == models.CodeUnauthorized {
		actor, err = accounts.BySession(ctx, string(header.Cookie(pagekit.SessionCookie)))
	}
	return err == nil && actor.MayChange() == nil || database.IsDown(err) || ctx.Err() != nil
}

// refusePackedBodies keeps Fiber from unpacking a request with no bound on its size.
func refusePackedBodies(c *fiber.Ctx) error {
	if encoding := c.Get(fiber.HeaderContentEncoding); encoding != "" && encoding != "identity" {
		return models.Invalid(fiber.HeaderContentEncoding, "Send the body uncompressed.")
	}
	return c.Next()
}
