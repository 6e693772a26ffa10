package scraperapi

import (
	"context"
	"strconv"
	"time"

	"shelfmap/handlers/door"
	"shelfmap/internal/app/run"
	"shelfmap/models"
)

// maxErrors bounds the one answer that is not a page.
const maxErrors = 10_000

func (a *API) mountRuns(group door.Group) {
	route := door.Tagged("Runs and data")
	for _, method := range []string{"POST", "GET"} {
		door.Handle(group, route(method+" /scraper/{id}/run", "Start a run, at one page's price for each page read"), a.StartRun)
		door.Handle(group, route(method+" /scraper/{id}/stop", "Stop the scraper's run, keeping its rows"), a.StopRun)
	}
	door.Handle(group, route("GET /scraper/load-history", "List runs, newest first"), a.ListRuns)
	door.Handle(group, route("POST /scraper/load-history/job/{runId}/retry", "Retry a run's failed and untried links"), a.retryRun)
	door.Handle(group, route("GET /scraper/load-history/group/{groupId}/job/{runId}/errors", "List a run's failed links, 10,000 at a time"), a.listErrors)
	door.Handle(group, route("GET /scraper/data/group/{groupId}", "List scraped rows"), a.ListData)
	door.Handle(group, route("GET /scraper/{id}/get-sample-data", "Get up to 100 rows of the last run"), a.sampleData)
}

// RunID names a run. It is null when a stop found nothing running.
type RunID struct {
	ID *string `json:"id"`
}

func (a *API) StartRun(ctx context.Context, actor models.Actor, in *ScraperPath) (RunID, error) {
	started, err := a.Runs.Start(ctx, actor, in.ID, run.AllLinks)
	return RunID{&started.ID}, err
}

func (a *API) StopRun(ctx context.Context, actor models.Actor, in *ScraperPath) (RunID, error) {
	id, err := a.Runs.Stop(ctx, actor, in.ID)
	return RunID{orNull(id)}, err
}

// RunPath names a run in the address.
type RunPath struct {
	RunID string `path:"runId"`
}

func (a *API) retryRun(ctx context.Context, actor models.Actor, in *RunPath) (RunID, error) {
	return RunID{&in.RunID}, a.Runs.Retry(ctx, actor, in.RunID)
}

// Run is a run on the wire.
type Run struct {
	ID             string          `json:"id"`
	ScraperID      *string         `json:"scraperId"`
	GroupID        string          `json:"groupId"`
	State          models.RunState `json:"state" enum:"QUEUED,RUNNING,COMPLETED,WARNING,FAILED,STOPPED"`
	Started        time.Time       `json:"started"`
	Finished       *time.Time      `json:"finished"`
	SuccessLinks   int             `json:"successLinks"`
	ErrorLinks     int             `json:"errorLinks"`
	ItemsQuantity  int             `json:"itemsQuantity"`
	Attempted      int             `json:"attempted"`
	NotAttempted   int             `json:"notAttempted"`
	StopReason     *string         `json:"stopReason" doc:"USER, WALLET_BUDGET, SPENDING_CAP or SHOP_BLOCKING"`
	CostMicros     int64           `json:"costMicros"`
	UnchangedLinks int             `json:"unchangedLinks" doc:"Not read, as their sitemap date was unchanged; their rows are carried over"`
	SavedMicros    int64           `json:"savedMicros"`
	NoPriceItems   *int            `json:"noPriceItems" doc:"Rows without a price. Null until the run ends, and for an old run whose rows were deleted uncounted."`
}

// RunsInput asks for a page of runs.
type RunsInput struct {
	ScraperID string `query:"scraperId" doc:"Leave out for all of the account's runs"`
	PageQuery
}

func (a *API) ListRuns(ctx context.Context, actor models.Actor, in *RunsInput) (Page[Run], error) {
	page, err := a.Runs.History(ctx, actor, in.ScraperID, in.paging())
	return pageOf(page, func(r models.Run) Run {
		return Run{
			ID: r.ID, ScraperID: r.ScraperID, GroupID: r.GroupID, State: r.State, Started: wireTime(r.CreatedAt), Finished: optionalTime(r.FinishedAt),
			SuccessLinks: r.Succeeded, ErrorLinks: r.Failed, ItemsQuantity: r.Items, Attempted: r.Attempted(), NotAttempted: r.Untried(),
			StopReason: orNull(string(r.StopReason)), CostMicros: int64(r.Cost), UnchangedLinks: r.Unchanged, SavedMicros: int64(r.Saved),
			NoPriceItems: r.NoPrice,
		}
	}), err
}

// LinkError is a link that gave no row.
type LinkError struct {
	URL     string `json:"url"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

// ErrorsInput asks for a run's failed links.
type ErrorsInput struct {
	GroupID string `path:"groupId"`
	RunPath
	Offset int `query:"offset" minimum:"0" doc:"How many to skip. X-Total-Count says how many there are."`
}

// RunErrors returns up to limit failed links, and how many there are.
func (a *API) RunErrors(ctx context.Context, actor models.Actor, in *ErrorsInput, limit int) ([]LinkError, int, error) {
	pages, total, err := a.Runs.Errors(ctx, actor, in.GroupID, in.RunID, in.Offset, limit)
	return listOf(pages, func(p models.RunPage) LinkError { return LinkError{p.URL, p.Code, p.Message} }), total, err
}

func (a *API) listErrors(ctx context.Context, actor models.Actor, in *ErrorsInput) ([]LinkError, error) {
	failed, total, err := a.RunErrors(ctx, actor, in, maxErrors)
	door.Fiber(ctx).Set("X-Total-Count", strconv.Itoa(total))
	return failed, err
}

// DataInput asks for a page of rows.
type DataInput struct {
	GroupID   string `path:"groupId"`
	ScraperID string `query:"scraperId"`
	IsLastRun bool   `query:"isLastRun" doc:"Only each scraper's last finished run"`
	PageQuery
}

func same[T any](value T) T { return value }

func (a *API) ListData(ctx context.Context, actor models.Actor, in *DataInput) (Page[run.Record], error) {
	page, err := a.Runs.Data(ctx, actor, run.DataQuery{GroupID: in.GroupID, ScraperID: in.ScraperID, LastRunOnly: in.IsLastRun, Paging: in.paging()})
	return pageOf(page, same), err
}

func (a *API) sampleData(ctx context.Context, actor models.Actor, in *ScraperPath) ([]run.Record, error) {
	records, err := a.Runs.Sample(ctx, actor, in.ID)
	return listOf(records, same), err
}
