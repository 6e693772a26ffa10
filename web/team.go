package web

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/portal"
	"shelfmap/handlers/team"
	"shelfmap/internal/app/account"
)

func (s *Server) mountTeam(app *fiber.App, all services, pages *portal.Portal) {
	team.Pages{Portal: pages, Wallets: all.wallets, Team: account.NewTeam(all.accounts, all.mails)}.Mount(app)
}
