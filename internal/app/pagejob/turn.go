package pagejob

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"gorm.io/gorm"

	"shelfmap/internal/app/wallet"
	"shelfmap/internal/platform/trace"
	"shelfmap/internal/reader/polite"
	"shelfmap/models"
)

const (
	// longestTurn lets jobs spread over the instances, and those past maxTurns have their turn.
	longestTurn = 2 * time.Minute
	// A turn commits at least so often, but all turns together do not much more often than each commitGap.
	commitEvery = 2 * time.Second
	commitGap   = 20 * time.Millisecond
	commitBytes = 2 << 20
	// leastAhead is the pages that a turn first plans and holds money for. That grows with the shop's speed.
	leastAhead = 16
)

// turn is one worker's stay at the head of a shop's line, with one job. Pages are read all the while, also during its commits.
// Its fields belong to the goroutine that commits, but for those that never change.
type turn[T any] struct {
	*Engine
	kind   Kind[T]
	job    Job[T]
	row    jobRow
	worker string
	hold   wallet.Hold
	pace   *polite.Turn

	// No page is started once starting has ended, and open requests are cut off when fetching has.
	starting, fetching     context.Context
	cancelStarting, cutOff context.CancelFunc
	// startedAny keeps a slow robots.txt from using up each turn before its first page.
	startedAny atomic.Bool
	planned    chan *Target
	arrivals   chan *arrival[T]

	// ahead is how many pages should be under way, and underWay how many are planned or being read.
	ahead, underWay int
	lastPlanned     int
	unfinished      map[int]bool
	// drained means that the job or the wallet had fewer pages than were last asked for, and starved that they had none at first.
	drained, starved bool

	// results wait for the next commit, with the memory that they hold.
	results     []Result[T]
	memory      []*share
	resultBytes int
}

func newTurn[T any](e *Engine, kind Kind[T], row jobRow) *turn[T] {
	return &turn[T]{
		Engine: e, kind: kind, job: kind.Open(row.ID), row: row, worker: models.NewID("wrk"),
		ahead: min(leastAhead, kind.MostAhead), unfinished: map[int]bool{},
	}
}

// take claims the job, calls claimed, and reads until the turn is over. It reports false if there was nothing to read yet.
func (t *turn[T]) take(claimed func()) (worked bool, err error) {
	var first []Target
	err = t.transact(func(tx *gorm.DB) (err error) {
		first, worked, err = t.claim(tx)
		return err
	})
	claimed()
	if err != nil {
		return false, fmt.Errorf("claiming the job: %w", err)
	}
	if !worked {
		return false, nil
	}
	began := time.Now()
	t.pace = t.visits.For(t.row.Shop, t.row.CreatedAt, t.row.ReadAt).Begin()
	t.fetching, t.cutOff = context.WithCancel(trace.With(t.working, t.row.CorrelationID))
	defer t.cutOff()
	longest := longestTurn
	if t.draws(t.row) {
		longest = longestBrowserTurn
	}
	t.starting, t.cancelStarting = context.WithTimeout(t.fetching, longest)
	defer context.AfterFunc(t.accepting, t.stopStarting)()
	defer t.leases.keep(&lease{holder: t.row.ID, holdID: t.hold.ID, kind: t.row.Kind, worker: t.worker, cutOff: t.cutOff, giveWay: func() {
		if t.startedAny.Load() && time.Since(began) >= polite.ShortestTurn {
			t.stopStarting()
		}
	}})()
	if err = t.run(first); err == nil {
		return true, nil
	}
	if errors.Is(err, errJobLost) && t.wasRemoved() {
		err = nil
	}
	abandonErr := t.transact(func(tx *gorm.DB) error { return t.abandon(tx, err) })
	return true, errors.Join(err, abandonErr)
}

func (t *turn[T]) wasRemoved() bool {
	row, err := findJob(t.DB, t.row.ID)
	return row == nil && err == nil
}

func (t *turn[T]) stopStarting() {
	t.pace.Close()
	t.cancelStarting()
}

// transact goes on after a stop, so that what was read is still stored and charged.
func (t *turn[T]) transact(do func(*gorm.DB) error) error {
	ctx, cancel := context.WithTimeout(trace.With(context.Background(), t.row.CorrelationID), 10*time.Minute)
	defer cancel()
	return t.DB.WithContext(ctx).Transaction(do)
}

// run collects the pages as they arrive, and commits whenever that is due. It returns with no request open.
func (t *turn[T]) run(first []Target) error {
	t.planned, t.arrivals = make(chan *Target, t.kind.MostAhead), make(chan *arrival[T], t.kind.MostAhead)
	go t.startPages()
	defer func() {
		t.cutOff()
		for a := range t.arrivals {
			t.note(a)
		}
		t.forgetResults()
	}()
	t.starved = len(first) == 0
	t.plan(first, t.ahead)
	for {
		began := time.Now()
		if err := t.collect(); err != nil {
			return err
		}
		t.adjustAhead(time.Since(began))
		var next []Target
		var over bool
		t.committing.enter(context.Background())
		err := t.transact(func(tx *gorm.DB) (err error) {
			next, over, err = t.commit(tx)
			return err
		})
		t.committing.leave()
		if err != nil || over {
			return err
		}
		t.forgetResults()
		t.plan(next, t.ahead-t.underWay)
		if t.underWay == 0 {
			t.stopStarting() // The wallet covers no more. The next claim finds out why.
		}
	}
}

func (t *turn[T]) plan(targets []Target, asked int) {
	t.underWay, t.drained = t.underWay+len(targets), len(targets) < asked
	for _, target := range targets {
		t.unfinished[target.Position], t.lastPlanned = true, target.Position
		t.planned <- &target
	}
}

func (t *turn[T]) interval() time.Duration {
	return max(commitEvery, time.Duration(t.leases.count())*commitGap)
}

// collect takes in arrivals until a commit is due: by the clock, for their size, or to plan more pages before the shop runs idle.
func (t *turn[T]) collect() error {
	due := time.After(t.interval())
	for t.underWay > 0 {
		runsLow := !t.drained && t.underWay <= t.ahead/2 && t.starting.Err() == nil
		if len(t.results) > 0 && (due == nil || runsLow || t.resultBytes >= commitBytes) && len(t.arrivals) == 0 {
			break
		}
		select {
		case a, open := <-t.arrivals:
			if !open {
				t.underWay = 0 // The pages that were planned and never started.
			} else if t.note(a); a.err != nil {
				return a.err
			}
		case <-due:
			due = nil
		}
	}
	return nil
}

func (t *turn[T]) note(a *arrival[T]) {
	t.underWay--
	if a.memory != nil {
		t.memory, t.resultBytes = append(t.memory, a.memory), t.resultBytes+a.bytes
	}
	if !a.tried {
		return
	}
	t.results = append(t.results, a.Result)
	if !a.Again {
		delete(t.unfinished, a.Position)
	}
}

func (t *turn[T]) forgetResults() {
	for _, held := range t.memory {
		held.resize(0)
	}
	t.results, t.memory, t.resultBytes = nil, nil, 0
}

// adjustAhead aims at two to four commits' worth of pages, so that a slow shop holds little of the wallet.
func (t *turn[T]) adjustAhead(took time.Duration) {
	switch {
	case took < t.interval() && 2*len(t.results) >= t.ahead:
		t.ahead = min(2*t.ahead, t.kind.MostAhead)
	case took >= t.interval() && 8*len(t.results) < t.ahead:
		t.ahead = max(t.ahead/2, min(leastAhead, t.kind.MostAhead))
	}
}

func (t *turn[T]) resume() int {
	if len(t.unfinished) == 0 {
		return t.lastPlanned + 1
	}
	return slices.Min(slices.Collect(maps.Keys(t.unfinished)))
}
