package billing

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/models"
	"shelfmap/views/billingpages"
)

func (b *Billing) transfers(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	page, err := pagekit.LoadPage(c, models.DefaultPageSize, func(paging models.Paging) (models.Page[models.TopUp], error) {
		return b.TopUps.Transfers(ctx, actor, c.Query("search"), paging)
	})
	if err != nil {
		return err
	}
	return b.Portal.Render(c, "staff-transfers", "Transfers", billingpages.Transfers(pagekit.Place(c), page))
}

func (b *Billing) confirm(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	err := b.TopUps.Confirm(ctx, actor, c.Params("id"), c.FormValue("amount"))
	return b.Portal.Conclude(c, err, "/staff/transfers", "The transfer is confirmed, and the wallet credited.")
}

func (b *Billing) decline(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	err := b.TopUps.Decline(ctx, actor, c.Params("id"), c.FormValue("reason"))
	return b.Portal.Conclude(c, err, "/staff/transfers", "The transfer is declined.")
}
