package portal

import (
	"cmp"
	"net/url"
	"strconv"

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

func (p *Portal) editScraper(c *fiber.Ctx) error {
	found, err := p.scraper(c)
	if err != nil {
		return err
	}
	values := url.Values{
		"name": {found.Name}, "description": {found.Description}, "url": {found.URL}, "sitemapUrl": {found.SitemapURL}, "groupId": {found.GroupID},
		"type": {string(found.Type)}, "maxPages": {strconv.Itoa(found.MaxPages)}, "currency": {found.Currency},
	}
	if found.Disabled {
		values.Set("disabled", "true")
	}
	return p.drawEditScraper(c, found, pages.Form{Values: values})
}

func (p *Portal) drawEditScraper(c *fiber.Ctx, found models.Scraper, form pages.Form) error {
	groups, err := p.Scrapers.Groups(pagekit.Caller(c))
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Edit "+found.Name, pages.EditScraper(found, form, groups))
}

func (p *Portal) updateScraper(c *fiber.Ctx) error {
	found, err := p.scraper(c)
	if err != nil {
		return err
	}
	ctx, actor := pagekit.Caller(c)
	_, err = p.Scrapers.Edit(ctx, actor, found.ID, func(settings *scraper.Settings) {
		settings.Name, settings.NameAfterShop, settings.Description = c.FormValue("name"), true, c.FormValue("description")
		settings.URL, settings.SitemapURL = c.FormValue("url"), c.FormValue("sitemapUrl")
		settings.GroupID, settings.Disabled = cmp.Or(c.FormValue("groupId"), settings.GroupID), c.FormValue("disabled") != ""
		settings.Type, settings.MaxPages = cmp.Or(models.ScraperType(c.FormValue("type")), settings.Type), cmp.Or(formNumber(c, "maxPages"), settings.MaxPages)
		if typed := pagekit.Posted(c); typed.Has("currency") {
			settings.Currency = new(typed.Get("currency"))
		}
	})
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawEditScraper(c, found, form) })
	}
	return p.Conclude(c, nil, pages.ScraperPath(found.ID, "links"), "Saved.")
}

func (p *Portal) duplicateScraper(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	twin, err := p.Scrapers.Duplicate(ctx, actor, c.Params("id"))
	return p.Conclude(c, err, pagekit.HomePath, "Made "+twin.Name+".")
}

func (p *Portal) deleteScraper(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	return p.Conclude(c, p.Scrapers.Delete(ctx, actor, c.Params("id")), pagekit.HomePath, "The scraper is deleted.")
}
