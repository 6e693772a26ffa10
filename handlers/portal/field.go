package portal

import (
	"net/http"
	"strings"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/scraper"
	"shelfmap/models"
	"shelfmap/views/pages"
)

func (p *Portal) mountFields(r pagekit.Routes) {
	r.Get("/scrapers/:id/fields", func(c *fiber.Ctx) error { return p.drawFields(c, nil, pages.Form{}) })
	r.Post("/scrapers/:id/fields", p.saveFields)
	r.Post("/scrapers/:id/fields/sample", p.loadSample)
	r.Post("/scrapers/:id/fields/preview", p.previewFields)
}

// typedFields pairs the form's two columns, leaving out the rows with no selector.
func typedFields(c *fiber.Ctx) (rows []pages.FieldRow, mapping map[string]string, err error) {
	names, selectors := pagekit.Posted(c)["field"], pagekit.Posted(c)["selector"]
	rows, mapping = []pages.FieldRow{}, map[string]string{}
	for i := range min(len(names), len(selectors)) {
		row := pages.FieldRow{Name: strings.TrimSpace(names[i]), Selector: strings.TrimSpace(selectors[i])}
		if row.Selector == "" {
			continue
		}
		if _, twice := mapping[row.Name]; twice {
			err = models.Invalid("mapping."+row.Name, "Two rows have this name.")
		}
		rows, mapping[row.Name] = append(rows, row), row.Selector
	}
	return rows, mapping, err
}

// drawFields shows the saved mapping when rows is nil.
func (p *Portal) drawFields(c *fiber.Ctx, rows []pages.FieldRow, form pages.Form) error {
	frame, err := p.frame(c)
	if err != nil {
		return err
	}
	view := pages.FieldsView{ScraperFrame: frame, Rows: rows, Form: form}
	_, mapping, _ := typedFields(c)
	if rows == nil {
		mapping, view.Rows = frame.Scraper.Mapping, pages.FieldRows(frame.Scraper.Mapping)
	}
	ctx, actor := pagekit.Caller(c)
	view.Preview, err = p.Runs.Preview(ctx, actor, frame.Scraper.ID, mapping)
	if view.Refusal = pagekit.Fixable(err); err != nil && view.Refusal == nil {
		return err
	}
	return p.Render(c, "scrapers", "Fields of "+frame.Scraper.Name, pages.Fields(view))
}

func (p *Portal) saveFields(c *fiber.Ctx) error {
	found, err := p.scraper(c)
	if err != nil {
		return err
	}
	rows, mapping, err := typedFields(c)
	if err == nil {
		ctx, actor := pagekit.Caller(c)
		_, err = p.Scrapers.Edit(ctx, actor, found.ID, func(settings *scraper.Settings) { settings.Mapping = mapping })
	}
	if refusal := pagekit.Fixable(err); refusal != nil {
		c.Status(http.StatusUnprocessableEntity)
		return p.drawFields(c, rows, pages.Form{Values: pagekit.Posted(c), Error: "Not saved. " + pages.MappingProblem(refusal)})
	}
	return p.Conclude(c, err, pages.ScraperPath(found.ID, "fields"), "Saved. The next run uses these fields.")
}

func (p *Portal) loadSample(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	rows, _, _ := typedFields(c)
	draw := func(form pages.Form) error { return p.drawFields(c, rows, form) }
	if err := p.Runs.LoadSample(ctx, actor, c.Params("id"), c.FormValue("url")); err != nil {
		return pagekit.Redraw(c, err, draw)
	}
	return draw(pages.Form{})
}

func (p *Portal) previewFields(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	_, mapping, _ := typedFields(c)
	preview, err := p.Runs.Preview(ctx, actor, c.Params("id"), mapping)
	if err != nil && pagekit.Fixable(err) == nil {
		return err
	}
	return p.Partial(c, pages.FieldPreview(preview, pagekit.Fixable(err)))
}
