package scraperapi

import (
	"context"
	"encoding/json"
	"reflect"
	"time"

	"shelfmap/handlers/door"
	"shelfmap/handlers/wire"
	"shelfmap/internal/app/changes"
	"shelfmap/models"
)

func (a *API) mountChanges(group door.Group) {
	group.API.OpenAPI().Components.Schemas.RegisterTypeAlias(reflect.TypeFor[json.Number](), reflect.TypeFor[float64]())
	route := door.Tagged("Changes")
	door.Handle(group, route("GET /scraper/{id}/changes", "List what a run found different"), a.ListChanges)
	door.Handle(group, route("GET /scraper/{id}/price-history", "List one product's prices and stock, newest first"), a.priceHistory)
}

// ChangesInput asks for a page of a run's changes.
type ChangesInput struct {
	ScraperPath
	RunID string `query:"runId" doc:"Leave out for the newest run that has been compared"`
	Kind  string `query:"kind" doc:"PRICE_DOWN, PRICE_UP, BACK_IN_STOCK, OUT_OF_STOCK, NEW or GONE"`
	PageQuery
}

func (a *API) ListChanges(ctx context.Context, actor models.Actor, in *ChangesInput) (wire.Page[changes.Change], error) {
	report, err := a.Changes.Compared(ctx, actor, changes.Query{ScraperID: in.ID, RunID: in.RunID, Kind: in.Kind})
	if err != nil {
		return wire.Page[changes.Change]{}, err
	}
	page, err := report.Page(ctx, in.paging())
	return wire.PageOf(page, changes.OnWire), err
}

// HistoryInput asks for a page of a product's history.
type HistoryInput struct {
	ScraperPath
	URL string `query:"url" doc:"The product's address"`
	PageQuery
}

// PricePoint is a product's state from one moment until its next point.
type PricePoint struct {
	SeenAt   time.Time    `json:"seenAt"`
	Price    *json.Number `json:"price" nullable:"true"`
	Currency string       `json:"currency"`
	InStock  *bool        `json:"inStock"`
	Gone     bool         `json:"gone"`
	Afresh   bool         `json:"afresh" doc:"The first reading by a new version of the reader. Its difference from the point before is not a move."`
}

func (a *API) priceHistory(ctx context.Context, actor models.Actor, in *HistoryInput) (wire.Page[PricePoint], error) {
	history, err := a.Changes.History(ctx, actor, in.ID, in.URL, in.paging())
	return wire.PageOf(history.Points, func(p models.PricePoint) PricePoint {
		return PricePoint{wire.Time(p.SeenAt), changes.Number(p.Price), p.Currency, p.InStock, p.Gone, p.Afresh}
	}), err
}
