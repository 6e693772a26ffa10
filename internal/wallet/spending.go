package wallet

import (
	"context"
	"time"

	"gorm.io/gorm"

	"shelfmap/models"
)

// SpendingDays is how far back Spending looks.
const SpendingDays = 30

func noteSpending(tx *gorm.DB, accountID, scraperID string, spent models.Money) error {
	if spent == 0 {
		return nil
	}
	return tx.Exec(`INSERT INTO wallet_days VALUES (?, ?::date, ?, ?)
		ON CONFLICT (account_id, day, scraper_id) DO UPDATE SET spent = wallet_days.spent + excluded.spent`,
		accountID, tx.NowFunc().UTC().Format(time.DateOnly), scraperID, int64(spent)).Error
}

// DaySpending is what pages cost on one UTC day.
type DaySpending struct {
	Day   time.Time
	Spent models.Money
}

// ScraperSpending has no id or name for deleted scrapers and API calls, which it sums.
type ScraperSpending struct {
	ScraperID, Name string
	Spent           models.Money
}

// Spending is what pages have cost lately, before any refund.
type Spending struct {
	Total models.Money
	// Days has every day, oldest first, and Scrapers the ten dearest.
	Days     []DaySpending
	Scrapers []ScraperSpending
}

// Spending sums the last SpendingDays.
func (s *Service) Spending(ctx context.Context, actor models.Actor) (spending Spending, err error) {
	db := s.db.WithContext(ctx)
	from := db.NowFunc().UTC().AddDate(0, 0, 1-SpendingDays).Format(time.DateOnly)
	err = db.Raw(`
		SELECT days.day, coalesce(sum(spent), 0)::bigint AS spent
		FROM (SELECT ?::date + generate_series(0, ?::int - 1) AS day) days
		LEFT JOIN wallet_days w ON w.day = days.day AND account_id = ? GROUP BY 1 ORDER BY 1`,
		from, SpendingDays, actor.AccountID).Scan(&spending.Days).Error
	if err != nil {
		return spending, err
	}
	for _, day := range spending.Days {
		spending.Total += day.Spent
	}
	err = db.Raw(`
		SELECT coalesce(s.id, '') AS scraper_id, coalesce(s.name, '') AS name, sum(w.spent)::bigint AS spent
		FROM (SELECT scraper_id, sum(spent) AS spent FROM wallet_days WHERE account_id = ? AND day >= ?::date GROUP BY 1) w
		LEFT JOIN scrapers s ON s.id = w.scraper_id GROUP BY 1, 2 ORDER BY 3 DESC, 2 LIMIT 10`,
		actor.AccountID, from).Scan(&spending.Scrapers).Error
	return spending, err
}
