package run

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/product"
	"shelfmap/models"
)

// Results is the rows of one run that hold a search text.
type Results struct {
	Run     models.Run
	Columns []Column
	db      *gorm.DB
	search  string
	price   PriceFilter
}

// Results opens a run's rows.
func (s *Service) Results(ctx context.Context, actor models.Actor, id, search string) (*Results, error) {
	run, err := s.Get(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	return &Results{Run: run, Columns: Columns(run.Type, run.Mapping), db: s.db, search: models.Storable(strings.TrimSpace(search))}, nil
}

// PriceFilter picks rows by their price. Empty keeps them all.
type PriceFilter string

const (
	PriceMissing PriceFilter = "none"
	// PriceJudged keeps the prices that were judged from the visible page.
	PriceJudged PriceFilter = "judged"
)

// Keep narrows the results to the rows that the filter picks.
func (r *Results) Keep(filter PriceFilter) error {
	if filter != "" && filter != PriceMissing && filter != PriceJudged {
		return models.Invalid("price", "The price filter is %s or %s.", PriceMissing, PriceJudged)
	}
	r.price = filter
	return nil
}

// Judged reports whether a row's price was judged from the visible page, rather than stated in the shop's data.
func Judged(row models.RunRow) bool {
	return row.Price.Valid && row.Sources["price"] == product.SourceVisible
}

func (r *Results) rows(ctx context.Context) *gorm.DB {
	query := r.db.WithContext(ctx).Model(&models.RunRow{}).Where("run_id = ?", r.Run.ID)
	switch r.price {
	case PriceMissing:
		query = query.Where("price IS NULL")
	case PriceJudged:
		query = query.Where("price IS NOT NULL AND sources ->> 'price' = ?", product.SourceVisible)
	}
	if r.search == "" {
		return query
	}
	return query.Where(`strpos(lower(concat_ws(' ', name, brand, sku, gtin, mpn, availability, url,
		(SELECT string_agg(value, ' ') FROM jsonb_each_text(extra)))), lower(?)) > 0`, r.search)
}

// Page returns one page, in list order unless sort names a field, then optionally ",asc" or ",desc". Unknown values come last.
func (r *Results) Page(ctx context.Context, sort string, paging models.Paging) (models.Page[models.RunRow], error) {
	order := clause.Expr{SQL: "position, item"}
	if sort != "" {
		field, descending := strings.CutSuffix(strings.TrimSuffix(sort, ",asc"), ",desc")
		i := slices.IndexFunc(r.Columns, func(c Column) bool { return c.Field == field })
		if i < 0 {
			return models.Page[models.RunRow]{}, models.Invalid("sort", "These results have no such column.")
		}
		order = clause.Expr{SQL: "? NULLS LAST, position, item", Vars: []any{r.Columns[i].sql}}
		if descending {
			order.SQL = "? DESC NULLS LAST, position, item"
		}
	}
	return database.Paginate[models.RunRow](r.rows(ctx), clause.OrderBy{Expression: order}, paging)
}

// Filled counts, for each column, the rows that have a value.
func (r *Results) Filled(ctx context.Context) ([]int, error) {
	counts := make([]int, len(r.Columns))
	values, targets := make([]any, len(counts)), make([]any, len(counts))
	for i, column := range r.Columns {
		values[i], targets[i] = column.sql, &counts[i]
	}
	return counts, r.rows(ctx).Select(strings.Repeat(", count(?)", len(counts))[2:], values...).Row().Scan(targets...)
}

// Each hands over every row in list order, a batch at a time, holding no connection meanwhile.
// It fails if the rows were pruned or deleted before the last was read.
func (r *Results) Each(ctx context.Context, consume func([]models.RunRow) error) error {
	err := database.InBatches(r.rows(ctx), "position, item", func(row models.RunRow) []any { return []any{row.Position, row.Item} }, consume)
	if err != nil {
		return err
	}
	return database.StillThere(r.db.WithContext(ctx).Model(&models.Run{}).Where("id = ? AND (items = 0 OR scraper_id IS NOT NULL AND NOT pruned)", r.Run.ID))
}
