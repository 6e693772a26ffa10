package door

import (
	"log/slog"
	"strings"

	"github.com/gofiber/fiber/v2"

	"shelfmap/internal/app/account"
	"shelfmap/internal/platform/trace"
	"shelfmap/models"
)

// The largest request bodies.
const (
	MaxBodyBytes  = 4 << 20
	MaxLinksBytes = 64 << 20
)

type (
	actorKey struct{}
	// LogKey is where the server's logger is kept among Fiber's locals.
	LogKey struct{}
	// CorrelationKey is where the request's id is kept among Fiber's locals.
	CorrelationKey struct{}
)

// CorrelationID names this request in logs, records and error answers.
func CorrelationID(c *fiber.Ctx) string {
	id, _ := c.Locals(CorrelationKey{}).(string)
	return id
}

// Log returns a logger whose lines name this request.
func Log(c *fiber.Ctx) *slog.Logger {
	return c.Locals(LogKey{}).(*slog.Logger).With(trace.Field, CorrelationID(c))
}

// SetActor notes who the request is from.
func SetActor(c *fiber.Ctx, actor models.Actor) {
	actor.CorrelationID = CorrelationID(c)
	c.Locals(actorKey{}, actor)
}

// Actor returns who the request is from; it has no account if nobody is known.
func Actor(c *fiber.Ctx) models.Actor {
	actor, _ := c.Locals(actorKey{}).(models.Actor)
	return actor
}

// BearerKey returns the API key that the request carries, or "".
func BearerKey(c *fiber.Ctx) string { return KeyIn(c.Get(fiber.HeaderAuthorization)) }

// KeyIn returns the API key in an Authorization header, or "".
func KeyIn(authorization string) string {
	scheme, key, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(key)
}

// RequireKey lets only requests with a valid API key through.
func RequireKey(accounts *account.Service) fiber.Handler {
	return func(c *fiber.Ctx) error {
		actor, err := accounts.ByKey(c.UserContext(), BearerKey(c))
		if err != nil {
			return err
		}
		SetActor(c, actor)
		return c.Next()
	}
}
