package comparison

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/catalogue"
	"shelfmap/internal/app/changes"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/models"
)

// Query is the table's filters as a caller gives them. It is stored with feed addresses, so the tags must stay.
type Query struct {
	Basis string `json:"basis,omitempty"`
	// Filter is a verdict, or FilterMoved.
	Filter string `json:"filter,omitempty"`
	Brand  string `json:"brand,omitempty"`
	Search string `json:"search,omitempty"`
	// Since is the day from which moves are shown. It is a week ago if empty.
	Since string `json:"since,omitempty"`
	// Sort is SortByGap or SortBySKU, the default.
	Sort string `json:"sort,omitempty"`
}

const (
	// FilterMoved keeps the products of which a rival's offer has changed.
	FilterMoved = "MOVED"
	// SortByGap puts first the products on which the user is furthest above the lowest price.
	SortByGap, SortBySKU = "gap", "sku"
)

var filters = []string{"", string(models.Undercut), string(models.Cheapest), string(models.FarCheapest), string(models.RivalsSoldOut), string(models.Unranked), FilterMoved}

// Table is the products that a query picks. Their figures are as things stand; which are picked, and in what order,
// is as of the last time that matching was ready.
type Table struct {
	Catalogue models.Catalogue
	Basis     models.Basis
	Since     time.Time
	// Matching means that a change is still to reach the matches.
	Matching bool
	Rivals   []Shop
	Rates    []Rate
	// OwnPricesFrom is when the user's own shop was last read, if that is too long ago for a rival's price to count.
	OwnPricesFrom *time.Time
	// WithoutCosts keeps the costs and margins out of what WriteTable writes.
	WithoutCosts bool

	db     *gorm.DB
	market *market
	query  Query
}

// Open checks a query.
func (s *Service) Open(ctx context.Context, actor models.Actor, query Query) (t *Table, err error) {
	defer errwrap.While("opening the comparison", &err)
	db := s.DB.WithContext(ctx)
	query.Filter, query.Sort = strings.ToUpper(strings.TrimSpace(query.Filter)), cmp.Or(strings.ToLower(query.Sort), SortBySKU)
	query.Brand, query.Search = brandKey(models.Storable(query.Brand)), models.Storable(strings.TrimSpace(query.Search))
	t = &Table{db: s.DB, query: query, Basis: cmp.Or(models.Basis(strings.ToUpper(strings.TrimSpace(query.Basis))), models.BasisShown)}
	switch {
	case !slices.Contains(models.Bases, t.Basis):
		return nil, models.Invalid("basis", "The basis is one of %v.", models.Bases)
	case !slices.Contains(filters, query.Filter):
		return nil, models.Invalid("filter", "The filter is one of %v.", filters[1:])
	case query.Sort != SortByGap && query.Sort != SortBySKU:
		return nil, models.Invalid("sort", "The order is by %s or %s.", SortByGap, SortBySKU)
	}
	if t.Matching, err = catalogue.IsMatching(db, actor.AccountID); err != nil {
		return nil, err
	}
	if t.Catalogue, err = catalogue.Load(db, actor.AccountID); err != nil {
		return nil, err
	}
	if t.market, err = marketOf(db, t.Catalogue); err != nil {
		return nil, err
	}
	if t.Since, err = changes.ParseSince(query.Since, t.market.now, 7); err != nil {
		return nil, err
	}
	if t.OwnPricesFrom, err = t.market.outdatedOwnRun(db); err != nil {
		return nil, err
	}
	t.Rates = t.market.foreignRates()
	t.Rivals, err = t.market.rivals(db)
	return t, err
}

// Now is when the table was opened, in the account's zone.
func (t *Table) Now() time.Time { return t.market.now }

func brandKey(brand string) string { return strings.ToLower(strings.TrimSpace(brand)) }

// Count is how many products have a verdict. CHEAPEST includes FAR_CHEAPEST, and "" is all of them.
func (t *Table) Count(verdict models.Verdict) int {
	counts := t.Catalogue.Summary.Verdicts[t.Basis]
	switch verdict {
	case "":
		return t.Catalogue.Summary.Products
	case models.Cheapest:
		return counts[models.Cheapest] + counts[models.FarCheapest]
	}
	return counts[verdict]
}

// skus selects the picked products' SKUs, with their order.
func (t *Table) skus(db *gorm.DB) (picked *gorm.DB, order string) {
	q, account := t.query, t.Catalogue.AccountID
	products := catalogue.Search(db.Table("catalogue_products").Select("sku").Where("account_id = ?", account), q.Search)
	if q.Filter == "" && q.Brand == "" && q.Sort == SortBySKU {
		return products, "sku"
	}
	picked = db.Table("standings").Select("sku").Where("account_id = ? AND basis = ?", account, t.Basis)
	switch q.Filter {
	case "":
	case FilterMoved:
		moved := db.Table("changes").Select("offer_id").Where("scraper_id = ANY(?) AND seen_at >= ?", database.Array(t.Catalogue.Summary.Rivals), t.Since)
		picked = picked.Where("sku IN (?)", db.Table("matches").Select("sku").Where("account_id = ? AND state = ? AND offer_id IN (?)", account, models.Matched, moved))
	case string(models.Cheapest):
		picked = picked.Where("verdict IN ?", []models.Verdict{models.Cheapest, models.FarCheapest})
	default:
		picked = picked.Where("verdict = ?", q.Filter)
	}
	if q.Brand != "" {
		picked = picked.Where("brand = ?", q.Brand)
	}
	if q.Search != "" {
		picked = picked.Where("sku IN (?)", products)
	}
	if q.Sort == SortByGap {
		return picked, "gap DESC NULLS LAST, sku"
	}
	return picked, "sku"
}

// pick lists some of the SKUs, or with a size of 0 all, and counts them.
func (t *Table) pick(ctx context.Context, paging models.Paging) (skus []string, total int, err error) {
	err = database.Snapshot(t.db.WithContext(ctx), func(tx *gorm.DB) error {
		joins := t.query.Search != "" || t.query.Filter == FilterMoved
		if joins {
			if err := database.PlanForBulk(tx); err != nil {
				return err
			}
		}
		picked, order := t.skus(tx)
		picked = picked.Session(&gorm.Session{})
		if paging.Size == 0 {
			return picked.Order(order).Pluck("sku", &skus).Error
		}
		if total = t.Count(models.Verdict(t.query.Filter)); joins || t.query.Brand != "" || t.Matching {
			if err := picked.Select("count(*)").Scan(&total).Error; err != nil {
				return err
			}
		}
		return picked.Order(order).Offset(paging.Offset()).Limit(paging.Size).Pluck("sku", &skus).Error
	})
	if err != nil {
		return nil, 0, fmt.Errorf("picking the products to compare: %w", err)
	}
	return skus, total, nil
}

// rowsOf keeps the order of the SKUs.
func (t *Table) rowsOf(ctx context.Context, skus []string) ([]Row, error) {
	db := t.db.WithContext(ctx)
	var products []models.CatalogueProduct
	err := db.Raw(`SELECT found.* FROM unnest(?::text[]) WITH ORDINALITY wanted (sku, turn),
		LATERAL (SELECT * FROM catalogue_products WHERE account_id = ? AND sku = wanted.sku OFFSET 0) found ORDER BY turn`,
		database.Array(skus), t.Catalogue.AccountID).Scan(&products).Error
	if err != nil {
		return nil, fmt.Errorf("loading the products to compare: %w", err)
	}
	return t.market.rows(db, products, t.Basis, t.Since)
}

// Page returns some of the rows.
func (t *Table) Page(ctx context.Context, paging models.Paging) (page models.Page[Row], err error) {
	defer errwrap.While("paging the comparison", &err)
	if page.Paging, err = paging.Checked(models.DefaultPageSize); err != nil {
		return page, err
	}
	var skus []string
	if skus, page.Total, err = t.pick(ctx, page.Paging); err != nil {
		return page, err
	}
	page.Items, err = t.rowsOf(ctx, skus)
	return page, err
}

// each hands over every row, a batch at a time, holding no connection meanwhile.
func (t *Table) each(ctx context.Context, consume func(Row) error) error {
	skus, _, err := t.pick(ctx, models.Paging{})
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(skus, productsAtOnce) {
		rows, err := t.rowsOf(ctx, batch)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := consume(row); err != nil {
				return err
			}
		}
	}
	return nil
}
