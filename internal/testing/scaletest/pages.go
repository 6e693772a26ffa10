package scaletest

import (
	"fmt"
	"net/http"
	"net/url"
	"time"

	"shelfmap/internal/app/support"
)

const api = "/api/scraper-api/api"

// Page is one request. Its name is the same for accounts of any size.
type Page struct {
	Name, Path string
	// Shows is text that the answer holds only if it shows the seeded rows.
	Shows string
	// Piece is asked for as htmx asks.
	Piece bool
}

// Request asks a server for the page, as one of an account's users.
func (p Page) Request(serverURL string, header http.Header) (*http.Request, error) {
	request, err := http.NewRequest(http.MethodGet, serverURL+p.Path, nil)
	if err != nil {
		return nil, err
	}
	if request.Header = header.Clone(); p.Piece {
		request.Header.Set("HX-Request", "true")
	}
	return request, nil
}

func page(name, path, shows string) Page { return Page{Name: name, Path: path, Shows: shows} }

// paged is the first, middle and last page of a list. The portal counts pages from 1, and the API from 0.
func paged(name, path, shows string, rows, size, first int) []Page {
	last := (rows - 1) / size
	at := func(index int) string { return fmt.Sprintf("%spage=%d&size=%d", path, first+index, size) }
	return []Page{page(name, at(0), shows), page(name+", middle page", at(last/2), shows), page(name+", last page", at(last), shows)}
}

// Pages lists every portal page and paged REST list that shows the account's rows.
func (a Account) Pages() (pages []Page) {
	for _, some := range [][]Page{a.accountPages(), a.scraperPages(), a.staffPages(), a.restLists(), a.GroupRows()} {
		pages = append(pages, some...)
	}
	return pages
}

func (a Account) accountPages() []Page {
	pages := []Page{
		page("scrapers, search for one", "/scrapers?search=shop-2.", "shop-2."),
		page("scrapers, search for all", "/scrapers?search=kitchen", "Kitchen shop"),
		page("link lists, search", "/link-lists?search=shop-2.", "Kitchen shop 2"),
		page("top-up form", "/wallet/top-up", "SM-"),
		page("top-up", "/top-ups/"+a.TopUpID, "SM-"),
		page("keys", "/keys", "Key 1"),
		page("team", "/team", "buyer_"),
		page("settings", "/settings", "buyer_"),
	}
	pages = append(pages, paged("scrapers", "/scrapers?", "Kitchen shop", a.Scrapers, 24, 1)...)
	pages = append(pages, paged("link lists", "/link-lists?", "Kitchen shop", a.Scrapers, 24, 1)...)
	pages = append(pages, paged("wallet", "/wallet?", "Kitchen shop", a.Lines, 20, 1)...)
	return append(pages, paged("activity", "/team/activity?", "@example.com", 2*a.Scrapers, 20, 1)...)
}

func (a Account) scraperPages() []Page {
	first := a.Products[0]
	scraper := "/scrapers/" + first.ID
	pages := []Page{
		page("links", scraper+"/links", "enamel-kettle"),
		page("links, search", scraper+"/links?search=kettle-1", "enamel-kettle-1"),
		page("import", scraper+"/links/import", "Kitchen shop"),
		page("category picker, a shop with none", "/scrapers/"+a.Products[1].ID+"/links/categories", "Kitchen shop"),
		page("sitemap", scraper+"/sitemaps", "Kitchen shop"),
		page("harvest", "/harvests/"+first.HarvestID, "sitemap-1.xml"),
		page("runs", scraper+"/runs", first.RunID),
		page("run", "/runs/"+first.RunID, "enamel-kettle-5"),
		page("results", scraper+"/results", "Enamel kettle"),
		page("results, searched and sorted", scraper+"/results?search=kettle&sort=price,desc", "Enamel kettle"),
		page("changes", scraper+"/changes", "Enamel kettle"),
		page("price history", scraper+"/history?url="+url.QueryEscape(trackedProduct), "Enamel kettle"),
		{Name: "run dialog", Path: scraper + "/run", Shows: "link", Piece: true},
	}
	for _, tab := range []string{"edit", "fields", "schedule", "alerts", "api"} {
		pages = append(pages, page("scraper's "+tab, scraper+"/"+tab, "Kitchen shop"))
	}
	return append(pages, paged("category picker", scraper+"/links/categories?", "from-scraper", a.Scrapers/4, 10, 1)...)
}

func (a Account) staffPages() []Page {
	first := a.Products[0]
	pages := []Page{
		page("staff: accounts", "/staff", a.ID),
		page("staff: search for a mail address", "/staff?search=buyer_", a.ID),
		page("staff: search for a shop", "/staff?search="+first.Shop, a.ID),
		page("staff: search for a run", "/staff?search="+first.RunID, a.ID),
		page("staff: harvest", "/staff/harvests/"+first.HarvestID, "sitemap-1.xml"),
		page("staff: run", "/staff/runs/"+first.RunID, "enamel-kettle-5"),
		page("staff: transfers", "/staff/transfers", "SM-"),
		page("staff: transfers, search", "/staff/transfers?search=admin", "SM-"),
		page("staff: system", "/staff/system", "Every ledger sums to its balance"),
	}
	for _, work := range []struct {
		list, rare string
		each       int
	}{{"harvests", "blocked", a.Harvests}, {"runs", "FAILED", a.Runs}} {
		name, path := "staff: "+work.list, "/staff/"+work.list+"?"
		pages = append(pages,
			page(name+" of an account", path+"account="+a.ID, "shop-"),
			page(name+" of a shop", path+"search=shop-2.example.com", "shop-2."),
			page(name+" of part of a shop's name", path+"search=op-2.ex", "shop-2."),
			page(name+" of every shop's name", path+"search=example", "shop-"),
			page(name+" with a rare outcome", path+"outcome="+work.rare, work.rare),
			page(name+" that are running", path+"outcome=running", "running"),
			page(name+" of days long ago", path+"from=2020-01-01&to=2020-12-31", "2020-12-31"))
		pages = append(pages, paged(name, path, "shop-", min(a.Scrapers*work.each, support.MostListed), 20, 1)...)
	}
	pages = append(pages, paged("staff: account", "/staff/accounts/"+a.ID+"?", "buyer_", a.Lines, 20, 1)...)
	return append(pages, paged("staff: audit log", "/staff/audit?", "@example.com", 2*a.Scrapers, 20, 1)...)
}

func (a Account) restLists() []Page {
	first := a.Products[0]
	pages := []Page{
		page("REST: a scraper's runs", api+"/scraper/load-history?scraperId="+first.ID, first.RunID),
		page("REST: links", api+"/scraper/site/"+first.ListID+"/links", "enamel-kettle"),
		page("REST: a scraper's rows", a.dataPath()+"scraperId="+first.ID, "Enamel kettle"),
		page("REST: a run's errors", api+"/scraper/load-history/group/"+a.GroupID+"/job/"+first.RunID+"/errors", "enamel-kettle-5"),
		page("REST: price history", api+"/scraper/"+first.ID+"/price-history?url="+url.QueryEscape(trackedProduct), "EUR"),
		page("REST: changes", api+"/scraper/"+first.ID+"/changes", "Enamel kettle"),
	}
	pages = append(pages, paged("REST: ledger", api+"/wallet/entries?", "amountMicros", a.Entries, 20, 0)...)
	return append(pages, paged("REST: runs", api+"/scraper/load-history?", "run_", a.Scrapers*a.Runs, 20, 0)...)
}

func (a Account) dataPath() string { return api + "/scraper/data/group/" + a.GroupID + "?" }

// GroupRows lists the pages of a whole group's rows.
func (a Account) GroupRows() []Page {
	rows := a.Scrapers * (a.Links - a.Links/5)
	return append(paged("REST: a group's rows", a.dataPath(), "Enamel kettle", 2*rows+a.Scrapers*(a.Runs-2), 20, 0),
		paged("REST: a group's latest rows", a.dataPath()+"isLastRun=true&", "Enamel kettle", rows, 20, 0)...)
}

// Wholes lists the answers that hold every row, and so grow with the account.
func (a Account) Wholes() []Page {
	return []Page{
		page("GET /scraper/list", api+"/scraper/list", "Kitchen shop"),
		page("statement of a month", "/wallet/statement?month="+time.Now().UTC().AddDate(0, 0, -70).Format("2006-01"), "Page of"),
	}
}
