package mcp

import (
	"context"
	"fmt"

	rest "shelfmap/handlers/scraperapi"
	"shelfmap/internal/app/run"
	"shelfmap/models"
)

type historyInput struct {
	ScraperID string `json:"scraperId"`
	Paging
}

type errorsInput struct {
	GroupID string `json:"groupId"`
	JobID   string `json:"jobId" jsonschema:"The run's id"`
	Offset  int    `json:"offset,omitempty" jsonschema:"How many to skip"`
}

type runErrors struct {
	Errors []rest.LinkError `json:"errors"`
	Total  int              `json:"total"`
	Note   string           `json:"note,omitempty"`
}

type dataInput struct {
	ID        string `json:"id" jsonschema:"The group's id, which each scraper has as groupId"`
	ScraperID string `json:"scraperId,omitempty"`
	IsLastRun *bool  `json:"isLastRun,omitempty" jsonschema:"true by default; false gives the rows of every run"`
	Paging
}

const errorsAtOnce = 200

func (s Server) addRunTools(box toolbox) {
	add(box, tool{
		name: "scrapewise_run_scraper", effect: changes, fetches: true,
		description: "Start a run of the scraper's link list, and return its id at once. Each page read costs one page. Follow it with scrapewise_get_scraper_load_history.",
	}, func(ctx context.Context, actor models.Actor, in scraperID) (rest.RunID, error) {
		return s.REST.StartRun(ctx, actor, in.path())
	})
	add(box, tool{name: "scrapewise_stop_scraper", effect: changes, description: "Stop the scraper's run. Its rows so far are kept."},
		func(ctx context.Context, actor models.Actor, in scraperID) (rest.RunID, error) {
			return s.REST.StopRun(ctx, actor, in.path())
		})
	add(box, tool{name: "scrapewise_get_scraper_load_history", description: "List a scraper's runs, newest first, with state, counts and cost in micros (1,000,000 is one euro)."},
		func(ctx context.Context, actor models.Actor, in historyInput) (rest.Page[rest.Run], error) {
			return s.REST.ListRuns(ctx, actor, &rest.RunsInput{ScraperID: in.ScraperID, PageQuery: rest.PageQuery(in.Paging)})
		})
	add(box, tool{name: "scrapewise_get_scraper_job_errors", quotesShop: true, description: "List the links of a run that gave no product, and why."}, s.runErrors)
	add(box, tool{name: "scrapewise_get_scraper_data_group", quotesShop: true, description: "List the scraped rows of a group's scrapers, a page at a time: name, price, stock and more."},
		func(ctx context.Context, actor models.Actor, in dataInput) (rest.Page[run.Record], error) {
			return s.REST.ListData(ctx, actor, &rest.DataInput{
				GroupID: in.ID, ScraperID: in.ScraperID, IsLastRun: in.IsLastRun == nil || *in.IsLastRun, PageQuery: rest.PageQuery(in.Paging),
			})
		})
	add(box, tool{name: "get_wallet", description: "Get the balance and the price of one page, in micros (1,000,000 is one euro)."},
		func(ctx context.Context, actor models.Actor, in struct{}) (rest.Wallet, error) {
			return s.REST.GetWallet(ctx, actor, &in)
		})
}

func (s Server) runErrors(ctx context.Context, actor models.Actor, in errorsInput) (answer runErrors, err error) {
	query := rest.ErrorsInput{GroupID: in.GroupID, RunPath: rest.RunPath{RunID: in.JobID}, Offset: max(in.Offset, 0)}
	answer.Errors, answer.Total, err = s.REST.RunErrors(ctx, actor, &query, errorsAtOnce)
	if next := query.Offset + len(answer.Errors); next < answer.Total {
		answer.Note = fmt.Sprintf("There are more. Call again with offset %d.", next)
	}
	return answer, err
}
