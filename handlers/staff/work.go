package staff

import (
	"context"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/support"
	"shelfmap/models"
	"shelfmap/views/staffpages"
)

func (s Console) mountWork(r pagekit.Routes) {
	r.Get("/staff/harvests", s.listHarvests)
	r.Get("/staff/harvests/:id", s.showHarvest)
	r.Post("/staff/harvests/:id/stop", s.act("/staff/harvests/", s.Support.StopHarvest, "Stopped."))
	r.Post("/staff/harvests/:id/refund", s.act("/staff/harvests/", s.Support.RefundHarvest, "Refunded."))
	r.Get("/staff/runs", s.listRuns)
	r.Get("/staff/runs/:id", s.showRun)
	r.Post("/staff/runs/:id/stop", s.act("/staff/runs/", s.Support.StopRun, "Stopped."))
	r.Post("/staff/runs/:id/refund", s.act("/staff/runs/", s.Support.RefundRun, "Refunded."))
	r.Get("/staff/charges/:id", s.showCharge)
	r.Post("/staff/charges/:id/refund", s.act("/staff/charges/", s.Support.RefundCharge, "Refunded."))
}

// act does something to the record in the address, and goes back to its page.
func (s Console) act(folder string, do func(context.Context, models.Actor, string) error, success string) fiber.Handler {
	return func(c *fiber.Ctx) error {
		ctx, actor := pagekit.Caller(c)
		return s.Conclude(c, do(ctx, actor, c.Params("id")), folder+c.Params("id"), success)
	}
}

func workFilter(c *fiber.Ctx) support.WorkFilter {
	return support.WorkFilter{AccountID: c.Query("account"), Shop: c.Query("search"), Outcome: c.Query("outcome"), From: c.Query("from"), To: c.Query("to")}
}

func (s Console) listHarvests(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	page, err := s.Support.Harvests(ctx, actor, workFilter(c), paging(c))
	if err != nil {
		return err
	}
	return s.Render(c, "staff-harvests", "Harvests", staffpages.Harvests(pagekit.Place(c), page))
}

func (s Console) showHarvest(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	found, err := s.Support.Harvest(ctx, actor, c.Params("id"))
	if models.CodeOf(err) == models.CodeNotFound {
		return s.showCharge(c)
	} else if err != nil {
		return err
	}
	return s.Render(c, "staff-harvests", "Harvest of "+found.Harvest.Shop, staffpages.Harvest(found))
}

func (s Console) listRuns(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	page, err := s.Support.Runs(ctx, actor, workFilter(c), paging(c))
	if err != nil {
		return err
	}
	return s.Render(c, "staff-runs", "Runs", staffpages.Runs(pagekit.Place(c), page))
}

func (s Console) showRun(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	found, err := s.Support.Run(ctx, actor, c.Params("id"), c.Query("cause"), paging(c))
	if models.CodeOf(err) == models.CodeNotFound {
		return s.showCharge(c)
	} else if err != nil {
		return err
	}
	return s.Render(c, "staff-runs", "Run on "+found.Run.Shop, staffpages.Run(pagekit.Place(c), found))
}

// showCharge also stands in for the report of a harvest or run that was deleted.
func (s Console) showCharge(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	found, err := s.Support.Charge(ctx, actor, c.Params("id"))
	if err != nil {
		return err
	}
	return s.Render(c, "staff", found.Reason, staffpages.Charge(found))
}
