package crawl

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"

	"shelfmap/internal/app/pagejob"
	"shelfmap/internal/reader/polite"
	"shelfmap/models"
)

const partKind = "batch_scrape"

// partJob is one of the page engine's turns at one shop of a batch scrape. The other shops' jobs share its crawl, under the row's lock.
type partJob struct {
	crawlID, shop string
	// crawl and part are loaded anew in each transaction, and options in the first.
	crawl   *models.Crawl
	part    *models.CrawlPart
	options *Options
}

func partID(crawlID, shop string) string { return crawlID + "@" + shop }

func openPart(id string) pagejob.Job[outcome] {
	crawlID, shop, _ := strings.Cut(id, "@")
	return &partJob{crawlID: crawlID, shop: shop}
}

func (j *partJob) Lock(tx *gorm.DB) (active bool, err error) {
	if j.crawl, err = lockRunning(tx, j.crawlID); j.crawl == nil {
		return false, err
	}
	j.part = &j.crawl.Parts[slices.IndexFunc(j.crawl.Parts, func(part models.CrawlPart) bool { return part.Shop == j.shop })]
	if j.options == nil {
		plan, err := planOf(*j.crawl)
		if err != nil {
			return false, err
		}
		j.options = &plan.Options
	}
	return true, nil
}

func (j *partJob) Over() bool {
	return j.part.Pending == 0 || j.part.Refusals >= polite.BlockedPagesLimit(j.part.Completed)
}

func (j *partJob) pages(tx *gorm.DB) *gorm.DB {
	return tx.Model(&models.CrawlPage{}).Where("crawl_id = ? AND position BETWEEN ? AND ?", j.crawlID, j.part.First, j.part.Last)
}

func (j *partJob) Next(tx *gorm.DB, ask pagejob.Ask) (pagejob.Plan, error) {
	if ask.Most < 1 {
		return pagejob.Plan{}, nil
	}
	return nextPages(j.pages(tx).Where("position > ?", ask.After), ask.Most, *j.options)
}

func (j *partJob) Read(ctx context.Context, target pagejob.Target, page polite.Page) (pagejob.Reading[outcome], error) {
	read, _, err := readDocument(ctx, target, page, *j.options)
	return read, err
}

func (j *partJob) Store(tx *gorm.DB, batch pagejob.Batch[outcome]) (pagejob.Bill, error) {
	crawl, before := j.crawl, *j.crawl
	for _, result := range batch.Results {
		if err := storeResult(tx, crawl, result); err != nil {
			return pagejob.Bill{}, err
		}
		j.part.Refusals = blockedInARow(j.part.Refusals, result)
	}
	read := crawl.Completed - before.Completed
	j.part.Completed += read
	j.part.Pending -= before.Pending - crawl.Pending
	reason := "Batch scrape of " + crawl.Shop
	if len(crawl.Parts) > 1 {
		reason = fmt.Sprintf("Batch scrape of %d shops", len(crawl.Parts))
	}
	return bill(crawl, batch, read, reason), nil
}

func (j *partJob) Save(tx *gorm.DB) error { return save(tx, j.crawl) }

// End lists the pages that were left as failed, and ends the batch with its last shop. A shop that blocks does not fail the others.
func (j *partJob) End(tx *gorm.DB, ending pagejob.Ending) error {
	crawl, part := j.crawl, j.part
	if part.Pending > 0 {
		part.Interruption = interruption("batch scrape", ending)
		crawl.Problem = cmp.Or(part.Interruption, "The shop turned away too many pages in a row, so its other pages were not asked for.")
		left := map[string]any{"pending": false, "failure_code": codeNotRead, "failure": crawl.Problem, "failed_at": tx.NowFunc()}
		if err := j.pages(tx).Where("pending").Updates(left).Error; err != nil {
			return fmt.Errorf("listing the pages left at %s: %w", j.shop, err)
		}
		crawl.Failed, crawl.Pending, part.Pending = crawl.Failed+part.Pending, crawl.Pending-part.Pending, 0
	}
	if crawl.Pending == 0 {
		concludeBatch(crawl)
	}
	return save(tx, crawl)
}

func concludeBatch(crawl *models.Crawl) {
	crawl.Status = models.CrawlFailed
	for _, part := range crawl.Parts {
		if part.Interruption != "" {
			crawl.Problem = part.Interruption
			return
		}
	}
	if crawl.Completed > 0 {
		crawl.Status, crawl.Problem = models.CrawlCompleted, ""
	}
}
