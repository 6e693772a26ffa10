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

func (s *Server) mountHealth(app *fiber.App, db *gorm.DB) {
	healthy := func(c *fiber.Ctx) error {
		ctx, cancel := context.WithTimeout(c.UserContext(), probeTime)
		defer cancel()
		if database.Ping(ctx, db) != nil {
			return c.Status(http.StatusServiceUnavailable).SendString("the database does not answer\n")
		}
		return c.SendString("ok\n")
	}
	app.Get("/healthz", healthy)
	app.Get("/readyz", func(c *fiber.Ctx) error {
		if s.draining.Load() {
			return c.Status(http.StatusServiceUnavailable).SendString("shutting down\n")
		}
		return healthy(c)
	})
}
