package pagekit

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/internal/platform/giveway"
)

// Routes registers pages behind a chain of checks.
type Routes struct {
	app    *fiber.App
	checks []fiber.Handler
}

func (r Routes) Get(path string, handler fiber.Handler)  { r.add(fiber.MethodGet, path, handler) }
func (r Routes) Post(path string, handler fiber.Handler) { r.add(fiber.MethodPost, path, handler) }

func (r Routes) add(method, path string, handler fiber.Handler) {
	r.app.Add(method, path, append(append([]fiber.Handler{}, r.checks...), handler)...)
}

// Open returns routes that anyone may visit.
func (k Kit) Open(app *fiber.App) Routes {
	return Routes{app, []fiber.Handler{k.loadSession, k.refuseCrossSite, k.csrf()}}
}

// SignedIn returns routes that need a session.
func (k Kit) SignedIn(app *fiber.App) Routes {
	return Routes{app, []fiber.Handler{goFirst, k.loadSession, requireSession, k.refuseCrossSite, k.csrf()}}
}

// goFirst has background work step aside for the page.
func goFirst(c *fiber.Ctx) error {
	defer giveway.Claim()()
	return c.Next()
}
