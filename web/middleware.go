package web

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"runtime/debug"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/filesystem"
	"github.com/gofiber/fiber/v2/middleware/helmet"
	"github.com/gofiber/fiber/v2/middleware/recover"
	"github.com/gofiber/fiber/v2/middleware/requestid"
	"github.com/valyala/fasthttp"

	"shelfmap/handlers/door"
	"shelfmap/models"
	"shelfmap/static"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

const correlationHeader = "X-Correlation-Id"

func (s *Server) useMiddleware(app *fiber.App) {
	app.Use(func(c *fiber.Ctx) error {
		c.Request().Header.Del(correlationHeader) // support looks records up by it, so a caller must not choose it
		return c.Next()
	})
	app.Use(requestid.New(requestid.Config{
		Header: correlationHeader, ContextKey: door.CorrelationKey{}, Generator: func() string { return models.NewID("req") },
	}))
	app.Use(recover.New(recover.Config{EnableStackTrace: true, StackTraceHandler: func(c *fiber.Ctx, cause any) {
		s.log.Error("request panicked", "correlationId", door.CorrelationID(c), "error", fmt.Sprint(cause), "stack", string(debug.Stack()))
	}}))
	app.Use(helmet.New(helmet.Config{ContentSecurityPolicy: contentSecurityPolicy, XFrameOptions: "DENY", ReferrerPolicy: "same-origin"}))
	app.Use(refusePackedBodies, deadline(s.settings.HarvestDeadline+time.Minute))
}

// deadline bounds each request's work, since a caller who hangs up cancels nothing in Fiber.
func deadline(limit time.Duration) fiber.Handler {
	return func(c *fiber.Ctx) error {
		ctx, cancel := context.WithTimeout(context.Background(), max(limit, 5*time.Minute))
		defer cancel()
		c.SetUserContext(ctx)
		return c.Next()
	}
}

// refusePackedBodies keeps Fiber from unpacking a request with no bound on its size.
func refusePackedBodies(c *fiber.Ctx) error {
	if encoding := c.Get(fiber.HeaderContentEncoding); encoding != "" && encoding != "identity" {
		return models.Invalid(fiber.HeaderContentEncoding, "Send the body uncompressed.")
	}
	return c.Next()
}

var takesLinks = regexp.MustCompile(`^[^?]*(/scraper/site|/site/links|/links/import)/?(\?|$)`)

// bodyLimitByRoute lets only link lists be large: a body is read into memory before any handler runs.
func bodyLimitByRoute(header *fasthttp.RequestHeader) fasthttp.RequestConfig {
	if takesLinks.Match(header.RequestURI()) {
		return fasthttp.RequestConfig{MaxRequestBodySize: door.MaxLinksBytes}
	}
	return fasthttp.RequestConfig{MaxRequestBodySize: door.MaxBodyBytes}
}

// mountStatic caches for a year: each file's address carries a hash of its content.
func mountStatic(app *fiber.App) {
	app.Use("/static", filesystem.New(filesystem.Config{Root: http.FS(static.Files), MaxAge: 365 * 24 * 60 * 60}))
}
