package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/handlers/portal"
	"shelfmap/handlers/scraperapi"
	"shelfmap/handlers/staff"
	"shelfmap/internal/database"
	"shelfmap/internal/support"
	"shelfmap/models"
)

func (s *Server) newApp(all services) *fiber.App {
	pages := &portal.Portal{
		Accounts: all.accounts, Wallets: all.wallets, Scrapers: all.scrapers, Harvests: all.harvests, Links: all.links, Runs: all.runs,
		Quotas: all.quotas, BaseURL: s.URL, DemoShopURL: s.DemoShopURL,
	}
	rest := &scraperapi.API{Accounts: all.accounts, Wallets: all.wallets, Scrapers: all.scrapers, Harvests: all.harvests, Links: all.links, Runs: all.runs}

	app := fiber.New(fiber.Config{
		Immutable:             true,
		CaseSensitive:         true,
		DisableStartupMessage: true,
		ReadBufferSize:        32 << 10, // other programs on localhost share the browser's cookies
		BodyLimit:             door.MaxBodyBytes,
		ReadTimeout:           2 * time.Minute,
		IdleTimeout:           2 * time.Minute,
		ErrorHandler:          s.errorHandler(pages, all.support),
	})
	app.Server().HeaderReceived = bodyLimitByRoute
	s.useMiddleware(app)
	app.Get("/healthz", func(c *fiber.Ctx) error {
		if database.Ping(c.UserContext(), all.db) != nil {
			return c.Status(http.StatusServiceUnavailable).SendString("the database does not answer\n")
		}
		return c.SendString("ok\n")
	})
	mountStatic(app)
	rest.Mount(app, door.NewAPI(app, version()))
	pages.Mount(app)
	staff.Console{Portal: pages, Support: all.support}.Mount(app)
	s.mountTopUps(app, all, pages)
	s.mountTeam(app, all, pages)
	return app
}

// errorHandler is the one place where a failed request is logged and answered, in the shape of its door.
func (s *Server) errorHandler(pages *portal.Portal, desk *support.Service) fiber.ErrorHandler {
	return func(c *fiber.Ctx, err error) error {
		refusal := door.Refusal(err)
		if refusal.Code == models.CodeInternal || refusal.Code == models.CodeUnavailable {
			// The route's pattern, not the path, which can hold a token.
			s.log.Error("request failed", "correlationId", door.CorrelationID(c), "method", c.Method(), "route", c.Route().Path, "error", err)
		}
		if refusal.Code != models.CodeUnavailable {
			s.noteError(c, desk, refusal)
		}
		if strings.HasPrefix(c.Path(), "/api/") {
			return scraperapi.WriteError(c, refusal)
		}
		return pages.WriteError(c, refusal)
	}
}

func (s *Server) noteError(c *fiber.Ctx, desk *support.Service, refusal *models.Error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second) // the request's own has ended
	defer cancel()
	if err := desk.NoteError(ctx, door.Actor(c), door.CorrelationID(c), c.Method()+" "+c.Route().Path, refusal); err != nil {
		s.log.Warn("could not keep an error for support", "correlationId", door.CorrelationID(c), "error", err)
	}
}
