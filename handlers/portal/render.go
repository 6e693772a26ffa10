package portal

import (
	"context"
	"net/http"

	"github.com/a-h/templ"
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/models"
	"shelfmap/views/layout"
	"shelfmap/views/pages"
	"shelfmap/views/ui"
)

const homePath = "/scrapers"

func isHTMX(c *fiber.Ctx) bool { return c.Get("HX-Request") == "true" }

// Caller returns the two things that every use case takes first.
func Caller(c *fiber.Ctx) (context.Context, models.Actor) { return c.UserContext(), door.Actor(c) }

// Render is the one place that chooses between a whole page and its content alone, which htmx asks for.
func (p *Portal) Render(c *fiber.Ctx, section, title string, content templ.Component) error {
	summary, err := p.Wallets.Summary(Caller(c))
	if err != nil {
		return err
	}
	if isHTMX(c) {
		return write(c, templ.Join(content, layout.Balance(ui.Euros(summary.Balance))), nil)
	}
	actor := door.Actor(c)
	return write(c, layout.App(layout.Page{
		Title: title, Section: section, Email: actor.Email, Balance: ui.Euros(summary.Balance),
		Nav: pages.Navigation(actor), Toast: p.takeToast(c), Banners: pages.Banners(actor, summary),
	}), content)
}

// Partial answers htmx with a piece of a page.
func (p *Portal) Partial(c *fiber.Ctx, content templ.Component) error {
	if !isHTMX(c) {
		return Redirect(c, PreviousPage(c))
	}
	return p.Render(c, "", "", content)
}

// RenderPlain draws a page with no side bar.
func (p *Portal) RenderPlain(c *fiber.Ctx, title string, content templ.Component) error {
	return write(c, layout.Plain(layout.Page{Title: title, Toast: p.takeToast(c)}), content)
}

func write(c *fiber.Ctx, frame, content templ.Component) error {
	token, _ := c.Locals(csrfKey{}).(string)
	ctx := ui.WithCSRF(context.Background(), token)
	if content != nil {
		ctx = templ.WithChildren(ctx, content)
	}
	c.Type("html", "utf-8").Vary("HX-Request")
	c.Response().ResetBody()
	return frame.Render(ctx, c.Response().BodyWriter())
}

// Redirect sends the whole window elsewhere, also from inside an htmx swap.
func Redirect(c *fiber.Ctx, path string) error {
	if isHTMX(c) {
		c.Set("HX-Redirect", path)
		return c.SendStatus(http.StatusNoContent)
	}
	return c.Redirect(path, http.StatusSeeOther)
}

// Reload ends a poll by drawing its page afresh.
func Reload(c *fiber.Ctx) error {
	c.Set("HX-Refresh", "true")
	return c.SendStatus(http.StatusNoContent)
}

// WriteError shows a refusal: as a page, or as text that the browser turns into a toast.
func (p *Portal) WriteError(c *fiber.Ctx, refusal *models.Error) error {
	status := door.Status(refusal.Code)
	if refusal.Code == models.CodeScraperNotFound {
		status = http.StatusNotFound
	}
	c.Status(status)
	if isHTMX(c) {
		c.Type("txt", "utf-8")
		if status >= http.StatusInternalServerError {
			return c.SendString(refusal.Message + " Reference: " + door.CorrelationID(c))
		}
		return c.SendString(refusal.Message)
	}
	problem := pages.Problem{Status: status, Code: refusal.Code, Message: refusal.Message, Reference: door.CorrelationID(c), Back: PreviousPage(c)}
	if c.Method() == fiber.MethodGet {
		problem.Again = localPath(c.OriginalURL())
	}
	page := layout.Page{Title: problem.Title(), Toast: p.takeToast(c), NoHelp: status == http.StatusServiceUnavailable}
	return write(c, layout.Plain(page), pages.ErrorPage(problem))
}
