package portal

import (
	"context"
	"io"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/format/sheet"
	"shelfmap/models"
	"shelfmap/views/pages"
)

// Deprecated: Use pagekit.SessionCookie.
const SessionCookie = pagekit.SessionCookie

// Deprecated: Use pagekit.Routes.
type Routes = pagekit.Routes

// Deprecated: Use pagekit.Caller.
func Caller(c *fiber.Ctx) (context.Context, models.Actor) { return pagekit.Caller(c) }

// Deprecated: Use pagekit.Redirect.
func Redirect(c *fiber.Ctx, path string) error { return pagekit.Redirect(c, path) }

// Deprecated: Use pagekit.Reload.
func Reload(c *fiber.Ctx) error { return pagekit.Reload(c) }

// Deprecated: Use pagekit.Redraw.
func Redraw(c *fiber.Ctx, err error, draw func(pages.Form) error) error {
	return pagekit.Redraw(c, err, draw)
}

// Deprecated: Use pagekit.Place.
func Place(c *fiber.Ctx) pages.Place { return pagekit.Place(c) }

// Deprecated: Use pagekit.Paging.
func Paging(c *fiber.Ctx, defaultSize int) models.Paging { return pagekit.Paging(c, defaultSize) }

// Deprecated: Use pagekit.LoadPage.
func LoadPage[T any](c *fiber.Ctx, defaultSize int, load func(models.Paging) (models.Page[T], error)) (models.Page[T], error) {
	return pagekit.LoadPage(c, defaultSize, load)
}

// Deprecated: Use pagekit.PreviousPage.
func PreviousPage(c *fiber.Ctx) string { return pagekit.PreviousPage(c) }

// Deprecated: Use pagekit.Download.
func Download(c *fiber.Ctx, name string, write func(context.Context, io.Writer) error) error {
	return pagekit.Download(c, name, write)
}

// Deprecated: Use pagekit.AsTable.
func AsTable[T sheet.Table](open func(io.Writer, ...string) (T, error), header []string, fill func(context.Context, sheet.Table) error) func(context.Context, io.Writer) error {
	return pagekit.AsTable(open, header, fill)
}
