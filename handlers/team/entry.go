package team

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/account"
	"shelfmap/views/pages"
	"shelfmap/views/teampages"
)

func (p Pages) showJoin(c *fiber.Ctx) error { return p.drawJoin(c, pages.Form{}) }

func (p Pages) drawJoin(c *fiber.Ctx, form pages.Form) error {
	offer, err := p.Team.Offer(c.UserContext(), c.Params("token"))
	if err != nil {
		return err
	}
	if visitor := door.Actor(c); offer.IsForAnother(visitor) {
		return p.Portal.RenderPlain(c, "Join the team", teampages.JoinAsAnother(c.Path(), offer, visitor.Email))
	}
	return p.Portal.RenderPlain(c, "Join the team", teampages.Join(form, c.Path(), offer))
}

func (p Pages) join(c *fiber.Ctx) error {
	ctx, visitor := pagekit.Caller(c)
	token, err := p.Team.Join(ctx, visitor, c.Params("token"), account.Credentials{Password: c.FormValue("password"), ClientIP: door.ClientIP(c)})
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawJoin(c, form) })
	}
	return p.Portal.Enter(c, token, "/")
}

func (p Pages) showForgot(c *fiber.Ctx) error { return p.drawForgot(c, pages.Form{}) }

func (p Pages) drawForgot(c *fiber.Ctx, form pages.Form) error {
	return p.Portal.RenderPlain(c, "Forgot your password?", teampages.Forgot(form, p.Team.SendsMail(), c.QueryBool("sent")))
}

func (p Pages) mailPasswordLink(c *fiber.Ctx) error {
	if err := p.Team.MailPasswordLink(c.UserContext(), account.Credentials{Email: c.FormValue("email"), ClientIP: door.ClientIP(c)}); err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawForgot(c, form) })
	}
	return pagekit.Redirect(c, "/forgot-password?sent=true")
}
