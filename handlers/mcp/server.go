// Package mcp is the assistants' door: the same use cases as tools, over Streamable HTTP.
package mcp

import (
	"context"
	"net/http"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"shelfmap/handlers/door"
	"shelfmap/internal/app/account"
	"shelfmap/internal/app/catalogue"
	changed "shelfmap/internal/app/changes"
	"shelfmap/internal/app/comparison"
	"shelfmap/internal/app/crawl"
	"shelfmap/internal/app/harvest"
	"shelfmap/internal/app/linklist"
	"shelfmap/internal/app/matching"
	"shelfmap/internal/app/oauth"
	"shelfmap/internal/app/offers"
	"shelfmap/internal/app/plan"
	"shelfmap/internal/app/run"
	"shelfmap/internal/app/schedule"
	"shelfmap/internal/app/scraper"
	"shelfmap/internal/app/sheetfeed"
	"shelfmap/internal/app/sitemapping"
	"shelfmap/internal/app/wallet"
	"shelfmap/models"
)

// Path is where the server listens.
const Path = "/mcp"

const instructions = "Shelfmap scrapes shops' prices, paid by the page from a prepaid wallet. The usual order is: create a scraper, " +
	"harvest its sitemap, look at the entries, add the product pages to its link list, run it, then read its data. " +
	"Tell the user what a run may cost (links times the page price) before starting it. " +
	"To compare prices, add the user's products with put_my_products, review get_matches, then read get_comparison. These are free."

// Server offers the tools.
type Server struct {
	Accounts         *account.Service
	OAuth            *oauth.Service
	Wallets          *wallet.Service
	Plans            *plan.Service
	Scrapers         *scraper.Service
	Harvests         *harvest.Service
	Links            *linklist.Service
	Matching         *matching.Service
	Runs             *run.Service
	Changes          *changed.Service
	Offers           offers.Service
	Comparison       *comparison.Service
	SheetFeeds       *sheetfeed.Service
	Catalogue        *catalogue.Service
	Schedules        *schedule.Service
	Finder           *sitemapping.Service
	Scrapes          *crawl.Service
	BaseURL, Version string
	// Report logs a tool's failure, and keeps it for support.
	Report func(actor models.Actor, route string, err error)

	// Deprecated: REST is not used. The tools call the use cases above.
	REST any
}

// incoming is the request behind a tool's call. The SDK passes on its context's values, but not its end.
type incoming struct {
	ctx   context.Context
	actor models.Actor
}

type incomingKey struct{}

// Mount registers the routes. Read access gets a server that has only the tools that look.
func (s Server) Mount(app *fiber.App) {
	// Building the tools' schemas is much of a start, and many servers are never asked for one.
	tools := sync.OnceValue(s.allTools)
	handler := sdk.NewStreamableHTTPHandler(func(r *http.Request) *sdk.Server {
		if incomingOf(r.Context()).actor.ReadOnly {
			return tools().looking
		}
		return tools().full
	}, &sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true, MaxRequestBodyBytes: door.MaxBodyBytes})

	app.Options(Path, door.AllowAnyOrigin)
	// There is no stream to open, but some clients learn where to sign in from a GET.
	app.Add(fiber.MethodGet, Path, door.AllowAnyOrigin, s.checkHost, s.requireCaller, func(c *fiber.Ctx) error {
		c.Set(fiber.HeaderAllow, fiber.MethodPost)
		return fiber.ErrMethodNotAllowed
	})
	app.Post(Path, door.AllowAnyOrigin, s.checkHost, s.requireCaller, func(c *fiber.Ctx) error {
		ctx, stop, err := door.UntilHangUp(c.UserContext(), c)
		if err != nil {
			return err
		}
		defer stop()
		ctx = context.WithValue(ctx, incomingKey{}, incoming{ctx, door.Actor(c)})
		return adaptor.HTTPHandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler.ServeHTTP(w, r.Clone(ctx)) })(c)
	})
}

func (s Server) allTools() toolbox {
	tools := toolbox{report: s.Report, looking: s.newServer(), full: s.newServer()}
	s.addScraperTools(tools)
	s.addRunTools(tools)
	s.addMatchTools(tools)
	s.addChangeTools(tools)
	s.addWatchingTools(tools)
	s.addComparisonTools(tools)
	s.addSheetFeedTools(tools)
	s.addCatalogueTools(tools)
	s.addSiteTools(tools)
	s.addPlanTools(tools)
	return tools
}

func (s Server) newServer() *sdk.Server {
	return sdk.NewServer(&sdk.Implementation{Name: "shelfmap", Version: s.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		// Left alone, the SDK offers listChanged, which needs a stream that stays open. These tools never change.
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
}

func incomingOf(ctx context.Context) incoming { return ctx.Value(incomingKey{}).(incoming) }
