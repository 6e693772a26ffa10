package scraperapi

import (
	"context"

	"shelfmap/handlers/door"
	"shelfmap/handlers/pagekit"
	"shelfmap/handlers/wire"
	"shelfmap/internal/app/comparison"
	"shelfmap/models"
)

func (a *API) mountComparison(group door.Group) {
	route := door.Tagged("Catalogue")
	door.Handle(group, route("GET /catalogue/comparison", "Set each of your products against its rivals"), a.compare)
	door.HandleFile(group, route("GET /catalogue/comparison/download", "Download the comparison as a spreadsheet"),
		[]string{"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "text/csv"}, a.downloadComparison)
	door.Handle(group, route("GET /catalogue/comparison/summary", "Count what you win and lose, with each rival's price index"), a.summariseComparison)
	door.Handle(group, route("GET /catalogue/comparison/history", "Get one product's sellers over time"), a.comparedHistory)
	door.Handle(group, route("GET /catalogue/settings", "Get the VAT, delivery, rates and morning mail"), a.comparisonSettings)
	door.Handle(group, route("PUT /catalogue/settings", "Change some of those settings"), a.saveComparisonSettings)
}

// BasisQuery chooses the footing of a comparison.
type BasisQuery struct {
	Basis string `query:"basis" doc:"SHOWN (the default), NET or DELIVERED"`
}

// ComparisonFilter picks and orders the products.
type ComparisonFilter struct {
	BasisQuery
	Filter string `query:"filter" doc:"UNDERCUT, CHEAPEST, FAR_CHEAPEST, RIVALS_SOLD_OUT, UNRANKED or MOVED"`
	Brand  string `query:"brand"`
	Search string `query:"search" doc:"Text in the SKU, name, brand or codes"`
	Since  string `query:"since" doc:"The day from which moves are shown; a week ago by default"`
	Sort   string `query:"sort" doc:"sku (the default), or gap for the dearest first"`
}

func (f ComparisonFilter) query() comparison.Query {
	return comparison.Query{Basis: f.Basis, Filter: f.Filter, Brand: f.Brand, Search: f.Search, Since: f.Since, Sort: f.Sort}
}

type comparisonInput struct {
	ComparisonFilter
	PageQuery
}

func (a *API) compare(ctx context.Context, actor models.Actor, in *comparisonInput) (wire.Page[wire.ComparedProduct], error) {
	table, err := a.Comparison.Open(ctx, actor, in.query())
	if err != nil {
		return wire.Page[wire.ComparedProduct]{}, err
	}
	page, err := table.Page(ctx, in.paging())
	return wire.PageOf(page, wire.ComparedProductIn(table.Catalogue.Currency)), err
}

type comparisonFileInput struct {
	ComparisonFilter
	Format string `query:"format" enum:"xlsx,csv,csv-semicolon" doc:"xlsx by default"`
}

func (a *API) downloadComparison(ctx context.Context, actor models.Actor, in *comparisonFileInput) error {
	table, err := a.Comparison.Open(ctx, actor, in.query())
	if err != nil {
		return err
	}
	return pagekit.DownloadTable(door.Fiber(ctx), table.FileName(), table.Header(), table.WriteTable)
}

func (a *API) summariseComparison(ctx context.Context, actor models.Actor, in *BasisQuery) (wire.ComparisonSummary, error) {
	table, err := a.Comparison.Open(ctx, actor, comparison.Query{Basis: in.Basis})
	if err != nil {
		return wire.ComparisonSummary{}, err
	}
	indexes, err := table.Indexes(ctx)
	return wire.ComparisonSummaryOf(table, indexes), err
}

type comparedHistoryInput struct {
	BasisQuery
	SKU string `query:"sku"`
}

func (a *API) comparedHistory(ctx context.Context, actor models.Actor, in *comparedHistoryInput) (wire.ComparedHistory, error) {
	table, err := a.Comparison.Open(ctx, actor, comparison.Query{Basis: in.Basis})
	if err != nil {
		return wire.ComparedHistory{}, err
	}
	detail, err := table.Detail(ctx, in.SKU)
	return wire.ComparedHistoryOf(detail, table.Catalogue.Currency), err
}

func (a *API) comparisonSettings(ctx context.Context, actor models.Actor, _ *struct{}) (wire.ComparisonSettings, error) {
	settings, err := a.Comparison.Settings(ctx, actor)
	return wire.ComparisonSettingsOf(settings), err
}

func (a *API) saveComparisonSettings(ctx context.Context, actor models.Actor, in *struct{ Body wire.ComparisonSettings }) (wire.ComparisonSettings, error) {
	if err := a.Comparison.Save(ctx, actor, in.Body.Form()); err != nil {
		return wire.ComparisonSettings{}, err
	}
	return a.comparisonSettings(ctx, actor, nil)
}
