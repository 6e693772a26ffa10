package apptest

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/handlers/scraperapi"
	"shelfmap/models"
)

// Object is a JSON object.
type Object = map[string]any

// Client calls the JSON routes with one key.
type Client struct {
	App *App
	key string
}

// Client returns a client with that key, or with none.
func (a *App) Client(key string) *Client { return &Client{App: a, key: key} }

// Reply is an answer, read whole.
type Reply struct {
	t      testing.TB
	Status int
	Header http.Header
	Body   string
	// Path is where the redirects ended.
	Path string
}

// Call sends a request to the scraper API. Headers come as name, value.
func (c *Client) Call(method, path string, body any, headers ...string) Reply {
	c.App.T.Helper()
	return c.Send(method, scraperapi.Prefix+path, body, headers...)
}

// Send is Call for any path. A string body goes as it is; any other goes as JSON.
func (c *Client) Send(method, path string, body any, headers ...string) Reply {
	t := c.App.T
	t.Helper()
	text, isText := body.(string)
	if body != nil && !isText {
		encoded, err := json.Marshal(body)
		require.NoError(t, err)
		text = string(encoded)
	}
	if c.key != "" {
		headers = append([]string{"Authorization", "Bearer " + c.key}, headers...)
	}
	return send(t, http.DefaultClient, method, c.App.URL+path, strings.NewReader(text), append([]string{"Content-Type", "application/json"}, headers...))
}

func send(t testing.TB, client *http.Client, method, url string, body io.Reader, headers []string) Reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, body)
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := client.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return Reply{t: t, Status: response.StatusCode, Header: response.Header, Body: string(answer), Path: response.Request.URL.RequestURI()}
}

// As decodes a 200.
func As[T any](r Reply) (decoded T) {
	r.t.Helper()
	require.Equal(r.t, http.StatusOK, r.Status, r.Body)
	require.NoError(r.t, json.Unmarshal([]byte(r.Body), &decoded), r.Body)
	return decoded
}

// Object decodes a 200 that is a JSON object.
func (r Reply) Object() Object { r.t.Helper(); return As[Object](r) }

// Int decodes a 200 that is a bare number.
func (r Reply) Int() int { r.t.Helper(); return As[int](r) }

// Column returns one field of every row on a page.
func (r Reply) Column(field string) []any {
	r.t.Helper()
	values := []any{}
	for _, row := range As[struct{ Content []Object }](r).Content {
		values = append(values, row[field])
	}
	return values
}

// Total returns a page's totalElements.
func (r Reply) Total() int { r.t.Helper(); return As[struct{ TotalElements int }](r).TotalElements }

// Refused checks a scraper API error, and returns its message.
func (r Reply) Refused(status int, code string) string {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, r.Body)
	var refusal map[string]string
	require.NoError(r.t, json.Unmarshal([]byte(r.Body), &refusal), r.Body)
	require.Equal(r.t, code, refusal["code"], r.Body)
	require.NotEmpty(r.t, refusal["correlationId"])
	return refusal["message"]
}

// Get reads from the scraper API.
func (c *Client) Get(path string) Reply { c.App.T.Helper(); return c.Call(http.MethodGet, path, nil) }

// ScraperBody is the least that PUT /scraper takes.
func ScraperBody(url string) Object {
	return Object{"name": "Test shop", "config": Object{"sourceConfig": Object{"url": url}}}
}

// Scraper creates a scraper and returns its id.
func (c *Client) Scraper(url string) string {
	c.App.T.Helper()
	return c.Call(http.MethodPut, "/scraper", ScraperBody(url)).Object()["id"].(string)
}

// Harvest reads a scraper's sitemap under a new idempotency key.
func (c *Client) Harvest(scraperID, query string) Reply {
	c.App.T.Helper()
	return c.HarvestAs(models.NewID("idem"), scraperID, query)
}

// HarvestAs is Harvest under a given key.
func (c *Client) HarvestAs(idempotencyKey, scraperID, query string) Reply {
	c.App.T.Helper()
	return c.Call(http.MethodPost, "/scraper/"+scraperID+"/sitemaps/harvest?"+query, nil, "Idempotency-Key", idempotencyKey)
}

// Balance returns the wallet's micros.
func (c *Client) Balance() int {
	c.App.T.Helper()
	return As[struct{ BalanceMicros int }](c.Get("/wallet")).BalanceMicros
}

// Links returns the first thousand addresses on a scraper's list.
func (c *Client) Links(scraperID string) []any {
	c.App.T.Helper()
	site := c.Get("/scraper/" + scraperID + "/site").Object()
	links := c.Get("/scraper/site/" + site["id"].(string) + "/links?size=1000")
	require.EqualValues(c.App.T, site["linkCount"], links.Total(), "the list's count must equal its rows")
	return links.Column("url")
}

// StartRun starts a scraper's run.
func (c *Client) StartRun(scraperID string) {
	c.App.T.Helper()
	require.NotEmpty(c.App.T, c.Call(http.MethodPost, "/scraper/"+scraperID+"/run", nil).Object()["id"])
}

// NewestRun returns a scraper's newest run as it stands.
func (c *Client) NewestRun(scraperID string) scraperapi.Run {
	c.App.T.Helper()
	return As[scraperapi.Page[scraperapi.Run]](c.Get("/scraper/load-history?scraperId=" + scraperID)).Content[0]
}

// AwaitRun returns a scraper's newest run once it has ended.
func (c *Client) AwaitRun(scraperID string) (run scraperapi.Run) {
	c.App.T.Helper()
	Eventually(c.App.T, "the run to end", func() bool {
		run = c.NewestRun(scraperID)
		return !run.State.Active()
	})
	return run
}

// Run runs a scraper to its end.
func (c *Client) Run(scraperID string) scraperapi.Run {
	c.App.T.Helper()
	c.StartRun(scraperID)
	return c.AwaitRun(scraperID)
}
