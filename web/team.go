package web

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/portal"
	"shelfmap/handlers/team"
	"shelfmap/internal/app/account"
	"shelfmap/internal/app/harvest"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/app/topup"
)

func (s *Server) mountTeam(app *fiber.App, all services, pages *portal.Portal) {
	// In lock order: whatever takes both a harvest's lock and a scraper's takes the harvest's first.
	people := account.NewTeam(all.accounts, all.mails, harvest.BeforeErasure, topup.BeforeErasure, scraper.BeforeErasure)
	team.Pages{Portal: pages, Wallets: all.wallets, Team: people}.Mount(app)
}
