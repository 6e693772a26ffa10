package pagekit

import (
	"net/url"
	"path"
	"slices"

	"github.com/a-h/templ"
	"github.com/gofiber/fiber/v2"

	"shelfmap/views/pages"
)

// PreviousPage is the page of this site that the request came from. It is never an address that only takes a form.
func PreviousPage(c *fiber.Ctx) string {
	referrer, err := url.Parse(c.Get(fiber.HeaderReferer))
	if err != nil {
		return HomePath
	}
	if takes(c, fiber.MethodPost, referrer.Path) && !takes(c, fiber.MethodGet, referrer.Path) {
		return pageAbove(c, referrer.Path)
	}
	return LocalPath(referrer.RequestURI())
}

// pageAbove is the nearest page on the way up from an address, such as /settings for /settings/password.
func pageAbove(c *fiber.Ctx, address string) string {
	for above := path.Dir(LocalPath(address)); above != "/"; above = path.Dir(above) {
		if takes(c, fiber.MethodGet, above) {
			return LocalPath(above)
		}
	}
	return HomePath
}

func takes(c *fiber.Ctx, method, address string) bool {
	return slices.ContainsFunc(c.App().GetRoutes(true), func(route fiber.Route) bool {
		return route.Method == method && fiber.RoutePatternMatch(address, route.Path)
	})
}

// atItsOwnAddress has a whole page that answers a form take the address of the page that held the form.
// Reload, Back and the next form's return then all lead to a page.
func atItsOwnAddress(c *fiber.Ctx, content templ.Component) templ.Component {
	if c.Method() != fiber.MethodPost || IsHTMX(c) || takes(c, fiber.MethodGet, c.Path()) {
		return content
	}
	return templ.Join(content, pages.ReplaceAddress(PreviousPage(c)))
}
