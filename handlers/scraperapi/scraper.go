package scraperapi

import (
	"context"

	"shelfmap/handlers/door"
	"shelfmap/internal/app/scraper"
	"shelfmap/models"
)

func (a *API) mountScrapers(group door.Group) {
	route := door.Tagged("Scrapers")
	door.Handle(group, route("GET /scraper/list", "List the scrapers"), a.ListScrapers)
	door.Handle(group, route("GET /scraper/group/list", "List the groups"), a.listGroups)
	door.Handle(group, route("PUT /scraper/group", "Create a group, or rename the one with this id"), a.saveGroup)
	door.Handle(group, route("PUT /scraper", "Create a scraper, or replace the one with this id"), a.SaveScraper)
	door.Handle(group, route("GET /scraper/{id}", "Get a scraper"), a.GetScraper)
	door.Handle(group, route("DELETE /scraper/{id}", "Delete a scraper and its link list"), a.deleteScraper)
}

// Scraper is a scraper on the wire.
type Scraper struct {
	ID           string             `json:"id,omitempty"`
	GroupID      string             `json:"groupId,omitempty"`
	Name         string             `json:"name"`
	Description  string             `json:"description" required:"false"`
	Type         models.ScraperType `json:"type,omitempty" enum:"APPLICATION_LD_JSON,SINGLE_PRODUCT,MULTIPLE_PRODUCTS"`
	Mapping      map[string]string  `json:"mapping" required:"false" doc:"Field name to CSS selector"`
	Disabled     bool               `json:"disabled" required:"false"`
	LastRun      any                `json:"lastRun" doc:"A time, or null" readOnly:"true" required:"false"`
	LastRunState *string            `json:"lastRunState" readOnly:"true" required:"false"`
	NextRun      any                `json:"nextRun" doc:"When its schedule is next due, or null" readOnly:"true" required:"false"`
	Config       ScraperConfig      `json:"config"`
}

// ScraperConfig says where and when a scraper reads.
type ScraperConfig struct {
	SourceConfig      SourceConfig     `json:"sourceConfig"`
	StartType         models.StartType `json:"startType,omitempty" enum:"NONE,MANUAL,DAILY,WEEKLY,EVERY_N_DAYS,MONTHLY"`
	ScheduleDetails   *ScheduleDetails `json:"scheduleDetails,omitempty"`
	SpendingCapMicros int64            `json:"spendingCapMicros,omitempty" doc:"The most that one run may cost"`
	KeepRuns          int              `json:"keepRuns,omitempty" doc:"How many runs keep their rows; all by default"`
	MaxPages          int              `json:"maxPages,omitempty" doc:"For a category scraper: pages to read of each category, 50 by default"`
	Currency          *string          `json:"currency,omitempty" nullable:"true" doc:"The shop's currency, such as EUR, for pages that do not say. Left out or null, it stays as it is; an empty text clears it."`
}

// SourceConfig names the shop.
type SourceConfig struct {
	URL        string `json:"url" doc:"Any address in the shop"`
	SitemapURL string `json:"sitemapUrl,omitempty" doc:"Read this sitemap instead of looking for one"`
}

func wireScraper(s models.Scraper) Scraper {
	return Scraper{
		ID: s.ID, GroupID: s.GroupID, Name: s.Name, Description: s.Description, Type: s.Type, Mapping: s.Mapping,
		Disabled: s.Disabled, LastRun: optionalTime(s.LastRunAt), LastRunState: orNull(string(s.LastRunState)),
		NextRun: optionalTime(s.NextRunAt),
		Config: ScraperConfig{
			SourceConfig: SourceConfig{URL: s.URL, SitemapURL: s.SitemapURL}, StartType: s.StartType, MaxPages: s.MaxPages,
			ScheduleDetails: wireSchedule(s), SpendingCapMicros: int64(s.SpendingCap), KeepRuns: s.KeepRuns, Currency: orNull(s.Currency),
		},
	}
}

func (s Scraper) settings() (scraper.Settings, error) {
	schedule, err := s.Config.ScheduleDetails.schedule()
	return scraper.Settings{
		ID: s.ID, GroupID: s.GroupID, Name: s.Name, Description: s.Description, Type: s.Type, Mapping: s.Mapping, Disabled: s.Disabled,
		URL: s.Config.SourceConfig.URL, SitemapURL: s.Config.SourceConfig.SitemapURL, StartType: s.Config.StartType, MaxPages: s.Config.MaxPages,
		Schedule: schedule, SpendingCap: models.Money(s.Config.SpendingCapMicros), KeepRuns: s.Config.KeepRuns, Currency: s.Config.Currency,
	}, err
}

func (a *API) ListScrapers(ctx context.Context, actor models.Actor, _ *struct{}) ([]Scraper, error) {
	scrapers, err := a.Scrapers.All(ctx, actor)
	return listOf(scrapers, wireScraper), err
}

func (a *API) GetScraper(ctx context.Context, actor models.Actor, in *ScraperPath) (Scraper, error) {
	found, err := a.Scrapers.Get(ctx, actor, in.ID)
	return wireScraper(found), err
}

func (a *API) SaveScraper(ctx context.Context, actor models.Actor, in *struct{ Body Scraper }) (Scraper, error) {
	settings, err := in.Body.settings()
	if err != nil {
		return Scraper{}, err
	}
	saved, err := a.Scrapers.Save(ctx, actor, settings)
	return wireScraper(saved), err
}

type deleted struct {
	ID string `json:"id"`
}

func (a *API) deleteScraper(ctx context.Context, actor models.Actor, in *ScraperPath) (deleted, error) {
	return deleted{in.ID}, a.Scrapers.Delete(ctx, actor, in.ID)
}

type scraperGroup struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
}

func wireGroup(g models.Group) scraperGroup { return scraperGroup{g.ID, g.Name} }

func (a *API) listGroups(ctx context.Context, actor models.Actor, _ *struct{}) ([]scraperGroup, error) {
	groups, err := a.Scrapers.Groups(ctx, actor)
	return listOf(groups, wireGroup), err
}

func (a *API) saveGroup(ctx context.Context, actor models.Actor, in *struct{ Body scraperGroup }) (scraperGroup, error) {
	saved, err := a.Scrapers.SaveGroup(ctx, actor, in.Body.ID, in.Body.Name)
	return wireGroup(saved), err
}
