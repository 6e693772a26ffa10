package portal

import (
	"net/url"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/internal/app/account"
	"shelfmap/models"
)

// SessionCookie names the cookie that holds a sign-in.
const SessionCookie = "shelfmap_session"

func (p *Portal) secure() bool { return strings.HasPrefix(p.BaseURL, "https:") }

// setCookie with no value removes the cookie.
func (p *Portal) setCookie(c *fiber.Ctx, name, value string, life time.Duration) {
	cookie := &fiber.Cookie{Name: name, Value: value, Path: "/", HTTPOnly: true, Secure: p.secure(), SameSite: "Lax", MaxAge: int(life.Seconds())}
	if value == "" {
		cookie.MaxAge, cookie.Expires = 0, time.Unix(1, 0)
	}
	c.Cookie(cookie)
}

func (p *Portal) loadSession(c *fiber.Ctx) error {
	c.Set(fiber.HeaderCacheControl, "no-store")
	if token := c.Cookies(SessionCookie); token != "" {
		actor, err := p.Accounts.BySession(c.UserContext(), token)
		if err == nil {
			door.SetActor(c, actor)
		} else if models.CodeOf(err) != models.CodeUnauthorized {
			return err
		}
	}
	return c.Next()
}

func signedIn(c *fiber.Ctx) bool { return door.Actor(c).UserID != "" }

// requireSession sends a visitor to sign in, and afterwards back to the page they were on.
func requireSession(c *fiber.Ctx) error {
	if signedIn(c) {
		return c.Next()
	}
	query := url.Values{"next": {c.OriginalURL()}}
	if c.Method() != fiber.MethodGet || isHTMX(c) {
		query = url.Values{"next": {PreviousPage(c)}, "expired": {"true"}}
	}
	return Redirect(c, "/sign-in?"+query.Encode())
}

func PreviousPage(c *fiber.Ctx) string {
	referrer, err := url.Parse(c.Get(fiber.HeaderReferer))
	if err != nil {
		return homePath
	}
	return localPath(referrer.RequestURI())
}

// localPath keeps a redirect on this site. Browsers read a backslash as a slash, and skip tabs and line breaks.
func localPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.ContainsAny(path, "\\\t\r\n") {
		return homePath
	}
	return path
}

// Enter signs the browser in, and goes on to a page of this site.
func (p *Portal) Enter(c *fiber.Ctx, sessionToken, next string) error {
	p.setCookie(c, SessionCookie, sessionToken, account.SessionLife)
	return Redirect(c, localPath(next))
}

func (p *Portal) signOut(c *fiber.Ctx) error {
	if err := p.Accounts.SignOut(c.UserContext(), c.Cookies(SessionCookie)); err != nil {
		return err
	}
	p.setCookie(c, SessionCookie, "", 0)
	return Redirect(c, "/sign-in")
}
