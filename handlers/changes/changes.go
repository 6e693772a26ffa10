// Package changes serves the portal's pages of changes, price histories and alerts.
package changes

import (
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/changes"
	"shelfmap/internal/format/sheet"
	"shelfmap/models"
	"shelfmap/views/changepages"
	"shelfmap/views/pages"
)

const pointsOnAPage = 100

// Pages serves them.
type Pages struct {
	pagekit.Portal
	pagekit.PortalFields
	Changes *changes.Service
}

// Mount registers the routes.
func (p Pages) Mount(app *fiber.App) {
	r := p.SignedIn(app)
	r.Get("/scrapers/:id/changes", p.showChanges)
	r.Get("/scrapers/:id/changes/download", p.download)
	r.Get("/scrapers/:id/history", p.showHistory)
	r.Get("/scrapers/:id/alerts", func(c *fiber.Ctx) error { return p.drawAlerts(c, pages.Form{}) })
	r.Post("/scrapers/:id/alerts", p.saveAlerts)
}

func queryOf(c *fiber.Ctx) changes.Query {
	return changes.Query{ScraperID: c.Params("id"), RunID: c.Query("run"), Kind: c.Query("kind")}
}

func (p Pages) showChanges(c *fiber.Ctx) (err error) {
	ctx, actor := pagekit.Caller(c)
	view := changepages.ChangesView{Place: pagekit.Place(c)}
	if view.Frame, err = p.FrameOf(c, c.Params("id")); err != nil {
		return err
	}
	if view.Report, err = p.Changes.Report(ctx, actor, queryOf(c)); err != nil {
		return err
	}
	if view.Counts, err = view.Report.Counts(ctx); err != nil {
		return err
	}
	if view.Earlier, view.Later, err = view.Report.Neighbours(ctx); err != nil {
		return err
	}
	view.Rows, err = pagekit.LoadPage(c, models.DefaultPageSize, func(paging models.Paging) (models.Page[models.Change], error) {
		return view.Report.Page(ctx, paging)
	})
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Changes in "+view.Frame.Scraper.Name, changepages.Changes(view))
}

func (p Pages) download(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	report, err := p.Changes.Compared(ctx, actor, queryOf(c))
	if err != nil {
		return err
	}
	name := "changes"
	if report.Run != nil {
		name = report.Run.Shop + "-changes-" + report.Run.CreatedAt.UTC().Format(time.DateOnly)
	}
	switch c.Query("format") {
	case "csv":
		return pagekit.Download(c, name+".csv", pagekit.AsTable(sheet.NewCSV, changes.Header, report.WriteTable))
	case "csv-semicolon":
		return pagekit.Download(c, name+".csv", pagekit.AsTable(sheet.NewSemicolonCSV, changes.Header, report.WriteTable))
	}
	return pagekit.Download(c, name+".xlsx", pagekit.AsTable(sheet.NewXLSX, changes.Header, report.WriteTable))
}

func (p Pages) showHistory(c *fiber.Ctx) error {
	frame, err := p.FrameOf(c, c.Params("id"))
	if err != nil {
		return err
	}
	ctx, actor := pagekit.Caller(c)
	history, err := p.Changes.History(ctx, actor, frame.Scraper.ID, c.Query("url"), pagekit.Paging(c, pointsOnAPage))
	if err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Price history", changepages.History(frame, pagekit.Place(c), history))
}

func (p Pages) drawAlerts(c *fiber.Ctx, form pages.Form) (err error) {
	ctx, actor := pagekit.Caller(c)
	view := changepages.AlertsView{Form: form, MailEnabled: p.Changes.MailEnabled()}
	if view.Frame, err = p.FrameOf(c, c.Params("id")); err != nil {
		return err
	}
	if view.Settings, err = p.Changes.Alerts(ctx, actor, view.Frame.Scraper.ID); err != nil {
		return err
	}
	return p.Render(c, "scrapers", "Alerts of "+view.Frame.Scraper.Name, changepages.Alerts(view))
}

func (p Pages) saveAlerts(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	form := changes.AlertForm{Webhook: c.FormValue("webhook"), Threshold: c.FormValue("threshold"), Mail: c.FormValue("mail") != ""}
	if err := p.Changes.SetAlerts(ctx, actor, c.Params("id"), form); err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawAlerts(c, form) })
	}
	return p.Conclude(c, nil, pages.ScraperPath(c.Params("id"), "alerts"), "Alerts saved.")
}
