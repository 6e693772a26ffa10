package jobs

import (
	"shelfmap/internal/app/crawl"
	"shelfmap/internal/app/run"
	"shelfmap/internal/platform/database"
)

// EnqueueRunBatch has nothing to do, since an unfinished run is always queued.
//
// Deprecated: the page engine works runs.
func (*Queue) EnqueueRunBatch(database.Tx, string, int) error { return nil }

// EnqueueCrawlBatch has nothing to do, since an unfinished crawl is always queued.
//
// Deprecated: the page engine works crawls.
func (*Queue) EnqueueCrawlBatch(database.Tx, string, int) error { return nil }

// WorkRuns has nothing to do.
//
// Deprecated: the page engine works runs.
func (*Queue) WorkRuns(*run.Service) {}

// WorkCrawls has nothing to do.
//
// Deprecated: the page engine works crawls.
func (*Queue) WorkCrawls(*crawl.Service) {}
