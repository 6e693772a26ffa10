// Package team serves the portal's pages about people: the team, invitations, passwords and the account itself.
package team

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/account"
	"shelfmap/internal/app/wallet"
)

// Pages are drawn in the portal's frame.
type Pages struct {
	Portal  pagekit.Portal
	Wallets *wallet.Service
	Team    *account.Team
}

// Mount registers the routes.
func (p Pages) Mount(app *fiber.App) {
	open := p.Portal.Open(app)
	open.Get("/join/:token", p.showJoin)
	open.Post("/join/:token", p.join)
	open.Get("/forgot-password", p.showForgot)
	open.Post("/forgot-password", p.mailPasswordLink)

	signedIn := p.Portal.SignedIn(app)
	signedIn.Get("/team", p.showTeam)
	signedIn.Get("/team/activity", p.showActivity)
	signedIn.Post("/team/invitations", p.invite)
	signedIn.Post("/team/invitations/:id/revoke", p.revokeInvitation)
	signedIn.Post("/team/users/:id/role", p.setRole)
	signedIn.Post("/team/users/:id/remove", p.remove)
	signedIn.Get("/settings", p.showSettings)
	signedIn.Post("/settings/password", p.changePassword)
	signedIn.Post("/settings/sign-out-everywhere", p.signOutEverywhere)
	signedIn.Post("/settings/leave", p.leave)
	signedIn.Get("/settings/data", p.downloadData)
	signedIn.Post("/settings/delete", p.deleteAccount)
}
