// Package staff is the support console's door.
package staff

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/support"
	"shelfmap/models"
	"shelfmap/views/staffpages"
)

// Console serves the staff pages inside the portal's frame.
type Console struct {
	pagekit.Portal
	pagekit.PortalFields
	Support *support.Service
}

// Mount registers the routes. The use cases refuse anyone who is not staff.
func (s Console) Mount(app *fiber.App) {
	r := s.SignedIn(app)
	s.mountAccounts(r)
	s.mountWork(r)
	r.Get("/staff/audit", s.showAuditLog)
	r.Get("/staff/system", s.showSystem)
}

func paging(c *fiber.Ctx) models.Paging { return pagekit.Paging(c, models.DefaultPageSize) }

func (s Console) showAuditLog(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	events, err := s.Support.AuditLog(ctx, actor, c.Query("account"), pagekit.Paging(c, 50))
	if err != nil {
		return err
	}
	return s.Render(c, "staff-audit", "Audit log", staffpages.AuditLog(pagekit.Place(c), events))
}

func (s Console) showSystem(c *fiber.Ctx) error {
	system, err := s.Support.System(pagekit.Caller(c))
	if err != nil {
		return err
	}
	return s.Render(c, "staff-system", "System", staffpages.System(system))
}
