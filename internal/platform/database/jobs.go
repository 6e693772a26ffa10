package database

import (
	"context"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/platform/errwrap"
)

// JobLease is how long a running job may show no life. River alone would wait out the longest that any job may take.
const JobLease = 30 * time.Second

// KeepJob renews the lease of a job that this process is working on.
func KeepJob(ctx context.Context, db *gorm.DB, id int64, attempt int) (err error) {
	defer errwrap.While("renewing a job", &err)
	return db.WithContext(ctx).Exec("UPDATE river_job SET attempted_at = now() WHERE id = ? AND attempt = ? AND state = 'running'", id, attempt).Error
}

// RescueJobs offers again each job whose process died, or could not report the job's end.
// One with no attempts left is for River to discard, so a job that kills its process cannot do so for ever.
func RescueJobs(ctx context.Context, db *gorm.DB) (err error) {
	defer errwrap.While("rescuing jobs", &err)
	return db.WithContext(ctx).Exec(`
		UPDATE river_job SET state = 'available', scheduled_at = now() WHERE id IN (
			SELECT id FROM river_job WHERE state = 'running' AND attempt < max_attempts AND attempted_at < now() - make_interval(secs => ?)
			FOR UPDATE SKIP LOCKED)`, JobLease.Seconds()).Error
}

// AnnounceDueJobs wakes the workers of each queue that has a job due, with the notice that River sends for a new job.
func AnnounceDueJobs(ctx context.Context, db *gorm.DB, queues []string) (err error) {
	defer errwrap.While("announcing due jobs", &err)
	return db.WithContext(ctx).Exec(`SELECT pg_notify(current_schema() || '.river_insert', json_build_object('queue', name)::text) FROM unnest(?::text[]) name
		WHERE EXISTS (SELECT FROM river_job WHERE state = 'available' AND queue = name AND scheduled_at <= now())`, Array(queues)).Error
}

// ForgetJobArgument removes a secret from the jobs of a kind that have ended, which River keeps for a while.
func ForgetJobArgument(ctx context.Context, db *gorm.DB, kind, name string) (err error) {
	defer errwrap.While("forgetting a job's argument", &err)
	return db.WithContext(ctx).Exec(`UPDATE river_job SET args = args - CAST(@name AS text)
		WHERE kind = @kind AND finalized_at IS NOT NULL AND args -> CAST(@name AS text) IS NOT NULL`, map[string]any{"kind": kind, "name": name}).Error
}
