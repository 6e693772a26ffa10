package portal

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/models"
	"shelfmap/views/pages"
)

func (p *Portal) mountWallet(r Routes) {
	r.Get("/wallet", p.showWallet)
}

func (p *Portal) showWallet(c *fiber.Ctx) error {
	ctx, actor := Caller(c)
	summary, err := p.Wallets.Summary(ctx, actor)
	if err != nil {
		return err
	}
	history, err := p.Wallets.History(ctx, actor, Paging(c, models.DefaultPageSize))
	if err != nil {
		return err
	}
	return p.Render(c, "wallet", "Wallet", pages.Wallet(Place(c), summary, history))
}
