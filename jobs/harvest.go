package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/app/harvest"
	"shelfmap/internal/platform/errwrap"
)

const handoverTime = 10 * time.Second

type harvestHandover struct {
	HarvestID string `json:"harvestId"`
}

func (harvestHandover) Kind() string      { return "harvest_handover" }
func (j harvestHandover) subject() string { return j.HarvestID }
func (harvestHandover) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: 3, Queue: handoverQueue}
}

// LaunchHarvest has a worker run a harvest that this instance recorded.
func (q *Queue) LaunchHarvest(id string) (err error) {
	defer errwrap.While("handing a harvest to a worker", &err)
	ctx, cancel := context.WithTimeout(context.Background(), handoverTime)
	defer cancel()
	_, err = q.client.Insert(ctx, harvestHandover{id}, nil)
	return err
}

// WorkHarvests lets this instance run the harvests of those that only serve the web.
func (q *Queue) WorkHarvests(here harvest.Launcher) {
	work(q, func(_ context.Context, job harvestHandover) (time.Duration, error) {
		return 0, here.LaunchHarvest(job.HarvestID)
	})
}
