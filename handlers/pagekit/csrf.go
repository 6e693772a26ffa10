package pagekit

import (
	"cmp"
	"net/http"
	"net/url"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/csrf"

	"shelfmap/internal/app/account"
	"shelfmap/models"
	"shelfmap/views/ui"
)

type csrfKey struct{}

var errForged = models.Errorf(models.CodeForbidden, "This form is out of date, or came from another site. Nothing was changed. Reload the page and try again.")

// csrf has each form repeat a cookie's token.
func (k Kit) csrf() fiber.Handler {
	return csrf.New(csrf.Config{
		CookieName: "shelfmap_csrf", CookiePath: "/", CookieHTTPOnly: true, CookieSecure: k.secure(), CookieSameSite: "Lax",
		Expiration: account.SessionLife, ContextKey: csrfKey{}, Storage: cookieOnly{},
		Extractor: func(c *fiber.Ctx) (string, error) {
			return cmp.Or(c.Get(ui.CSRFHeader), c.FormValue(ui.CSRFField)), nil
		},
		ErrorHandler: func(*fiber.Ctx, error) error { return errForged },
	})
}

// cookieOnly leaves the token in the cookie alone, so that a form outlives a restart and works on any instance.
type cookieOnly struct{}

func (cookieOnly) Get(string) ([]byte, error)              { return []byte{1}, nil }
func (cookieOnly) Set(string, []byte, time.Duration) error { return nil }
func (cookieOnly) Delete(string) error                     { return nil }
func (cookieOnly) Reset() error                            { return nil }
func (cookieOnly) Close() error                            { return nil }

var sameOrigin = http.NewCrossOriginProtection()

// refuseCrossSite covers what the token cannot: another port or subdomain of this host can set its cookie.
func (k Kit) refuseCrossSite(c *fiber.Ctx) error {
	if c.Get(fiber.HeaderOrigin) == k.BaseURL { // a proxy may have put its own name in Host
		return c.Next()
	}
	request := &http.Request{Method: c.Method(), Host: c.Hostname(), URL: &url.URL{Path: "/"}, Header: http.Header{}}
	for _, name := range []string{"Sec-Fetch-Site", fiber.HeaderOrigin} {
		request.Header.Set(name, c.Get(name))
	}
	if sameOrigin.Check(request) != nil {
		return errForged
	}
	return c.Next()
}
