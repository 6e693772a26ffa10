package urlgroup

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
)

const cachedSurveys = 16

// Cache keeps the surveys last used. A stored set never changes, so they never go stale.
type Cache struct {
	taking singleflight.Group
	recent *lru.Cache[string, *Survey]
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	recent, _ := lru.New[string, *Survey](cachedSurveys) // It refuses only a size below 1.
	return &Cache{recent: recent}
}

// Take surveys the set, unless that is done or under way.
func (c *Cache) Take(ctx context.Context, setID string, source Source, shop string) (*Survey, error) {
	taken, err, _ := c.taking.Do(setID, func() (any, error) {
		if survey, kept := c.recent.Get(setID); kept {
			return survey, nil
		}
		// Other callers may be waiting for this one.
		survey, err := Take(context.WithoutCancel(ctx), source, shop)
		if err == nil {
			c.recent.Add(setID, survey)
		}
		return survey, err
	})
	survey, _ := taken.(*Survey)
	return survey, err
}
