package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"shelfmap/internal/app/crawl"
	"shelfmap/internal/platform/database"
)

type crawlBatch struct {
	CrawlID string `json:"crawlId"`
	Batch   int    `json:"batch"`
}

func (crawlBatch) Kind() string                 { return "crawl_batch" }
func (j crawlBatch) subject() string            { return j.CrawlID }
func (crawlBatch) InsertOpts() river.InsertOpts { return runBatch{}.InsertOpts() }

// EnqueueCrawlBatch has any instance do one batch of a crawl.
func (q *Queue) EnqueueCrawlBatch(tx database.Tx, crawlID string, batch int) error {
	return q.enqueue(tx, crawlBatch{crawlID, batch})
}

// WorkCrawls lets this instance take crawl batches.
func (q *Queue) WorkCrawls(scrapes *crawl.Service) {
	work(q, func(ctx context.Context, args crawlBatch) (time.Duration, error) {
		return scrapes.Work(ctx, args.CrawlID, args.Batch)
	})
}
