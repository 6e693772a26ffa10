package pagejob

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/database"
)

const (
	// jobLease is a little over a hold's, so that whoever takes a dead worker's job finds its hold gone.
	jobLease   = wallet.HoldLease + time.Second
	renewEvery = wallet.HoldLease / 6
	// checkEvery is how soon a turn hears that it is stopped, or that others wait for its shop.
	checkEvery = 400 * time.Millisecond
)

// lease is what a turn or a single page has taken: a place in the shop's line, and a hold unless it is free.
type lease struct {
	holder, holdID string

	// The rest is for a job's turn.
	kind, worker string
	// cutOff ends its open requests, and giveWay asks it to start no more.
	cutOff, giveWay func()
}

// leases are renewed and checked all together, so that a thousand cost no more statements than one.
type leases struct {
	mu   sync.Mutex
	held map[*lease]bool
}

func (l *leases) keep(kept *lease) (forget func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held[kept] = true
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.held, kept)
	}
}

func (l *leases) all() []*lease {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.held))
}

func (l *leases) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.held)
}

func each(held []*lease, field func(*lease) string) (values []string) {
	for _, l := range held {
		if value := field(l); value != "" {
			values = append(values, value)
		}
	}
	return values
}

func holderOf(l *lease) string { return l.holder }
func holdOf(l *lease) string   { return l.holdID }
func workerOf(l *lease) string { return l.worker }

// renewLeases passes over a job that is being committed, which renews it too.
func (e *Engine) renewLeases() {
	e.withLeases(e.leases.all(), "renew", func(db *gorm.DB, held []*lease) error {
		holdsErr := e.Wallets.RenewAll(db, each(held, holdOf))
		turnsErr := e.line.Keep(db, each(held, holderOf))
		jobsErr := db.Exec(`UPDATE page_jobs SET leased_until = clock_timestamp() + make_interval(secs => ?)
			WHERE id IN (SELECT id FROM page_jobs WHERE worker = ANY(?) FOR UPDATE SKIP LOCKED)`, jobLease.Seconds(), database.Array(each(held, workerOf))).Error
		return errors.Join(holdsErr, turnsErr, jobsErr)
	})
}

// checkLeases cuts off the turns that were stopped or have lost their job or money, and has those give way that others wait for.
func (e *Engine) checkLeases() {
	turns := slices.DeleteFunc(e.leases.all(), func(l *lease) bool { return l.worker == "" })
	e.withLeases(turns, "check", func(db *gorm.DB, turns []*lease) error {
		awaited, err := awaitedWorkers(db, each(turns, workerOf))
		if err != nil {
			return err
		}
		holds, err := e.Wallets.Standing(db, each(turns, holdOf))
		if err != nil {
			return err
		}
		stopped, err := e.stoppedJobs(db, turns)
		if err != nil {
			return err
		}
		for _, l := range turns {
			switch others, kept := awaited[l.worker]; {
			case !kept || stopped[l.holder] || l.holdID != "" && !holds[l.holdID]:
				l.cutOff()
			case others:
				l.giveWay()
			}
		}
		return nil
	})
}

func (e *Engine) withLeases(held []*lease, action string, do func(*gorm.DB, []*lease) error) {
	if len(held) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), renewEvery)
	defer cancel()
	if err := do(e.DB.WithContext(ctx), held); err != nil {
		e.Log.Warn("could not "+action+" the leases of page jobs", "error", err)
	}
}

// awaitedWorkers has the workers that still have their job, and whether anyone waits for its shop.
func awaitedWorkers(db *gorm.DB, workers []string) (map[string]bool, error) {
	var rows []struct {
		Worker  string
		Awaited bool
	}
	err := db.Raw(`
		SELECT worker, shop IN (
			SELECT shop FROM page_jobs WHERE leased_until <= now() AND due_at <= now()
			UNION ALL SELECT shop FROM shop_turns WHERE expires_at > now() GROUP BY shop HAVING count(*) > 1) AS awaited
		FROM page_jobs WHERE worker = ANY(?)`, database.Array(workers)).Scan(&rows).Error
	awaited := make(map[string]bool, len(rows))
	for _, row := range rows {
		awaited[row.Worker] = row.Awaited
	}
	return awaited, err
}

func (e *Engine) stoppedJobs(db *gorm.DB, turns []*lease) (map[string]bool, error) {
	byKind := map[string][]string{}
	for _, l := range turns {
		if e.kinds[l.kind].stopped != nil {
			byKind[l.kind] = append(byKind[l.kind], l.holder)
		}
	}
	stopped := map[string]bool{}
	for kind, ids := range byKind {
		ids, err := e.kinds[kind].stopped(db, ids)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			stopped[id] = true
		}
	}
	return stopped, nil
}
