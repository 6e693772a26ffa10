package run

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/polite"
	"shelfmap/internal/reader/product"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

// result is what became of one page of a batch. An untried page is unchanged.
type result struct {
	page  models.RunPage
	tried bool
	// answered means that the page arrived and was read, whether or not it held a product.
	answered bool
	rows     []models.RunRow
	// next is a category's following page.
	next string
	// failure is set once the page has failed for good.
	failure *polite.Failure
}

type readBatch struct {
	results []result
	rest    time.Duration
	watch   *blockWatch
}

func (s *Service) read(ctx context.Context, batch *claimed) (readBatch, error) {
	results := make([]result, len(batch.pages))
	var targets []polite.Target
	var fetched []*result
	for i, page := range batch.pages {
		results[i].page = page
		if batch.run.Type == models.TypeCategory && page.Step > batch.run.MaxPages {
			results[i].fail(models.PageOverLimit, fmt.Sprintf("The category goes on past the scraper's limit of %d pages.", batch.run.MaxPages))
		} else {
			targets, fetched = append(targets, polite.Target{URL: page.URL, Tries: page.Tries}), append(fetched, &results[i])
		}
	}
	watch := newBlockWatch(batch.run.Repeats)
	var refusals atomic.Int64
	var broken atomic.Pointer[error]
	rest := s.visits.For(batch.run.ID).Batch(ctx, targets, func(i int, page polite.Page) bool {
		r := fetched[i]
		if page.Failure == nil {
			// A page that was fetched is read to its end, even if the run is stopping.
			err := r.extract(context.WithoutCancel(ctx), batch.run, page, s.db.NowFunc())
			if err == nil {
				refusals.Store(0)
				r.answered = true
				if len(r.rows) > 0 {
					return watch.see(i, r.page.Position, models.Fingerprint{})
				}
				return watch.see(i, r.page.Position, fingerprintOf(page.Body))
			}
			if !errors.As(err, &page.Failure) {
				broken.Store(&err)
				return false
			}
		}
		r.noteFailure(page.Failure)
		return !r.failure.Unwelcome() || int(refusals.Add(1)) < polite.RefusalLimit(pagesAnswered(&batch.run))
	})
	if err := broken.Load(); err != nil {
		return readBatch{}, fmt.Errorf("reading a page of %s: %w", batch.run.Shop, *err)
	}
	return readBatch{results, rest, watch}, nil
}

func (r *result) fail(code, message string) {
	r.tried, r.page.Code, r.page.Message = true, code, message
}

func (r *result) noteFailure(failure *polite.Failure) {
	r.page.Tries, r.rows = r.page.Tries+1, nil
	if failure.WorthAnotherTry(r.page.Tries) {
		r.tried = true // and still pending
		return
	}
	r.fail(string(failure.Code), failure.Message)
	r.failure = failure
}

func (r *result) extract(ctx context.Context, run models.Run, page polite.Page, now time.Time) error {
	r.tried, r.page.Code, r.page.Reader = true, models.PageRead, product.Version
	if sentHome(r.page.URL, page.URL) {
		r.fail(models.PageNoProduct, "The link leads on to the shop's home page, so the product is probably gone.")
		return nil
	}
	items, next, err := itemsOn(ctx, reading{kind: run.Type, fields: run.Mapping, currency: run.Currency}, r.page.URL, htmldoc.Page{URL: page.URL, ContentType: page.ContentType, Body: page.Body})
	if err != nil {
		return err
	}
	if len(items) == 0 {
		r.fail(models.PageNoProduct, "The page was read, but holds no product.")
		return nil
	}
	if weburl.OnShop(next, run.Shop) && !weburl.TooLong(next) {
		r.next = next
	}
	for i, item := range items {
		row := rowOf(item)
		row.RunID, row.Position, row.Item, row.ReadAt = run.ID, r.page.Position, i, now
		r.rows = append(r.rows, row)
	}
	return nil
}

// sentHome notices what shops do with a product that is gone; their home page often features another one.
// A redirect that keeps the link's query, as from /index.php?product=5 to /?product=5, still means that product.
func sentHome(listed, final string) bool {
	_, asked, _ := strings.Cut(listed, "?")
	_, kept, _ := strings.Cut(final, "?")
	script := strings.HasPrefix(weburl.Path(listed), "/index.")
	return len(weburl.Path(final)) <= 1 && len(weburl.Path(listed)) > 1 && (!script || kept == "" || kept != asked)
}

func rowOf(item product.Item) models.RunRow {
	key := weburl.KeyOf(item.URL)
	row := models.RunRow{
		Key: key[:], URL: item.URL, Name: item.Name, Price: item.Price, OldPrice: item.OldPrice, HighPrice: item.HighPrice,
		Currency: item.Currency, Availability: item.Availability, Brand: item.Brand, SKU: item.SKU, GTIN: item.GTIN, Image: item.Image,
		Extra: item.Extra, Sources: item.Sources, MPN: item.MPN, NoPriceReason: item.NoPriceReason, Reader: product.Version,
	}
	if row.Extra == nil {
		row.Extra = map[string]string{}
	}
	if row.Sources == nil {
		row.Sources = map[string]string{}
	}
	return row
}
