package web

import (
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/internal/trace"
)

func (s OperatingSettings) logger(out io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: s.LogLevel}
	if s.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}

// observe logs and counts each request. It names the route's pattern, since a path or query can hold a token.
func (s *Server) observe(c *fiber.Ctx) error {
	began := time.Now()
	c.Locals(door.LogKey{}, s.log)
	if err := c.Next(); err != nil && c.App().ErrorHandler(c, err) != nil {
		c.Status(http.StatusInternalServerError)
	}
	route, status, took := c.Route().Path, c.Response().StatusCode(), time.Since(began)
	s.metrics.countRequest(c.Method(), route, status, took)
	level := slog.LevelInfo
	if status < http.StatusBadRequest && isRoutine(route) {
		level = slog.LevelDebug
	}
	s.log.Log(c.UserContext(), level, "request", trace.Field, door.CorrelationID(c), "method", c.Method(), "route", route,
		"status", status, "ms", took.Milliseconds(), "account", door.Actor(c).AccountID, "client", door.ClientIP(c))
	return nil
}

func isRoutine(route string) bool {
	return route == "/healthz" || route == "/readyz" || route == "/static" || strings.HasSuffix(route, "/progress")
}
