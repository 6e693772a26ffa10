package pagejob

import (
	"fmt"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/trace"
	"shelfmap/models"
)

// jobRow is a job's place in the queue.
type jobRow struct {
	ID, Kind string
	// AccountID is nil for the operator's own job, which is free.
	AccountID      *string
	Shop           string
	PageKind       models.PageKind
	CorrelationID  string
	Worker, HoldID string
	Claims         int
	// Both times are on the database's clock.
	CreatedAt, ReadAt time.Time
	// Leased means that a worker has the job.
	Leased bool
}

const jobColumns = `id, kind, account_id, shop, page_kind, correlation_id, worker, hold_id, claims,
	created_at, clock_timestamp() AS read_at, leased_until > clock_timestamp() AS leased`

// Entry names a job to queue.
type Entry struct {
	ID, Kind  string
	AccountID *string
	Shop      string
	PageKind  models.PageKind
}

// Enqueue has any instance work on the job, once the transaction commits and until the job ends.
func (e *Engine) Enqueue(tx *gorm.DB, job Entry) (err error) {
	defer errwrap.While("queueing a page job", &err)
	if err := RequireWorker(tx, job.PageKind); err != nil {
		return err
	}
	err = tx.Exec("INSERT INTO page_jobs (id, kind, account_id, shop, page_kind, correlation_id) VALUES (?, ?, ?, ?, ?, ?)",
		job.ID, job.Kind, job.AccountID, job.Shop, job.PageKind, trace.ID(tx.Statement.Context)).Error
	if err != nil {
		return fmt.Errorf("queueing %s: %w", job.ID, err)
	}
	return nil
}

// Working reports whether a worker has the job. The caller has locked the job's record.
func (e *Engine) Working(tx *gorm.DB, id string) (_ bool, err error) {
	defer errwrap.While("checking a page job", &err)
	row, err := findJob(tx, id)
	return row != nil && row.Leased, err
}

// Remove takes a job off the queue. What its worker has read and not yet stored is dropped, and free.
// The caller has locked the job's record.
func (e *Engine) Remove(tx *gorm.DB, id string) (err error) {
	defer errwrap.While("removing a page job", &err)
	var row jobRow
	if err := tx.Raw("DELETE FROM page_jobs WHERE id = ? RETURNING "+jobColumns, id).Scan(&row).Error; err != nil {
		return fmt.Errorf("taking %s off the queue: %w", id, err)
	}
	if row.Leased {
		return e.Wallets.Release(tx, row.HoldID) // The worker gives up the shop's turn itself, once its requests have ended.
	}
	return e.line.Leave(tx, row.Shop, id, 0)
}

func findJob(tx *gorm.DB, id string) (*jobRow, error) {
	var rows []jobRow
	if err := tx.Raw("SELECT "+jobColumns+" FROM page_jobs WHERE id = ? FOR UPDATE", id).Scan(&rows).Error; err != nil || len(rows) == 0 {
		return nil, err
	}
	return &rows[0], nil
}

// postpone also ends the job's lease. It goes behind the jobs at its shop that are due by then.
func postpone(tx *gorm.DB, id string, wait time.Duration) error {
	return tx.Exec(`UPDATE page_jobs SET worker = '', hold_id = '', leased_until = '-infinity', due_at = clock_timestamp() + make_interval(secs => ?)
		WHERE id = ?`, wait.Seconds(), id).Error
}

// dueJobs has, for each shop that no worker is at, the job that is next there. One whose worker died is due again when its lease ends.
// The accounts with the fewest jobs come first, so that one with a thousand holds up nobody.
// Without room for a browser job it has one only if no worker with Chromium is left, so that the job can be ended.
func dueJobs(db *gorm.DB, kinds []string, browserRoom bool, overdue time.Duration, limit int) (rows []jobRow, err error) {
	err = db.Raw(`
		WITH next AS (
			SELECT DISTINCT ON (j.shop) j.* FROM page_jobs j LEFT JOIN shop_turns t ON t.shop = j.shop AND t.holder = j.id
			WHERE j.leased_until <= now() AND j.kind = ANY(?) AND (j.page_kind <> ? OR ? OR NOT EXISTS (`+browserWorkers+`))
			ORDER BY j.shop, t.ticket NULLS LAST, j.due_at
		), loads AS MATERIALIZED (SELECT account_id, count(*) AS jobs FROM page_jobs GROUP BY account_id)
		SELECT `+jobColumns+` FROM next LEFT JOIN loads USING (account_id)
		WHERE due_at <= now() - make_interval(secs => CASE WHEN jobs > 1 THEN ?::float8 ELSE 0 END)
			AND shop NOT IN (SELECT shop FROM page_jobs WHERE leased_until > now())
		ORDER BY jobs NULLS FIRST, due_at LIMIT ?`, database.Array(kinds), models.BrowserPage, browserRoom, browserGrace.Seconds(), overdue.Seconds(), limit).Scan(&rows).Error
	return rows, err
}
