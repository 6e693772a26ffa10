package pagekit

import (
	"encoding/base64"
	"encoding/json"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/models"
	"shelfmap/views/help"
	"shelfmap/views/ui"
)

const toastCookie = "shelfmap_toast"

// Announce redirects, and shows a toast on the page that follows.
func (k Kit) Announce(c *fiber.Ctx, path string, toast ui.Toast) error {
	toast.Text = models.Shortened(toast.Text, 500) // a cookie holds 4 KB
	encoded, err := json.Marshal(toast)
	if err != nil {
		return err
	}
	k.setCookie(c, toastCookie, base64.RawURLEncoding.EncodeToString(encoded), time.Minute)
	return Redirect(c, path)
}

// Conclude ends an action that has no form to redraw: it redirects with a toast of its success or its refusal.
func (k Kit) Conclude(c *fiber.Ctx, err error, path, success string) error {
	if err == nil {
		return k.Announce(c, path, ui.Toast{Text: success})
	}
	refusal := Fixable(err)
	if refusal == nil {
		return err
	}
	toast := ui.Toast{Text: refusal.Message, Tone: ui.Danger}
	if question := help.ForRefusal(refusal.Code); question != nil {
		toast.Help = question.Path()
	}
	return k.Announce(c, PreviousPage(c), toast)
}

func (k Kit) takeToast(c *fiber.Ctx) *ui.Toast {
	cookie := c.Cookies(toastCookie)
	if cookie == "" {
		return nil
	}
	k.setCookie(c, toastCookie, "", 0)
	var toast ui.Toast
	if encoded, err := base64.RawURLEncoding.DecodeString(cookie); err != nil || json.Unmarshal(encoded, &toast) != nil {
		return nil
	}
	return &toast
}
