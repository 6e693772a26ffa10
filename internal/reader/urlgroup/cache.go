package urlgroup

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/singleflight"
)

const cachedSurveys = 16

// Cache keeps the surveys last used. A stored set never changes, so they never go stale.
type Cache struct {
	taking singleflight.Group
	mutex  sync.Mutex
	recent []cached
}

type cached struct {
	setID  string
	survey *Survey
}

// Take surveys the set, unless that is done or under way.
func (c *Cache) Take(ctx context.Context, setID string, source Source, shop string) (*Survey, error) {
	taken, err, _ := c.taking.Do(setID, func() (any, error) {
		survey := c.remove(setID)
		if survey == nil {
			var err error
			// Other callers may be waiting for this one.
			if survey, err = Take(context.WithoutCancel(ctx), source, shop); err != nil {
				return nil, err
			}
		}
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.recent = append([]cached{{setID, survey}}, c.recent[:min(len(c.recent), cachedSurveys-1)]...)
		return survey, nil
	})
	survey, _ := taken.(*Survey)
	return survey, err
}

func (c *Cache) remove(setID string) (survey *Survey) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.IndexFunc(c.recent, func(kept cached) bool { return kept.setID == setID }); i >= 0 {
		survey = c.recent[i].survey
		c.recent = slices.Delete(c.recent, i, i+1)
	}
	return survey
}
