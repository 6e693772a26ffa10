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
	// In lock order: the account's harvests, then its scrapers.
	people := account.NewTeam(all.accounts, all.mails, harvest.BeforeErasure, topup.BeforeErasure, scraper.BeforeErasure)
	team.Pages{Portal: pages, Wallets: all.wallets, Team: people}.Mount(app)
}
