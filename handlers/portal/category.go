package portal

import (
	"cmp"
	"strconv"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/linklist"
	"shelfmap/internal/app/run"
	"shelfmap/models"
	"shelfmap/views/pages"
)

const categoriesOnAPage = 10

func (p *Portal) mountCategories(r pagekit.Routes) {
	r.Get("/scrapers/:id/links/categories", func(c *fiber.Ctx) error { return p.drawCategories(c, pages.Form{}) })
	r.Post("/scrapers/:id/links/categories", p.collectCategory)
	r.Post("/scrapers/:id/links/from-scraper", p.addFromScraper)
}

func (p *Portal) drawCategories(c *fiber.Ctx, form pages.Form) error {
	frame, err := p.frame(c)
	if err != nil {
		return err
	}
	ctx, actor := pagekit.Caller(c)
	sources, err := pagekit.LoadPage(c, categoriesOnAPage, func(paging models.Paging) (models.Page[run.Category], error) {
		return p.Runs.CategoryPage(ctx, actor, frame.Scraper, paging)
	})
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Links from a category", pages.CategoryPicker(frame, form, pagekit.Place(c), sources))
}

func formNumber(c *fiber.Ctx, name string) int { return typedNumber(c.FormValue(name)) }

// typedNumber gives 0 for an empty field and -1, which no use case accepts, for nonsense.
func typedNumber(typed string) int {
	number, err := strconv.Atoi(cmp.Or(typed, "0"))
	if err != nil {
		return -1
	}
	return number
}

func (p *Portal) collectCategory(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	if err := p.Runs.CollectCategory(ctx, actor, c.Params("id"), c.FormValue("url"), formNumber(c, "maxPages")); err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawCategories(c, form) })
	}
	return pagekit.Redirect(c, c.Path())
}

func (p *Portal) addFromScraper(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	added, err := p.Links.AddFromScraper(ctx, actor, linklist.FromScraper{ScraperID: c.Params("id"), SourceScraperID: c.FormValue("source"), RunID: c.FormValue("run")})
	return p.concludeAdd(c, err, c.Params("id"), added)
}
