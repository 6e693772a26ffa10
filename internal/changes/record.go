package changes

import (
	"gorm.io/gorm"

	"shelfmap/models"
)

// record brings the products' states up to date with a run. Doing it again finds only what a retry added.
func record(tx *gorm.DB, run *Run) error {
	var first bool
	err := tx.Raw("SELECT NOT EXISTS (SELECT FROM product_states WHERE scraper_id = ? AND presence <> 'UNREAD')", run.ScraperID).Scan(&first).Error
	if err != nil {
		return err
	}
	run.Baseline = run.Baseline || first
	// The planner takes rows that were just written for a handful, and would join them in quadratic time.
	if err := tx.Exec("SELECT set_config('enable_nestloop', 'off', true), set_config('jit', 'off', true)").Error; err != nil {
		return err
	}
	values := map[string]any{
		"scraper": *run.ScraperID, "run": run.ID, "baseline": run.Baseline, "ended": *run.FinishedAt, "gone": models.LinkGone,
		"whole": run.Type == models.TypeCategory && run.State == models.RunCompleted,
	}
	then := recordGone
	if run.Baseline {
		then = recordUnread
	}
	if err := tx.Exec(recordRows, values).Error; err != nil {
		return err
	}
	return tx.Exec(then, values).Error
}

// An unknown price or stock leaves the last known one standing.
const recordRows = `
	WITH seen AS (
		SELECT r.position, r.item, r.key, r.url, r.read_at, coalesce(nullif(r.name, ''), s.name, '') AS name,
			coalesce(r.price, s.price) AS price,
			CASE WHEN r.price IS NULL THEN coalesce(s.currency, '') ELSE r.currency END AS currency,
			CASE WHEN r.availability IN ('InStock', 'LimitedAvailability', 'InStoreOnly', 'OnlineOnly') THEN true
				WHEN r.availability IN ('OutOfStock', 'SoldOut', 'Discontinued') THEN false ELSE s.in_stock END AS in_stock,
			coalesce(s.presence, 'GONE') AS presence, s.name AS old_name, s.price AS old_price, s.currency AS old_currency, s.in_stock AS old_stock
		FROM run_rows r LEFT JOIN product_states s ON s.scraper_id = @scraper AND s.key = r.key
		WHERE r.run_id = @run
	), moved AS (
		SELECT * FROM seen
		WHERE (presence, name, price, currency, in_stock) IS DISTINCT FROM ('LISTED', old_name, old_price, old_currency, old_stock)
	), states AS (
		INSERT INTO product_states (scraper_id, key, presence, url, name, price, currency, in_stock)
		SELECT CAST(@scraper AS text), key, 'LISTED', url, name, price, currency, in_stock FROM moved
		ON CONFLICT (scraper_id, key) DO UPDATE SET presence = 'LISTED', url = excluded.url, name = excluded.name,
			price = excluded.price, currency = excluded.currency, in_stock = excluded.in_stock
	), points AS (
		INSERT INTO price_points (scraper_id, key, seen_at, price, currency, in_stock, gone)
		SELECT CAST(@scraper AS text), key, read_at, price, currency, in_stock, false FROM moved
		WHERE (presence, price, currency, in_stock) IS DISTINCT FROM ('LISTED', old_price, old_currency, old_stock)
	), found AS (
		SELECT position, item, CASE WHEN price < old_price THEN 1 ELSE 2 END AS rank,
			CASE WHEN price < old_price THEN 'PRICE_DOWN' ELSE 'PRICE_UP' END AS kind,
			url, name, old_price, price, currency, round((price - old_price) * 100 / nullif(old_price, 0), 2) AS percent
		FROM moved WHERE presence = 'LISTED' AND currency = old_currency AND price <> old_price
		UNION ALL
		SELECT position, item, CASE WHEN in_stock THEN 3 ELSE 4 END, CASE WHEN in_stock THEN 'BACK_IN_STOCK' ELSE 'OUT_OF_STOCK' END,
			url, name, NULL, price, currency, NULL
		FROM moved WHERE presence = 'LISTED' AND in_stock <> old_stock
		UNION ALL
		SELECT position, item, 5, 'NEW', url, name, NULL, price, currency, NULL FROM moved WHERE presence = 'GONE'
	)
	INSERT INTO changes (scraper_id, run_id, kind, url, name, old_price, price, currency, percent)
	SELECT CAST(@scraper AS text), CAST(@run AS text), kind, url, name, old_price, price, currency, percent FROM found
	WHERE NOT CAST(@baseline AS boolean) ORDER BY rank, abs(percent) DESC, position, item`

const recordGone = `
	WITH missing AS (
		SELECT key FROM product_states WHERE scraper_id = @scraper AND CAST(@whole AS boolean)
		UNION SELECT key FROM links WHERE list_id = (SELECT id FROM link_lists WHERE scraper_id = @scraper) AND state = @gone
		EXCEPT SELECT key FROM run_rows WHERE run_id = @run
	), gone AS (
		UPDATE product_states s SET presence = 'GONE' FROM missing
		WHERE s.scraper_id = @scraper AND s.key = missing.key AND s.presence = 'LISTED' RETURNING s.*
	), points AS (
		INSERT INTO price_points (scraper_id, key, seen_at, currency, gone)
		SELECT scraper_id, key, CAST(@ended AS timestamptz), currency, true FROM gone
	)
	INSERT INTO changes (scraper_id, run_id, kind, url, name, old_price, currency)
	SELECT scraper_id, CAST(@run AS text), 'GONE', url, name, price, currency FROM gone ORDER BY url`

// A link that the baseline could not read is not news when it is first read.
const recordUnread = `
	INSERT INTO product_states (scraper_id, key, presence, url)
	SELECT CAST(@scraper AS text), l.key, 'UNREAD', l.url FROM links l JOIN run_pages p USING (position, url)
	WHERE l.list_id = (SELECT id FROM link_lists WHERE scraper_id = @scraper) AND p.run_id = @run AND p.code NOT IN ('OK', 'NO_PRODUCT')
	ON CONFLICT DO NOTHING`
