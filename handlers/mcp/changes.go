package mcp

import (
	"context"

	"shelfmap/handlers/wire"
	changed "shelfmap/internal/app/changes"
	"shelfmap/models"
)

type changesInput struct {
	ScraperID string `json:"scraperId"`
	RunID     string `json:"runId,omitempty" jsonschema:"Leave out for the newest run that has been compared"`
	Kind      string `json:"kind,omitempty" jsonschema:"PRICE_DOWN, PRICE_UP, BACK_IN_STOCK, OUT_OF_STOCK, NEW or GONE"`
	Paging
}

func (s Server) addChangeTools(box toolbox) {
	add(box, tool{
		name: "get_changes", quotesShop: true,
		description: "List what a run found different: prices up or down, stock, and new or gone products. A scraper's first run has no changes.",
	}, func(ctx context.Context, actor models.Actor, in changesInput) (wire.Page[changed.Change], error) {
		report, err := s.Changes.Compared(ctx, actor, changed.Query{ScraperID: in.ScraperID, RunID: in.RunID, Kind: in.Kind})
		if err != nil {
			return wire.Page[changed.Change]{}, err
		}
		page, err := report.Page(ctx, models.Paging(in.Paging))
		return wire.PageOf(page, changed.OnWire), err
	})
}
