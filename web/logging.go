package web

import (
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/internal/platform/trace"
	"shelfmap/models"
)

func (s OperatingSettings) logger(out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

// refuseUnread answers a request that fasthttp gave up reading, and that so never reached a middleware.
func (s *Server) refuseUnread(answer fiber.ErrorHandler) fiber.ErrorHandler {
	return func(c *fiber.Ctx, err error) error {
		if door.CorrelationID(c) == "" {
			s.identify(c)
			lingerOnClose(c)
			if !slices.Contains(fiber.DefaultMethods, c.Method()) {
				c.Method(fiber.MethodGet) // a made-up method must not become a metric's label
			}
			defer s.record(c, "(unread)", 0)
		}
		return answer(c, err)
	}
}

// observe logs and counts each request. It names the route's pattern, since a path or query can hold a token.
func (s *Server) observe(c *fiber.Ctx) error {
	began := time.Now()
	s.identify(c)
	if err := c.Next(); err != nil && c.App().ErrorHandler(c, err) != nil {
		c.Status(http.StatusInternalServerError)
	}
	s.record(c, c.Route().Path, time.Since(began))
	return nil
}

func (s *Server) record(c *fiber.Ctx, route string, took time.Duration) {
	status := c.Response().StatusCode()
	s.metrics.countRequest(c.Method(), route, status, took)
	level := slog.LevelInfo
	if status < http.StatusBadRequest && isRoutine(route) {
		level = slog.LevelDebug
	}
	s.log.Log(c.UserContext(), level, "request", trace.Field, door.CorrelationID(c), "method", c.Method(), "route", route,
		"status", status, "ms", took.Milliseconds(), "account", door.Actor(c).AccountID, "client", door.ClientIP(c))
}

// identify never takes the correlation id from the caller, since support looks records up by it.
func (s *Server) identify(c *fiber.Ctx) {
	id := models.NewID("req")
	c.Set("X-Correlation-Id", id)
	c.Locals(door.CorrelationKey{}, id)
	c.Locals(door.LogKey{}, s.log)
	door.NoteClient(c, s.settings.TrustedProxy)
}

func isRoutine(route string) bool {
	return route == "/healthz" || route == "/readyz" || route == "/static" || strings.HasSuffix(route, "/progress")
}
