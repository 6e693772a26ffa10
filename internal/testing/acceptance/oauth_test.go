package acceptance

import (
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/app/oauth"
	"shelfmap/internal/testing/apptest"
)

func init() {
	for _, path := range []string{"/.well-known/oauth-protected-resource", "/.well-known/oauth-authorization-server"} {
		for _, route := range []string{"GET " + path, "OPTIONS " + path, "GET " + path + "/mcp", "OPTIONS " + path + "/mcp"} {
			accessTable[route] = access{needs: anyone}
		}
	}
	for _, path := range []string{"/register", "/token", "/revoke"} {
		accessTable["POST "+path], accessTable["OPTIONS "+path] = access{needs: anyone}, access{needs: anyone}
	}
	for route, row := range map[string]access{
		"OPTIONS /mcp":   {needs: anyone},
		"GET /mcp":       {needs: readKey, status: 405},
		"GET /authorize": {needs: member, body: "{authorization}", public: true},
		// With no request in its address it is refused, and so leads nowhere.
		"POST /authorize":              {needs: member, status: 400},
		"POST /connections/:id/revoke": {needs: admin, id: "{spareConnection}"},
	} {
		accessTable[route] = row
	}
	moreThings["authorization"] = func(w *accessWorld) string { return registerApp(w.app, "Price helper", nowhere).query() }
	moreThings["spareConnection"] = func(w *accessWorld) string { return newConnection(w.roles[admin], "Spare", nowhere, "read") }
}

func toolAnswer(client *apptest.Client, tool string, input object) string {
	return rpc(client, "tools/call", object{"name": tool, "arguments": input}).Body
}

func TestOAuthIsFoundFromTheRefusal(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	nobody := app.Client("")
	challenge := `Bearer resource_metadata="` + app.URL + `/.well-known/oauth-protected-resource/mcp", scope="read full"`
	require.Equal(t, challenge, rpc(nobody, "tools/list", nil).Header.Get("WWW-Authenticate"))
	require.Equal(t, challenge+`, error="invalid_token"`, rpc(app.Client("sm_access_old"), "tools/list", nil).Header.Get("WWW-Authenticate"))
	require.Equal(t, "Bearer", nobody.Get("/wallet").Header.Get("WWW-Authenticate"), "REST takes only keys")

	resource := func(host string) object {
		return nobody.Send("GET", "/.well-known/oauth-protected-resource/mcp", nil, "Host", host).Object()
	}
	require.Subset(t, resource("other.invalid"), object{"resource": app.URL + "/mcp", "authorization_servers": []any{app.URL}})
	server := nobody.Send("GET", "/.well-known/oauth-authorization-server", nil).Object()
	require.Subset(t, server, object{"issuer": app.URL, "code_challenge_methods_supported": []any{"S256"}, "client_id_metadata_document_supported": true})
	require.NotContains(t, server, "jwks_uri")

	for _, path := range []string{"/mcp", "/token", "/register"} {
		preflight := nobody.Send("OPTIONS", path, nil, "Origin", "https://inspector.invalid", "Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization")
		require.Equal(t, "*", preflight.Header.Get("Access-Control-Allow-Origin"), path)
		require.Equal(t, "authorization", preflight.Header.Get("Access-Control-Allow-Headers"), path)
	}
}

func TestOAuthEndpointsRefuseBadRequests(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	user, client := app.Account("1").SignIn(), registerApp(app, "<b>Helper</b>", nowhere)
	require.Equal(t, "Connect <b>Helper</b>?", user.Get("/authorize?"+client.query()).Text("h1"))
	for reason, change := range map[string][]string{
		"does not know this app": {"client_id", "app_unknown"},
		"has not registered":     {"redirect_uri", "https://other.example/callback"},
		"must use PKCE":          {"code_challenge_method", "plain"},
		"gives access only to":   {"resource", "https://other.example/mcp"},
	} {
		address := "/authorize?" + client.query(change...)
		for _, reply := range []apptest.Reply{unfollowed(user).Get(address), unfollowed(user).Post(address, "decision", "allow", "access", "read")} {
			require.Equal(t, 400, reply.Status, reason)
			require.Contains(t, reply.Text("main"), reason)
			require.NotContains(t, reply.Body, "other.example/callback")
		}
	}
	require.Equal(t, 403, unfollowed(user).PostRaw("/authorize?"+client.query(), "decision=allow&access=full").Status, "no form token")
	inTheQuery := unfollowed(user).Post("/authorize?" + client.query("decision", "allow", "access", "full"))
	require.Contains(t, inTheQuery.Header.Get("Location"), "error=access_denied", "the app cannot answer for the user")
	require.Zero(t, app.Count("SELECT count(*) FROM connections"))

	code := allow(user, client.query(), "full")
	requireOAuthError(t, client.trade(code, "code_verifier", strings.Repeat("x", 43)), 400, "invalid_grant")
	requireOAuthError(t, client.trade(code, "client_id", "app_unknown"), 401, "invalid_client")
	requireOAuthError(t, client.trade(code, "grant_type", "password"), 400, "unsupported_grant_type")
	requireOAuthError(t, client.trade(code, "code", "\x00\xff"), 400, "invalid_grant")
	for _, path := range []string{"/register", "/token", "/revoke"} {
		requireOAuthError(t, client.post(path, "padding", strings.Repeat("x", oauth.MaxBodyBytes)), 413, "invalid_request")
	}
	traded := client.trade(code)
	require.Equal(t, "no-store", traded.Header.Get("Cache-Control"))
	assistant := app.Client(apptest.As[oauth.Tokens](traded).Access)
	require.Equal(t, 200, rpc(assistant, "tools/list", nil, "Origin", "https://inspector.invalid").Status)
	require.Equal(t, 401, assistant.Get("/wallet").Status, "a token works only for MCP")

	requireOAuthError(t, client.trade(code), 400, "invalid_grant")
	require.Equal(t, 401, rpc(assistant, "tools/list", nil).Status, "a replayed code ends its connection")
	require.Contains(t, user.Get("/team/activity").Text("tbody"), "because its code was used twice")

	app.Exec("UPDATE throttles SET attempts = 1000")
	requireOAuthError(t, client.trade(code), 429, "temporarily_unavailable")
	requireOAuthError(t, client.post("/register"), 429, "temporarily_unavailable")
}

func TestAConnectionFollowsItsUser(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t, "--subscription-price=0.01")
	owner := app.Account("1")
	boss, client := owner.SignIn(), registerApp(app, "Price helper", nowhere)
	deputy, deputyPath := joinTeam(boss, "deputy@example.com", "admin"), teamUserPath(app, "deputy@example.com")
	theirs, ours := app.Client(client.connect(deputy, "full").Access), app.Client(client.connect(boss, "read").Access)
	require.Equal(t, rpc(owner.Reader, "tools/list", nil).Body, rpc(ours, "tools/list", nil).Body)
	require.Equal(t, rpc(owner.Client, "tools/list", nil).Body, rpc(theirs, "tools/list", nil).Body)
	require.Contains(t, toolAnswer(theirs, "subscribe", object{"priceMicros": 10_000}), `"chargedMicros":10000`)

	boss.Post(deputyPath+"/role", "role", "member")
	require.Contains(t, toolAnswer(theirs, "cancel_subscription", nil), "Only an admin")
	require.NotContains(t, toolAnswer(theirs, "scrapewise_create_scraper", object{"body": apptest.ScraperBody("shop.example")}), "isError")
	require.Equal(t, 1, deputy.Get("/connect").Find("#connections tbody tr").Length())
	require.Equal(t, 2, boss.Get("/keys").Find("#connections tbody tr").Length())

	boss.Post(deputyPath + "/remove")
	require.Equal(t, 401, rpc(theirs, "tools/list", nil).Status)
	require.Equal(t, 200, rpc(ours, "tools/list", nil).Status)
	boss.Post("/settings/password", "current", apptest.Password, "password", changedPassword)
	require.Equal(t, 401, rpc(ours, "tools/list", nil).Status)
	require.Equal(t, 200, rpc(owner.Client, "tools/list", nil).Status, "keys keep working")
}

func TestAFeedEndsWhenItsConnectionIsRevokedButNotWhenThatRunsOut(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	user := app.Account("1").SignIn()
	newFeed := func(name string) string {
		assistant := app.Client(registerApp(app, name, nowhere).connect(user, "full").Access)
		return regexp.MustCompile(`/sheet/\w+\.csv`).FindString(toolAnswer(assistant, "create_sheet_feed", nil))
	}
	idle := newFeed("Idle")
	app.Exec("UPDATE connections SET expires_at = now()")
	revoked := newFeed("Unwanted")
	require.Equal(t, 200, app.Visitor().Get(revoked).Status)
	user.Post(user.Get("/connect").Find("#connections form[action$=revoke]").AttrOr("action", ""))
	require.Zero(t, app.Count("SELECT count(*) FROM connections"))
	require.Equal(t, 404, app.Visitor().Get(revoked).Status)
	require.Equal(t, 200, app.Visitor().Get(idle).Status)

	leaked := newFeed("Of whoever had the password")
	user.Post("/settings/password", "current", apptest.Password, "password", changedPassword)
	require.Equal(t, 404, app.Visitor().Get(leaked).Status)
}

// The server is a process of its own, so that it can be told to trust the document's certificate.
func TestTheSDKSignsInWithAClientDocumentAtLocalhost(t *testing.T) {
	t.Parallel()
	publisher := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = json.NewEncoder(w).Encode(object{"client_id": "https://" + r.Host + r.URL.Path, "client_name": "Published helper", "redirect_uris": []string{nowhere}})
	}))
	defer publisher.Close()
	authority := filepath.Join(t.TempDir(), "authority.pem")
	require.NoError(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: publisher.Certificate().Raw}), 0o600))
	app, program := apptest.Start(t), thisProgram(t)
	program.env = []string{"SSL_CERT_FILE=" + authority}
	server := program.serve("--database-url="+app.DatabaseURL, "--allow-network=127.0.0.1/32", "--exchange-rates-url=")
	user := app.Account("1").SignIn()
	user.App = server.App

	assistant := startAssistant(t, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)+"/mcp", nowhere, "none", publisher.URL+"/client.json")
	signInAt, err := url.Parse(assistant.connect().SignInAt)
	require.NoError(t, err)
	consent := user.Get(signInAt.RequestURI())
	require.Equal(t, "Connect Published helper?", consent.Text("h1"))
	require.Contains(t, consent.Text("dl"), publisher.Listener.Addr().String())
	connected := assistant.finish(allow(user, signInAt.RawQuery, "read"))
	require.Equal(t, publisher.URL+"/client.json", connected.ClientID)
	require.Contains(t, connected.Tools, "get_wallet")
	require.NotContains(t, connected.Tools, "scrape_page")
	require.Equal(t, 401, rpc(app.Client(connected.Tokens.Access), "tools/list", nil).Status, "the same database, but another resource")
}
