package team

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/account"
	"shelfmap/models"
	"shelfmap/views/pages"
	"shelfmap/views/teampages"
)

func (p Pages) showTeam(c *fiber.Ctx) error { return p.drawTeam(c, teampages.TeamView{}) }

func (p Pages) drawTeam(c *fiber.Ctx, view teampages.TeamView) (err error) {
	ctx, actor := pagekit.Caller(c)
	if view.Roster, err = p.Team.Roster(ctx, actor); err != nil {
		return err
	}
	view.Actor, view.SendsMail = actor, p.Team.SendsMail()
	return p.Portal.Render(c, "team", "Team", teampages.Team(view))
}

func (p Pages) invite(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	invited, err := p.Team.Invite(ctx, actor, account.Invitee{
		Email: c.FormValue("email"), Role: models.Role(c.FormValue("role")), ByMail: c.FormValue("by") == "mail",
	})
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawTeam(c, teampages.TeamView{Form: form}) })
	}
	return p.drawTeam(c, teampages.TeamView{Invited: invited})
}

func (p Pages) revokeInvitation(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	return p.Portal.Conclude(c, p.Team.RevokeInvitation(ctx, actor, c.Params("id")), "/team", "Invitation revoked.")
}

func (p Pages) setRole(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	next := "/team"
	if c.Params("id") == actor.UserID {
		next = "/settings" // a member cannot open the team's page
	}
	return p.Portal.Conclude(c, p.Team.SetRole(ctx, actor, c.Params("id"), models.Role(c.FormValue("role"))), next, "Role changed.")
}

func (p Pages) remove(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	return p.Portal.Conclude(c, p.Team.Remove(ctx, actor, c.Params("id")), "/team", "Removed from the team, and signed out.")
}

func (p Pages) showActivity(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	events, err := pagekit.LoadPage(c, 50, func(paging models.Paging) (models.Page[models.AuditEvent], error) {
		return p.Team.Activity(ctx, actor, paging)
	})
	if err != nil {
		return err
	}
	return p.Portal.Render(c, "team", "Activity", teampages.Activity(pagekit.Place(c), events))
}
