package schedule

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/models"
)

func TestAccountsTakeTurns(t *testing.T) {
	var scrapers []models.Scraper
	for _, id := range []string{"a1", "a2", "a3", "b1", "c1", "b2"} {
		scrapers = append(scrapers, models.Scraper{ID: id, AccountID: id[:1], NextRunAt: &time.Time{}})
	}
	var order []string
	for _, due := range takingTurns(scrapers) {
		order = append(order, due.ScraperID)
	}
	require.Equal(t, []string{"a1", "b1", "c1", "a2", "b2", "a3"}, order)
}
