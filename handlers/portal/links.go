package portal

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/linklist"
	"shelfmap/models"
	"shelfmap/views/pages"
	"shelfmap/views/ui"
)

func (p *Portal) mountLinks(r pagekit.Routes) {
	r.Get("/link-lists", p.listLinkLists)
	r.Get("/scrapers/:id/links", p.showLinks)
	r.Post("/scrapers/:id/links/remove", p.removeLinks)
	r.Post("/scrapers/:id/links/restore", p.restoreLinks)
	r.Post("/scrapers/:id/links/undo-add", p.undoAdd)
	r.Get("/scrapers/:id/links/progress", p.showAddProgress)
}

// frame loads what the heading and tabs of a scraper's pages show.
func (p *Portal) frame(c *fiber.Ctx) (pages.ScraperFrame, error) { return p.FrameOf(c, c.Params("id")) }

func (p *Portal) listLinkLists(c *fiber.Ctx) error {
	page, err := p.searchScrapers(c)
	if err != nil {
		return err
	}
	return p.Render(c, "link-lists", "Link lists", pages.LinkLists(pagekit.Place(c), page))
}

func linkFilter(c *fiber.Ctx) linklist.Filter {
	return linklist.Filter{Search: c.FormValue("search"), State: models.LinkState(c.FormValue("state"))}
}

func (p *Portal) showLinks(c *fiber.Ctx) error {
	frame, err := p.frame(c)
	if err != nil {
		return err
	}
	ctx, actor := pagekit.Caller(c)
	links, err := pagekit.LoadPage(c, models.DefaultPageSize, func(paging models.Paging) (models.Page[models.Link], error) {
		return p.Links.Links(ctx, actor, frame.Scraper.List.ID, linklist.Query{Filter: linkFilter(c), Paging: paging})
	})
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", frame.Scraper.Name, pages.Links(frame, pagekit.Place(c), links))
}

func (p *Portal) removeLinks(c *fiber.Ctx) (err error) {
	ctx, actor := pagekit.Caller(c)
	id := c.Params("id")
	var removed linklist.Removed
	if c.FormValue("which") == "matching" {
		removed, err = p.Links.RemoveMatching(ctx, actor, id, linkFilter(c))
	} else {
		removed, err = p.Links.Remove(ctx, actor, id, pagekit.Posted(c)["url"])
	}
	back := pages.ScraperPath(id, "links")
	if err != nil {
		return p.Conclude(c, err, back, "")
	}
	if removed.Removed == 0 {
		return p.Announce(c, back, ui.Toast{Text: "There was nothing to remove.", Tone: ui.Info})
	}
	if c.FormValue("which") != "matching" {
		back = pagekit.PreviousPage(c)
	}
	return p.Announce(c, back, pages.RestoreToast(removed.List, "Removed "+ui.Plural(removed.Removed, "link", "links")+"."))
}

func (p *Portal) restoreLinks(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	list, err := p.Links.Restore(ctx, actor, c.Params("id"), c.FormValue("change"))
	return p.Conclude(c, err, pages.ScraperPath(c.Params("id"), "links"), "Restored. The list has "+ui.Plural(list.LinkCount, "link", "links")+".")
}

// concludeAdd shows the list, with what the add did to it.
func (p *Portal) concludeAdd(c *fiber.Ctx, err error, scraperID string, added linklist.Added) error {
	list := pages.ScraperPath(scraperID, "links")
	if err != nil {
		return p.Conclude(c, err, list, "")
	}
	return p.Announce(c, list, pages.AddedToast(scraperID, added, pages.AddedText(added)))
}

func (p *Portal) undoAdd(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	removed, err := p.Links.UndoAdd(ctx, actor, c.Params("id"), linklist.Span{After: formNumber(c, "after"), Through: formNumber(c, "through")})
	return p.Conclude(c, err, pagekit.PreviousPage(c),
		"Took "+ui.Plural(removed.Removed, "link", "links")+" off again. The list has "+ui.Plural(removed.List.LinkCount, "link", "links")+".")
}

func (p *Portal) showAddProgress(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	added, err := p.Links.Progress(ctx, actor, c.Params("id"))
	if err != nil {
		return err
	}
	return p.Partial(c, pages.AddProgress(c.Params("id"), added, c.QueryInt("of")))
}
