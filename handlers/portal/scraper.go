package portal

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/scraper"
	"shelfmap/models"
	"shelfmap/views/pages"
)

const scrapersOnAPage = 24

func (p *Portal) mountScrapers(r pagekit.Routes) {
	r.Get("/scrapers", p.listScrapers)
	r.Get("/scrapers/new", func(c *fiber.Ctx) error { return p.drawNewScraper(c, pages.Form{Values: pagekit.Place(c).Query}) })
	r.Post("/scrapers", p.createScraper)
	r.Get("/scrapers/:id/edit", p.editScraper)
	r.Post("/scrapers/:id/edit", p.updateScraper)
	r.Post("/scrapers/:id/duplicate", p.duplicateScraper)
	r.Get("/scrapers/:id/delete", p.confirmDelete)
	r.Post("/scrapers/:id/delete", p.deleteScraper)
}

func (p *Portal) searchScrapers(c *fiber.Ctx) (models.Page[models.Scraper], error) {
	ctx, actor := pagekit.Caller(c)
	return pagekit.LoadPage(c, scrapersOnAPage, func(paging models.Paging) (models.Page[models.Scraper], error) {
		return p.Scrapers.Search(ctx, actor, c.Query("search"), paging)
	})
}

func (p *Portal) scraper(c *fiber.Ctx) (models.Scraper, error) {
	ctx, actor := pagekit.Caller(c)
	return p.Scrapers.Get(ctx, actor, c.Params("id"))
}

func (p *Portal) listScrapers(c *fiber.Ctx) error {
	page, err := p.searchScrapers(c)
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Scrapers", pages.Scrapers(pagekit.Place(c), page, p.DemoShopURL))
}

func (p *Portal) drawNewScraper(c *fiber.Ctx, form pages.Form) error {
	return p.Render(c, "scrapers", "New scraper", pages.NewScraper(form))
}

func (p *Portal) createScraper(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	created, err := p.Scrapers.Save(ctx, actor, scraper.Settings{
		Name: c.FormValue("name"), URL: c.FormValue("url"), Type: models.ScraperType(c.FormValue("type")), NameAfterShop: true,
	})
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawNewScraper(c, form) })
	}
	return pagekit.Redirect(c, pages.ScraperPath(created.ID, "links"))
}

func (p *Portal) duplicateScraper(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	twin, err := p.Scrapers.Duplicate(ctx, actor, c.Params("id"))
	return p.Conclude(c, err, pagekit.HomePath, "Made "+twin.Name+".")
}

// deleteScraper asks once more if that would end another scraper's Keep in sync, which the menu's dialog cannot know.
func (p *Portal) deleteScraper(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	id := c.Params("id")
	followers, err := p.Scrapers.Followers(ctx, actor, id)
	if err != nil {
		return err
	}
	if len(followers) > 0 && c.FormValue("endSync") == "" {
		return pagekit.Redirect(c, pages.ScraperPath(id, "delete"))
	}
	if followers, err = p.Scrapers.Delete(ctx, actor, id); err != nil {
		return p.Conclude(c, err, "", "")
	}
	return p.Announce(c, pagekit.HomePath, pages.DeletedToast(followers))
}

func (p *Portal) confirmDelete(c *fiber.Ctx) error {
	found, err := p.scraper(c)
	if err != nil {
		return err
	}
	ctx, actor := pagekit.Caller(c)
	followers, err := p.Scrapers.Followers(ctx, actor, found.ID)
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Delete "+found.Name, pages.DeleteScraper(found, followers))
}
