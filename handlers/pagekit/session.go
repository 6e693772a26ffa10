package pagekit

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

func (k Kit) secure() bool { return strings.HasPrefix(k.BaseURL, "https:") }

// setCookie with no value removes the cookie.
func (k Kit) setCookie(c *fiber.Ctx, name, value string, life time.Duration) {
	cookie := &fiber.Cookie{Name: name, Value: value, Path: "/", HTTPOnly: true, Secure: k.secure(), SameSite: "Lax", MaxAge: int(life.Seconds())}
	if value == "" {
		cookie.MaxAge, cookie.Expires = 0, time.Unix(1, 0)
	}
	c.Cookie(cookie)
}

func (k Kit) loadSession(c *fiber.Ctx) error {
	c.Set(fiber.HeaderCacheControl, "no-store")
	if token := c.Cookies(SessionCookie); token != "" {
		actor, err := k.Accounts.BySession(c.UserContext(), token)
		if err == nil {
			door.SetActor(c, actor)
		} else if models.CodeOf(err) != models.CodeUnauthorized {
			return err
		}
	}
	return c.Next()
}

// IsSignedIn reports whether the request has a live session.
func IsSignedIn(c *fiber.Ctx) bool { return door.Actor(c).UserID != "" }

// requireSession sends a visitor to sign in, and afterwards back to the page they were on.
func requireSession(c *fiber.Ctx) error {
	if IsSignedIn(c) {
		return c.Next()
	}
	query := url.Values{"next": {c.OriginalURL()}}
	if c.Method() != fiber.MethodGet || IsHTMX(c) {
		query = url.Values{"next": {PreviousPage(c)}, "expired": {"true"}}
	}
	return Redirect(c, "/sign-in?"+query.Encode())
}

// LocalPath keeps a redirect on this site. Browsers read a backslash as a slash, and skip tabs and line breaks.
func LocalPath(path string) string {
	if !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.ContainsAny(path, "\\\t\r\n") {
		return HomePath
	}
	return path
}

// Enter signs the browser in, and goes on to a page of this site.
func (k Kit) Enter(c *fiber.Ctx, sessionToken, next string) error {
	k.setCookie(c, SessionCookie, sessionToken, account.SessionLife)
	return Redirect(c, LocalPath(next))
}

// SignOut ends the session, and goes to the page that the form names, or else to sign-in.
func (k Kit) SignOut(c *fiber.Ctx) error {
	if err := k.Accounts.SignOut(c.UserContext(), c.Cookies(SessionCookie)); err != nil {
		return err
	}
	k.setCookie(c, SessionCookie, "", 0)
	return Redirect(c, LocalPath(c.FormValue("next", "/sign-in")))
}
