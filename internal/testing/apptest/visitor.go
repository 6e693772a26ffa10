package apptest

import (
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/require"
)

// Password is every test user's.
const Password = "correct horse battery"

// Visitor uses the portal over plain HTTP, with cookies.
type Visitor struct {
	App  *App
	HTTP *http.Client
}

// Visitor returns someone who is not signed in.
func (a *App) Visitor() *Visitor {
	jar, err := cookiejar.New(nil)
	require.NoError(a.T, err)
	return &Visitor{App: a, HTTP: &http.Client{Jar: jar}}
}

// SignIn spends the account's set-up link, and returns its admin.
func (a *Account) SignIn() *Visitor {
	a.App.T.Helper()
	link, err := url.Parse(a.SetupURL)
	require.NoError(a.App.T, err)
	visitor := a.App.Visitor()
	require.Equal(a.App.T, "/scrapers", visitor.Post(link.Path, "password", Password).Path)
	return visitor
}

// Get opens a page. Headers come as name, value.
func (v *Visitor) Get(path string, headers ...string) Reply {
	v.App.T.Helper()
	return send(v.App.T, v.HTTP, http.MethodGet, v.App.URL+path, nil, headers)
}

// Cookie returns a cookie's value, or "".
func (v *Visitor) Cookie(name string) string {
	base, _ := url.Parse(v.App.URL)
	for _, cookie := range v.HTTP.Jar.Cookies(base) {
		if cookie.Name == name {
			return cookie.Value
		}
	}
	return ""
}

// Token returns the CSRF token, opening a page for one if needed.
func (v *Visitor) Token() string {
	if v.Cookie("shelfmap_csrf") == "" {
		v.Get("/sign-in")
	}
	return v.Cookie("shelfmap_csrf")
}

// Post sends a form with its CSRF token. Fields come as name, value.
func (v *Visitor) Post(path string, fields ...string) Reply {
	v.App.T.Helper()
	form := url.Values{"_csrf": {v.Token()}}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fields[i], fields[i+1])
	}
	return v.PostRaw(path, form.Encode())
}

// PostRaw sends a form as it is.
func (v *Visitor) PostRaw(path, body string, headers ...string) Reply {
	v.App.T.Helper()
	headers = append([]string{"Content-Type", "application/x-www-form-urlencoded"}, headers...)
	return send(v.App.T, v.HTTP, http.MethodPost, v.App.URL+path, strings.NewReader(body), headers)
}

// Find parses the reply as HTML.
func (r Reply) Find(selector string) *goquery.Selection {
	r.t.Helper()
	page, err := goquery.NewDocumentFromReader(strings.NewReader(r.Body))
	require.NoError(r.t, err)
	return page.Find(selector)
}

// Text returns the words in the matching elements, with single spaces.
func (r Reply) Text(selector string) string {
	r.t.Helper()
	return strings.Join(strings.Fields(r.Find(selector).Text()), " ")
}
