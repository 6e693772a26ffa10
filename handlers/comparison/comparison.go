// Package comparison serves the portal's comparison of the user's prices with their rivals'.
package comparison

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/comparison"
	"shelfmap/models"
	"shelfmap/views/comparisonpages"
	"shelfmap/views/pages"
)

// Pages serves it.
type Pages struct {
	pagekit.Portal
	Comparison *comparison.Service
}

// Mount registers the routes.
func (p Pages) Mount(app *fiber.App) {
	r := p.SignedIn(app)
	r.Get("/comparison", p.showTable)
	r.Get("/comparison/download", p.download)
	r.Get("/comparison/product", p.showProduct)
	r.Get("/comparison/settings", func(c *fiber.Ctx) error { return p.drawSettings(c, pages.Form{}) })
	r.Post("/comparison/settings", p.saveSettings)
}

// queryOf reads the table's filters from the address.
func queryOf(c *fiber.Ctx) comparison.Query {
	return comparison.Query{
		Basis: c.Query("basis"), Filter: c.Query("filter"), Brand: c.Query("brand"), Search: c.Query("search"), Since: c.Query("since"),
		Sort: c.Query("sort", comparison.SortByGap),
	}
}

func (p Pages) showTable(c *fiber.Ctx) (err error) {
	ctx, actor := pagekit.Caller(c)
	view := comparisonpages.TableView{Place: pagekit.Place(c)}
	if view.Table, err = p.Comparison.Open(ctx, actor, queryOf(c)); err != nil {
		return err
	}
	if view.Indexes, err = view.Table.Indexes(ctx); err != nil {
		return err
	}
	view.Rows, err = pagekit.LoadPage(c, models.DefaultPageSize, func(paging models.Paging) (models.Page[comparison.Row], error) {
		return view.Table.Page(ctx, paging)
	})
	if err != nil {
		return err
	}
	return p.Render(c, comparisonpages.Section, "Comparison", comparisonpages.Table(view))
}

func (p Pages) download(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	table, err := p.Comparison.Open(ctx, actor, queryOf(c))
	if err != nil {
		return err
	}
	return pagekit.DownloadTable(c, table.FileName(), table.Header(), table.WriteTable)
}

func (p Pages) showProduct(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	table, err := p.Comparison.Open(ctx, actor, queryOf(c))
	if err != nil {
		return err
	}
	detail, err := table.Detail(ctx, c.Query("sku"))
	if err != nil {
		return err
	}
	return p.Render(c, comparisonpages.Section, models.Shortened(detail.Product.Name, 80), comparisonpages.Product(pagekit.Place(c), table, detail))
}
