// Package pageread is the one way to read a fetched page. A few kilobytes of HTML can cost a parser, a selector or
// the Markdown converter gigabytes or hours, so any page that needs one of them is read in a child process that bounds both.
package pageread

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"shelfmap/internal/platform/isolate"
	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/polite"
	"shelfmap/internal/reader/product"
	"shelfmap/internal/reader/weburl"
)

var limits = isolate.Limits{
	MemoryBytes: 512 << 20,
	CPUTime:     10 * time.Second,
	AnswerBytes: 64 << 20,
	// One shop gets half: a child for each core, up to as many as it has pages open.
	Children: 2 * min(max(runtime.GOMAXPROCS(0), 2), polite.AtOnce),
	IdleTime: 30 * time.Second,
}

var inChild = isolate.Func[request, answer]{Name: "page-reader", Do: answerTo}

// A child takes over here, before main, so no program has to make room for it.
func init() { inChild.ServeIfChild() }

// shared belongs to the process, as the cores and the memory do.
var shared = newReader(limits)

type reader struct {
	pool   *isolate.Pool[request, answer]
	limits isolate.Limits
}

func newReader(limits isolate.Limits) reader { return reader{isolate.NewPool(inChild, limits), limits} }

// Read parses the page at most once. The error is a *polite.Failure if the page is at fault, and otherwise the
// server's or the context's.
func Read(ctx context.Context, page htmldoc.Page, want Want) (Result, error) {
	return shared.read(ctx, page, want)
}

func (r reader) read(ctx context.Context, page htmldoc.Page, want Want) (Result, error) {
	if found, ok := quickly(page, want); ok {
		return Result{Product: found, HasProduct: true}, nil
	}
	shop := weburl.Shop(page.URL)
	got, err := r.pool.Call(ctx, shop, request{URL: page.URL, ContentType: page.ContentType, Want: want}, page.Body)
	switch {
	case errors.Is(err, isolate.ErrMemory):
		return Result{}, tooComplex("it needs more than %d MiB of memory", r.limits.MemoryBytes>>20)
	case errors.Is(err, isolate.ErrTime):
		return Result{}, tooComplex("it needs more than %g seconds of work", r.limits.CPUTime.Seconds())
	case errors.Is(err, isolate.ErrAnswer):
		return Result{}, tooComplex("it gives more than %d MiB of results", r.limits.AnswerBytes>>20)
	case errors.Is(err, isolate.ErrCrash):
		slog.ErrorContext(ctx, "a page crashed its reader", "shop", shop, "error", err)
		return Result{}, tooComplex("Shelfmap could not make sense of it")
	case err != nil:
		return Result{}, fmt.Errorf("reading a page of %s: %w", shop, err)
	case got.BadMapping != "":
		return Result{}, fmt.Errorf("compiling the mapping: %s", got.BadMapping)
	case got.Unreadable != "":
		return Result{}, tooComplex("%s", got.Unreadable)
	}
	return got.Result, nil
}

// The most that is read in this process. Handing a page to a child costs more than reading its JSON-LD.
const quickPageBytes, quickDataBytes = 2 << 20, 64 << 10

func quickly(page htmldoc.Page, want Want) (found product.Product, ok bool) {
	if !want.onlyProduct() || len(page.Body) > quickPageBytes {
		return found, false
	}
	doc, data := htmldoc.Open(page), 0
	for _, block := range doc.JSONLD {
		data += len(block)
	}
	if data > quickDataBytes {
		return found, false
	}
	return product.Quick(doc, want.Currency)
}

func tooComplex(cause string, args ...any) *polite.Failure {
	return &polite.Failure{Code: polite.TooComplex, Message: "The page is too complex to read: " + fmt.Sprintf(cause, args...) + "."}
}
