package web

import (
	"context"
	"net/http"
	"time"

	"github.com/gofiber/fiber/v2"
	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
)

// probeTime makes a database that hangs fail a check as one that is down does.
const probeTime = 3 * time.Second

const noAnswer = "the database does not answer"

func (s *Server) mountHealth(app *fiber.App, db *gorm.DB) {
	app.Get("/healthz", func(c *fiber.Ctx) error {
		ctx, cancel := context.WithTimeout(c.UserContext(), probeTime)
		defer cancel()
		if database.Ping(ctx, db) != nil {
			return failCheck(c, noAnswer)
		}
		return c.SendString("ok\n")
	})
	app.Get("/readyz", func(c *fiber.Ctx) error {
		ctx, cancel := context.WithTimeout(c.UserContext(), probeTime)
		defer cancel()
		switch {
		case s.draining.Load():
			return failCheck(c, "shutting down")
		case database.Ping(ctx, db) != nil:
			return failCheck(c, noAnswer)
		case !database.HasRoom(ctx, db):
			return failCheck(c, "the database's disk is full")
		}
		return c.SendString("ok\n")
	})
}

func failCheck(c *fiber.Ctx, reason string) error {
	return c.Status(http.StatusServiceUnavailable).SendString(reason + "\n")
}
