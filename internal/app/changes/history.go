package changes

import (
	"context"
	"encoding/hex"
	"strings"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// History is a page of one product's points, newest first. A product that no run has read has none.
type History struct {
	URL, Name string
	Points    models.Page[models.PricePoint]
}

// History finds a product by any spelling of its address.
func (s *Service) History(ctx context.Context, actor models.Actor, scraperID, url string, paging models.Paging) (history History, err error) {
	db := s.db.WithContext(ctx)
	if _, err := scraper.Find(db, actor, scraperID); err != nil {
		return history, err
	}
	if url = strings.TrimSpace(url); url == "" {
		return history, models.Invalid("url", "Give the product's address.")
	}
	const product = "scraper_id = @scraper AND key = decode(@key, 'hex')"
	key := weburl.KeyOf(url)
	values := map[string]any{"scraper": scraperID, "key": hex.EncodeToString(key[:])}
	var known struct{ URL, Name string }
	if err := db.Table("product_states").Select("url, name").Where(product, values).Scan(&known).Error; err != nil {
		return history, err
	}
	history.URL, history.Name = known.URL, known.Name
	history.Points, err = database.Paginate[models.PricePoint](db.Model(&models.PricePoint{}).Where(product, values), "number DESC", paging)
	return history, err
}
