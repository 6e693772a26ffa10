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
	history, err := LoadPage(c, models.DefaultPageSize, func(paging models.Paging) (models.Page[models.WalletLine], error) {
		return p.Wallets.History(ctx, actor, paging)
	})
	if err != nil {
		return err
	}
	return p.Render(c, "wallet", "Wallet", pages.Wallet(Place(c), summary, history))
}
