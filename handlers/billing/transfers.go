package billing

import (
	"errors"
	"net/url"
	"strconv"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/topup"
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
	deleted, err := b.Support.Deleted(ctx, actor, c.Query("search"))
	if err != nil {
		return err
	}
	return b.Portal.Render(c, "staff-transfers", "Transfers", billingpages.Transfers(pagekit.Place(c), page, deleted...))
}

func (b *Billing) showToStaff(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	found, err := b.Support.TopUp(ctx, actor, c.Params("id"))
	if err != nil {
		return err
	}
	mismatched, _ := topup.ParseReceived(c.Query("amount")) // with no amount there is nothing to ask about
	return b.Portal.Render(c, "staff-transfers", "Top-up "+found.Reference, billingpages.StaffTopUp(found, mismatched))
}

func (b *Billing) reverse(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	adjustments, _ := strconv.Atoi(c.FormValue("adjustments")) // the use case refuses a count that is not the transfer's
	err := b.TopUps.Reverse(ctx, actor, topup.Undo{
		ID: c.Params("id"), Reason: c.FormValue("reason"), Adjustments: adjustments, AcceptDebt: c.FormValue("debt") != "",
	})
	return b.Portal.Conclude(c, err, "/staff/top-ups/"+c.Params("id"), "The credit is reversed.")
}

func (b *Billing) confirm(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	err := b.TopUps.Confirm(ctx, actor, c.Params("id"), c.FormValue("amount"), c.FormValue("checked") != "")
	if errors.Is(err, topup.ErrUnexpectedAmount) {
		return pagekit.Redirect(c, "/staff/top-ups/"+c.Params("id")+"?amount="+url.QueryEscape(c.FormValue("amount")))
	}
	return b.Portal.Conclude(c, err, "/staff/transfers", "The transfer is confirmed, and the wallet credited.")
}

func (b *Billing) decline(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	err := b.TopUps.Decline(ctx, actor, c.Params("id"), c.FormValue("reason"))
	return b.Portal.Conclude(c, err, "/staff/transfers", "The transfer is declined.")
}
