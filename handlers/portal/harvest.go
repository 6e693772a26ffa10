package portal

import (
	"context"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/harvest"
	"shelfmap/models"
	"shelfmap/views/pages"
)

func (p *Portal) readSitemap(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	request := harvest.Request{ScraperID: c.Params("id"), Refresh: c.FormValue("refresh") != ""}
	view := pages.ScraperPath(request.ScraperID, "sitemaps")
	started, err := p.Harvests.Start(ctx, actor, request)
	if code := models.CodeOf(err); !request.Refresh && (code == models.CodeHarvestRunning || code == models.CodeInsufficientBalance) {
		return pagekit.Redirect(c, view) // which explains both
	}
	if err != nil {
		return p.Conclude(c, err, view, "")
	}
	if started.HarvestID != "" {
		p.awaitBriefly(c, started.HarvestID)
	}
	return pagekit.Redirect(c, view)
}

// awaitBriefly spares a small shop a flash of the progress view.
func (p *Portal) awaitBriefly(c *fiber.Ctx, id string) {
	ctx, actor := pagekit.Caller(c)
	ctx, cancel := context.WithTimeout(ctx, 400*time.Millisecond)
	defer cancel()
	_, _ = p.Harvests.Await(ctx, actor, id) // the next page shows whatever state it is in
}

func (p *Portal) showHarvestProgress(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	found, err := p.Harvests.Get(ctx, actor, c.Params("id"))
	if err != nil {
		return err
	}
	if !found.Running() {
		return pagekit.Reload(c)
	}
	return p.Partial(c, pages.HarvestCounts(found))
}

func (p *Portal) stopHarvest(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	if err := p.Harvests.Stop(ctx, actor, c.Params("id")); err != nil {
		return err
	}
	p.awaitBriefly(c, c.Params("id"))
	return pagekit.Redirect(c, pagekit.PreviousPage(c))
}

func (p *Portal) showHarvest(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	found, err := p.Harvests.Get(ctx, actor, c.Params("id"))
	if err != nil {
		return err
	}
	files, err := p.Harvests.Files(ctx, actor, found.ID)
	if err != nil {
		return err
	}
	refunded, err := p.Wallets.RefundedFor(ctx, actor, found.ID)
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Sitemap read of "+found.Shop, pages.HarvestWithRefund(found, files, refunded))
}
