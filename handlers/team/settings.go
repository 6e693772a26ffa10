package team

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/views/pages"
	"shelfmap/views/teampages"
)

func (p Pages) showSettings(c *fiber.Ctx) error { return p.drawSettings(c, teampages.SettingsView{}) }

func (p Pages) drawSettings(c *fiber.Ctx, view teampages.SettingsView) error {
	ctx, actor := pagekit.Caller(c)
	summary, err := p.Wallets.Summary(ctx, actor)
	if err != nil {
		return err
	}
	view.Actor, view.Balance = actor, summary.Balance
	return p.Portal.Render(c, "settings", "Settings", teampages.Settings(view))
}

func (p Pages) changePassword(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	token, err := p.Team.ChangePassword(ctx, actor, c.FormValue("current"), c.FormValue("password"))
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawSettings(c, teampages.SettingsView{Password: form}) })
	}
	return p.Portal.Conclude(c, p.Portal.Enter(c, token, "/settings"), "/settings", "Password changed. Your other browsers are signed out.")
}

func (p Pages) signOutEverywhere(c *fiber.Ctx) error {
	return p.Portal.Conclude(c, p.Team.SignOutEverywhere(pagekit.Caller(c)), "/sign-in", "You are signed out everywhere.")
}

func (p Pages) leave(c *fiber.Ctx) error {
	return p.Portal.Conclude(c, p.Team.Leave(pagekit.Caller(c)), "/sign-in", "You have left the team.")
}

func (p Pages) downloadData(c *fiber.Ctx) error {
	write, err := p.Team.Export(pagekit.Caller(c))
	if err != nil {
		return err
	}
	return pagekit.Download(c, "shelfmap-account.zip", write)
}

func (p Pages) deleteAccount(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	if err := p.Team.Delete(ctx, actor, c.FormValue("own-password"), c.FormValue("confirmation")); err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawSettings(c, teampages.SettingsView{Deletion: form}) })
	}
	return p.Portal.Conclude(c, nil, "/sign-in", "The account is deleted.")
}
