package jobs

import (
	"math/rand/v2"
	"sync"
	"time"
)

// A job that finds its account's share taken waits a step for each that came before it, so a crowd does not spin.
const (
	waitStep    = 100 * time.Millisecond
	longestWait = 5 * time.Second
)

// accountShare keeps one account's slow jobs from taking every worker of a queue in this process.
type accountShare struct {
	limit int

	mu       sync.Mutex
	accounts map[string]*accountJobs
}

type accountJobs struct{ running, turnedAway int }

func newAccountShare(limit int) *accountShare {
	return &accountShare{limit: limit, accounts: map[string]*accountJobs{}}
}

// run does the job if the account has a place left. Otherwise it returns a wait, which frees the worker and costs no attempt.
func (s *accountShare) run(accountID string, do func() (time.Duration, error)) (time.Duration, error) {
	if wait := s.enter(accountID); wait > 0 {
		return wait, nil
	}
	defer s.leave(accountID)
	return do()
}

func (s *accountShare) enter(accountID string) (wait time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	jobs := s.accounts[accountID]
	if jobs == nil {
		jobs = &accountJobs{}
		s.accounts[accountID] = jobs
	}
	if jobs.running < s.limit {
		jobs.running++
		return 0
	}
	jobs.turnedAway++
	longest := min(time.Duration(jobs.turnedAway)*waitStep, longestWait)
	return longest - rand.N(longest/2)
}

func (s *accountShare) leave(accountID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	jobs := s.accounts[accountID]
	if jobs.running--; jobs.running == 0 {
		delete(s.accounts, accountID)
	}
}
