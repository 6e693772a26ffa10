// Package extractapi is the door to POST /v1/extract-urls.
package extractapi

import (
	"bufio"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/internal/app/account"
	"shelfmap/internal/app/sitemapping"
	"shelfmap/models"
)

// Path is the one route.
const Path = "/v1/extract-urls"

// API serves it.
type API struct {
	Accounts *account.Service
	Finder   *sitemapping.Service
	// Origins may call from a browser with no key.
	Origins []string
}

// extractAnswer describes what stream writes.
type extractAnswer struct {
	Success bool `json:"success"`
	Data    struct {
		sitemapping.Verdict
		URLs []string `json:"urls"`
	} `json:"data"`
}

// Mount registers the route and its preflight.
func (a API) Mount(app *fiber.App, api huma.API) {
	app.Options(Path, a.preflight)
	app.Post(Path, a.identify, door.WithRateHeaders(a.Finder), a.extract)
	door.Describe[sitemapping.ExtractRequest, extractAnswer](door.Group{API: api, Failure: reflect.TypeFor[door.Failure]()}, door.Route{
		Pattern: "POST " + Path, Tag: "Find addresses", Summary: "List everything in a site's sitemaps",
		Description: "Free, within the plan's caps. After 60 seconds it answers with what it has found.",
	})
}

var errOrigin = models.Errorf(models.CodeForbidden, "Origin not allowed")

func (a API) allowCORS(c *fiber.Ctx) bool {
	c.Vary(fiber.HeaderOrigin)
	origin := c.Get(fiber.HeaderOrigin)
	if origin == "" || !slices.Contains(a.Origins, origin) {
		return false
	}
	c.Set(fiber.HeaderAccessControlAllowOrigin, origin)
	c.Set(fiber.HeaderAccessControlExposeHeaders, door.RateHeaders)
	return true
}

func (a API) preflight(c *fiber.Ctx) error {
	if !a.allowCORS(c) {
		return errOrigin
	}
	c.Set(fiber.HeaderAccessControlAllowMethods, fiber.MethodPost)
	c.Set(fiber.HeaderAccessControlAllowHeaders, "Authorization, Content-Type")
	return c.SendStatus(http.StatusNoContent)
}

func (a API) identify(c *fiber.Ctx) error {
	listed := a.allowCORS(c)
	actor, err := a.Accounts.ByKey(c.UserContext(), door.BearerKey(c))
	switch {
	case models.CodeOf(err) != models.CodeUnauthorized:
	case listed:
		actor, err = models.Actor{VisitorIP: door.ClientIP(c), ReadOnly: true}, nil
	case c.Get(fiber.HeaderOrigin) != "":
		err = errOrigin
	default:
		err = models.Errorf(models.CodeUnauthorized, "Invalid API key")
	}
	if err != nil {
		return err
	}
	door.SetActor(c, actor)
	return c.Next()
}

func (a API) extract(c *fiber.Ctx) error {
	var request sitemapping.ExtractRequest
	err := door.UnmarshalJSON(c.Body(), &request)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field == "domain" {
		return sitemapping.ErrBadDomain
	} else if ok && mismatch.Field != "" {
		return models.Errorf(models.CodeInvalid, "%s must be a whole number", mismatch.Field)
	} else if err != nil {
		return sitemapping.ErrNoDomain
	}
	found, err := a.Finder.Extract(c.UserContext(), door.Actor(c), request)
	if err != nil {
		return err
	}
	verdict, err := json.Marshal(found.Verdict)
	if err != nil {
		return err
	}
	c.Type("json").Context().SetBodyStreamWriter(func(w *bufio.Writer) { stream(bufio.NewWriterSize(w, 64<<10), verdict, found.URLs) })
	return nil
}

// stream writes the answer without ever holding it whole. It ends early if the caller hangs up.
func stream(w *bufio.Writer, verdict []byte, urls *sitemapping.Addresses) {
	piece := append(append([]byte(`{"success":true,"data":`), verdict[:len(verdict)-1]...), `,"urls":[`...)
	separator := ""
	for addr := range urls.All() {
		if _, err := w.Write(piece); err != nil {
			return
		}
		piece, separator = appendQuoted(append(piece[:0], separator...), addr), ","
	}
	_, _ = w.Write(append(piece, "]}}\n"...))
	_ = w.Flush()
}

// appendQuoted relies on the walker, whose addresses are valid UTF-8 with no control characters.
func appendQuoted(dst, addr []byte) []byte {
	dst = append(dst, '"')
	for _, c := range addr {
		if c == '"' || c == '\\' {
			dst = append(dst, '\\')
		}
		dst = append(dst, c)
	}
	return append(dst, '"')
}

// WriteError answers with a refusal.
func WriteError(c *fiber.Ctx, refusal *models.Error) error {
	message := refusal.Message
	if refusal.Code == models.CodeInternal {
		message = "Internal Server Error"
	}
	return c.Status(door.Status(refusal.Code)).JSON(door.Failure{Error: message})
}
