package portal

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/harvest/probe"
	"shelfmap/views/pages"
)

// MountChecks registers the paid check of a few pages of each address group.
func (p *Portal) MountChecks(app *fiber.App, probes probe.Service) {
	p.SignedIn(app).Post("/scrapers/:id/sitemaps/check", func(c *fiber.Ctx) error {
		ctx, actor := pagekit.Caller(c)
		report, err := probes.Check(ctx, actor, c.Params("id"), c.FormValue("harvest"))
		return p.Conclude(c, err, pages.ScraperPath(c.Params("id"), "sitemaps"), pages.CheckedText(report))
	})
}
