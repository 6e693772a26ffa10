package pages

import (
	"encoding/json"
	"fmt"
	"strings"

	"shelfmap/models"
	"shelfmap/views/ui"
)

type apiCall struct{ label, method, path, rest string }

func scraperCalls(f ScraperFrame, baseURL string, productsOnly bool) (shown []ui.CopyProps) {
	s := f.Scraper
	for _, call := range append(fillingCalls(f, productsOnly),
		apiCall{"Start a run", "POST", s.ID + "/run", ""},
		apiCall{"See how it went", "GET", "load-history?scraperId=" + s.ID, ""},
		apiCall{"Get the rows", "GET", "data/group/" + s.GroupID + "?scraperId=" + s.ID + "&isLastRun=true", ""},
	) {
		shown = append(shown, ui.CopyProps{Label: call.label, Text: fmt.Sprintf(
			`curl -X %s "%s/api/scraper-api/api/scraper/%s" -H "Authorization: Bearer $KEY"%s`, call.method, baseURL, call.path, call.rest)})
	}
	return shown
}

// fillingCalls put links on the list, from wherever this scraper can get them.
func fillingCalls(f ScraperFrame, productsOnly bool) []apiCall {
	s := f.Scraper
	if s.Type == models.TypeCategory {
		return addingByHand(s, "Add a category page: put its address in place of this one")
	}
	if last := f.Latest; f.Stored == nil && last != nil && last.FinishedAt != nil && last.Addresses == 0 {
		return addingByHand(s, "The last read found no sitemap addresses, so add a product page: put its address in place of this one")
	}
	read := apiCall{"Read the sitemap", "POST", s.ID + "/sitemaps/harvest", ` -H "Idempotency-Key: $(date +%s)-` + s.ID + `"`}
	if !productsOnly {
		return []apiCall{
			read,
			{"List its addresses", "GET", s.ID + "/sitemaps", ""},
			{"None is known to be a product page, so add them all, or narrow them with search", "POST", s.ID + "/site/links/from-sitemap", ` -d '{"search":""}'`},
		}
	}
	return []apiCall{
		read,
		{"List its product pages", "GET", s.ID + "/sitemaps?productsOnly=true", ""},
		{"Add them to the link list. If there are none, reload this tab for other calls", "POST", s.ID + "/site/links/from-sitemap", ` -d '{"productsOnly":true}'`},
	}
}

// addingByHand is empty for a list that can be run as it is.
func addingByHand(s models.Scraper, label string) []apiCall {
	if s.List.LinkCount > 0 {
		return nil
	}
	body, _ := json.Marshal(map[string][]string{"links": {s.URL}}) // strings always encode
	// An apostrophe would end the shell's quotes, so JSON spells it another way.
	return []apiCall{{label, "POST", s.ID + "/site/links", " -d '" + strings.ReplaceAll(string(body), "'", `\u0027`) + "'"}}
}
