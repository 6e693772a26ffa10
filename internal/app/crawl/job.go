package crawl

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"shelfmap/internal/app/pagejob"
	"shelfmap/internal/reader/polite"
	"shelfmap/models"
)

const (
	jobKind = "crawl_batch"
	// mostAhead is small, since a page's links are known only once it is stored.
	mostAhead = 32
	// documentWeight allows for a page as source, HTML and Markdown, and for the JSON of them all.
	documentWeight = 6
)

// outcome is a page as a document, with the links on it that the crawl follows.
type outcome struct {
	document []byte
	finalURL string
	links    []string
}

// job is one of the page engine's turns at a crawl.
type job struct {
	id string
	// crawl is loaded anew in each transaction, and the rest in the first.
	crawl   *models.Crawl
	plan    Plan
	inScope func(addr string) bool
}

// Work has the engine take crawls and batch scrapes.
func (s *Service) Work() {
	pagejob.Register(s.pages, pagejob.Kind[outcome]{Name: jobKind, MostAhead: mostAhead, Weight: documentWeight, Open: func(id string) pagejob.Job[outcome] {
		return &job{id: id}
	}})
	pagejob.Register(s.pages, pagejob.Kind[outcome]{Name: partKind, MostAhead: mostAhead, Weight: documentWeight, Open: openPart})
}

func (j *job) Lock(tx *gorm.DB) (active bool, err error) {
	j.crawl, err = lockRunning(tx, j.id)
	if j.crawl == nil || j.inScope != nil {
		return j.crawl != nil, err
	}
	if j.plan, err = planOf(*j.crawl); err != nil {
		return false, err
	}
	j.inScope, err = j.plan.scope(j.crawl.Shop)
	return true, err
}

func (j *job) blocked() bool { return j.crawl.Refusals >= polite.BlockedPagesLimit(j.crawl.Completed) }

func (j *job) Over() bool {
	return j.blocked() || j.crawl.Pending == 0 || j.crawl.Completed >= j.plan.Limit
}

func (j *job) Next(tx *gorm.DB, ask pagejob.Ask) (plan pagejob.Plan, err error) {
	most := min(ask.Most, j.plan.Limit-j.crawl.Completed-ask.UnderWay)
	if most < 1 {
		return plan, nil
	}
	return nextPages(tx.Where("crawl_id = ? AND position > ?", j.id, ask.After), most, j.plan.Options)
}

func nextPages(among *gorm.DB, most int, options Options) (plan pagejob.Plan, err error) {
	var pages []models.CrawlPage
	if err := among.Where("pending").Order("position").Limit(most).Find(&pages).Error; err != nil {
		return plan, fmt.Errorf("finding the next pages: %w", err)
	}
	for _, page := range pages {
		plan.Pages = append(plan.Pages, pagejob.Target{Position: page.Position, Depth: page.Depth, URL: page.URL, Tries: page.Tries, Drawing: options.drawing()})
	}
	return plan, nil
}

// readDocument also returns all of the page's links.
func readDocument(ctx context.Context, target pagejob.Target, page polite.Page, options Options) (read pagejob.Reading[outcome], links []string, err error) {
	document, links, err := render(ctx, target.URL, page, options)
	if err != nil {
		return read, nil, err
	}
	encoded, err := json.Marshal(document)
	if err != nil {
		return read, nil, fmt.Errorf("encoding the document: %w", err)
	}
	return pagejob.Reading[outcome]{Value: outcome{document: encoded, finalURL: page.URL}, Bytes: len(encoded)}, links, nil
}

func (j *job) Read(ctx context.Context, target pagejob.Target, page polite.Page) (pagejob.Reading[outcome], error) {
	read, links, err := readDocument(ctx, target, page, j.plan.Options)
	if err != nil {
		return read, err
	}
	links = slices.DeleteFunc(links, func(link string) bool { return !j.inScope(link) })
	read.Value.links = slices.Clone(links[:min(len(links), 2*maxLimit)])
	for _, link := range read.Value.links {
		read.Bytes += len(link)
	}
	return read, nil
}

// Store keeps a batch's documents, and queues the pages that they link to.
func (j *job) Store(tx *gorm.DB, batch pagejob.Batch[outcome]) (pagejob.Bill, error) {
	crawl, before := j.crawl, j.crawl.Completed
	for _, result := range batch.Results {
		if err := storeResult(tx, crawl, result); err != nil {
			return pagejob.Bill{}, err
		}
		crawl.Refusals = blockedInARow(crawl.Refusals, result)
		// Twice the limit leaves room for failures, and bounds a site with endless links.
		if result.Failure == nil && result.Depth < *j.plan.MaxDepth && crawl.Known < 2*j.plan.Limit+100 {
			if err := queuePages(tx, crawl, result.Value.links, result.Depth+1); err != nil {
				return pagejob.Bill{}, err
			}
		}
	}
	return bill(crawl, batch, crawl.Completed-before, "Crawl of "+crawl.Shop), nil
}

func (j *job) Save(tx *gorm.DB) error { return save(tx, j.crawl) }

func (j *job) End(tx *gorm.DB, ending pagejob.Ending) error {
	crawl := j.crawl
	crawl.Status = models.CrawlFailed
	if cause := interruption("crawl", ending); cause != "" {
		crawl.Problem = cause
	} else if !j.blocked() && crawl.Completed > 0 {
		crawl.Status, crawl.Problem = models.CrawlCompleted, ""
	}
	return save(tx, crawl)
}

// interruption is "" for work that came to its own end.
func interruption(work string, ending pagejob.Ending) string {
	switch {
	case ending.GaveUp:
		return "The " + work + " was interrupted on the server again and again. It keeps the pages read so far."
	case ending.NoBrowser:
		return "The " + work + " stopped, because no worker with Chromium was left. It keeps the pages read so far."
	case ending.OutOfMoney != nil:
		return "The " + work + " stopped, and keeps the pages read so far. " + ending.OutOfMoney.Error()
	}
	return ""
}
