package comparison

import (
	"fmt"
	"time"

	"github.com/shopspring/decimal"
	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

// matchedOffers gives the offers of each of the products, by SKU.
func (m *market) matchedOffers(db *gorm.DB, products []models.CatalogueProduct) (map[string][]models.Offer, error) {
	skus := make([]string, len(products))
	for i, product := range products {
		skus[i] = product.SKU
	}
	var found []struct {
		ProductSKU string
		models.Offer
	}
	// OFFSET keeps each offer an index lookup.
	err := db.Raw(`SELECT m.sku AS product_sku, o.* FROM matches m, LATERAL (SELECT * FROM current_offers WHERE id = m.offer_id OFFSET 0) o
		WHERE m.account_id = ? AND m.sku = ANY(?) AND m.state = ? AND NOT m.hidden`, m.catalogue.AccountID, database.Array(skus), models.Matched).Scan(&found).Error
	if err != nil {
		return nil, fmt.Errorf("loading the matched offers: %w", err)
	}
	bySKU, shops := make(map[string][]models.Offer, len(products)), make([]string, len(found))
	for i, match := range found {
		bySKU[match.ProductSKU], shops[i] = append(bySKU[match.ProductSKU], match.Offer), match.ScraperID
	}
	return bySKU, m.loadShops(db, shops)
}

// rows ranks products as things stand now, with what moved since a moment.
func (m *market) rows(db *gorm.DB, products []models.CatalogueProduct, basis models.Basis, since time.Time) ([]Row, error) {
	if len(products) == 0 {
		return nil, nil
	}
	matched, err := m.matchedOffers(db, products)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, len(products))
	for i, product := range products {
		rows[i] = m.rank(product, matched[product.SKU], basis)
	}
	return rows, addMoves(db, rows, since)
}

// addMoves goes by the changes that runs found since each offer's newest starting point.
func addMoves(db *gorm.DB, rows []Row, since time.Time) error {
	byID := map[int64][]*Offer{}
	var ids []int64
	for _, row := range rows {
		for i, offer := range row.Offers {
			if byID[offer.ID] = append(byID[offer.ID], &row.Offers[i]); len(byID[offer.ID]) == 1 {
				ids = append(ids, offer.ID)
			}
		}
	}
	var changes []models.Change
	err := db.Raw(`SELECT found.* FROM unnest(?::bigint[]) wanted (id),
		LATERAL (SELECT offer_id, number, kind, old_price, currency FROM changes c WHERE offer_id = wanted.id AND seen_at >= ? AND NOT EXISTS (
			SELECT FROM `+pointsOfChanged+` AND afresh AND p.seen_at > c.seen_at OFFSET 0)
			AND (kind NOT IN ? OR (`+inStockBefore+`) IS NOT FALSE) OFFSET 0) found
		ORDER BY number DESC`, database.Array(ids), since, leavingStock).Scan(&changes).Error
	if err != nil {
		return fmt.Errorf("loading what moved: %w", err)
	}
	for _, change := range changes {
		for _, offer := range byID[*change.OfferID] {
			offer.note(change)
		}
	}
	return nil
}

// leavingStock are the changes that sell an offer out, unless inStockBefore says that it already was.
var leavingStock = []models.ChangeKind{models.ChangeOutOfStock, models.ChangeBackOrder, models.ChangePreOrder}

const (
	// pointsOfChanged is the price history of the offer of the change c.
	pointsOfChanged = "price_points p WHERE p.scraper_id = c.scraper_id AND p.key = (SELECT key FROM offers WHERE id = c.offer_id) AND p.offer_id = c.offer_id"
	inStockBefore   = "SELECT in_stock FROM " + pointsOfChanged + " AND p.seen_at < c.seen_at ORDER BY number DESC LIMIT 1"
)

// note takes an offer's changes newest first, so the oldest change wins.
func (o *Offer) note(change models.Change) {
	inStock, _ := models.Stock(o.Availability)
	switch change.Kind {
	case models.ChangePriceDown, models.ChangePriceUp:
		if change.Currency != o.Currency {
			return
		}
		if o.Was = change.OldPrice; o.Was.Decimal.Equal(o.Price.Decimal) {
			o.Was = decimal.NullDecimal{}
		}
	case models.ChangeNew, models.ChangeBackInStock:
		o.Arrived, o.SoldOut = inStock || o.Availability == "", false
	case models.ChangeOutOfStock, models.ChangeBackOrder, models.ChangePreOrder:
		o.Arrived, o.SoldOut = false, !inStock
	}
}
