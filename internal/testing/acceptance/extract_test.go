package acceptance

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/testing/apptest"
)

func extract(client *apptest.Client, body any, headers ...string) apptest.Reply {
	return client.Send("POST", "/v1/extract-urls", body, headers...)
}

func failure(t *testing.T, reply apptest.Reply, status int, text string) {
	t.Helper()
	require.Equal(t, status, reply.Status, reply.Body)
	require.Contains(t, reply.Body, `"success":false`)
	require.Contains(t, reply.Body, text)
}

func TestExtractStatusesAndLimits(t *testing.T) {
	t.Parallel()
	app, shop, slow := apptest.Start(t, "--extract-deadline=5s", "--max-urls=5"), smallShop(t), smallShop(t)
	account := app.Account("0")
	data := func(body object) object { return extract(account.Reader, body).Object()["data"].(object) }
	require.Equal(t, object{
		"status": "completed", "sitemapUrl": shop.URL + "/index.xml", "urls": shop.URLs("/shoes/red", "/shoes/blue", "/about", "/hats/red", "/shoes"),
	}, data(object{"domain": shop.URL, "urlLimit": 0}))
	require.Equal(t, object{"status": "completed", "sitemapUrl": shop.URL + "/index.xml", "urls": shop.URLs("/shoes/red")}, data(object{"domain": shop.URL, "urlLimit": 1}))
	require.Len(t, data(object{"domain": shop.URL, "sitemapLimit": 1})["urls"], 3)
	odd := apptest.NewShop(t, "/sitemap.xml", apptest.URLSet(`/a"b`, "/2", "/3", "/4", "/5", "/6"))
	cut := data(object{"domain": odd.URL})
	require.Equal(t, []any{"MAX_URLS", odd.URL + `/a"b`}, []any{cut["limitReached"], cut["urls"].([]any)[0]})

	none := data(object{"domain": apptest.NewShop(t).URL})
	require.Subset(t, none, object{"status": "no_sitemap_found", "sitemapUrl": nil, "urls": []any{}})
	require.Contains(t, none["message"], "/v1/map")
	require.Equal(t, "error", data(object{"domain": apptest.NewShop(t, "/robots.txt", "Sitemap: SHOP/gone.xml").URL})["status"])
	slow.Hold("/b.xml")
	require.Subset(t, data(object{"domain": slow.URL}), object{"status": "time_limit_reached", "urls": slow.URLs("/shoes/red", "/shoes/blue", "/about")})
	require.Zero(t, account.Get("/wallet/entries").Total())

	for body, text := range map[string]string{
		``: "Domain is required", `{}`: "Domain is required",
		`{"domain":"shop.example"}`: "Invalid domain: must be a valid web URL", `{"domain":7}`: "Invalid domain: must be a valid web URL",
	} {
		refused := extract(account.Reader, body)
		require.Equal(t, 400, refused.Status)
		require.JSONEq(t, `{"success":false,"error":"`+text+`"}`, refused.Body)
		require.Equal(t, "43", refused.Header.Get("X-RateLimit-Remaining"))
	}
}

func TestCapsHoldAcrossInstancesAndACrash(t *testing.T) {
	t.Parallel()
	clock, shop := eveningClock(), smallShop(t)
	app := apptest.StartAt(t, clock)
	account, body := app.Account("0"), object{"domain": shop.URL}
	other := app.Another().Client(account.ReadKey)
	release := shop.Hold("/robots.txt")
	calls := []func() apptest.Reply{
		inBackground(func() apptest.Reply { return extract(account.Client, body) }),
		inBackground(func() apptest.Reply { return other.Send("POST", "/v1/map", object{"url": shop.URL}) }),
	}
	apptest.Eventually(t, "both calls", func() bool { return shop.Hits("/robots.txt") == 2 })
	busy := extract(other, body)
	failure(t, busy, 429, "Too many concurrent requests")
	for name, want := range map[string]string{"Limit": "50", "Remaining": "48", "Reset": "2031-03-05T22:00:00Z", "Concurrency": "2"} {
		require.Equal(t, want, busy.Header.Get("X-RateLimit-"+name))
	}
	release()
	for _, call := range calls {
		call().Object()
	}

	app.Exec("INSERT INTO quota_slots SELECT n::text, ?, now() FROM generate_series(1, 2) n", account.AccountID) // as a crash leaves them
	app.Exec("UPDATE quotas SET used = 49")
	require.Equal(t, "0", extract(other, body).Header.Get("X-RateLimit-Remaining"))
	failure(t, extract(account.Client, body), 429, `"Rate limit exceeded: 50 requests in 24 hours. The limit resets at 2031-03-05T22:00:00Z.`)
	clock.Advance(24 * time.Hour)
	require.Equal(t, "49", extract(other, body).Header.Get("X-RateLimit-Remaining"))
	paid := extract(app.Account("0", apptest.Subscribed).Reader, body).Header
	require.Equal(t, "500 10", paid.Get("X-RateLimit-Limit")+" "+paid.Get("X-RateLimit-Concurrency"))
}

func TestListedOriginsNeedNoKey(t *testing.T) {
	t.Parallel()
	const listed = "https://tools.example"
	app := apptest.Start(t, "--allow-origin="+listed)
	nobody, body := app.Client(""), object{"domain": smallShop(t).URL}
	failure(t, extract(nobody, body), 401, `"Invalid API key"`)
	failure(t, extract(nobody, body, "Origin", listed+".invalid"), 403, `"Origin not allowed"`)
	require.Equal(t, 204, nobody.Send("OPTIONS", "/v1/extract-urls", nil, "Origin", listed).Status)
	reply := extract(nobody, body, "Origin", listed)
	require.Equal(t, true, reply.Object()["success"])
	require.Equal(t, listed+" 49", reply.Header.Get("Access-Control-Allow-Origin")+" "+reply.Header.Get("X-RateLimit-Remaining"))
	app.Exec("UPDATE quotas SET used = 1000 WHERE caller = 'visitors'")
	failure(t, extract(nobody, body, "Origin", listed), 429, "Rate limit exceeded")
}
