package pagekit

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/gofiber/fiber/v2"

	"shelfmap/models"
	"shelfmap/views/pages"
)

// Fixable returns the refusal if the user can mend it where they are, and nil if it needs an error page.
func Fixable(err error) *models.Error {
	refusal, ok := errors.AsType[*models.Error](err)
	if !ok {
		return nil
	}
	switch refusal.Code {
	case models.CodeNotFound, models.CodeScraperNotFound, models.CodeForbidden:
		return nil
	}
	return refusal
}

// Redraw shows a form again with what was typed and what is wrong with it.
func Redraw(c *fiber.Ctx, err error, draw func(pages.Form) error) error {
	refusal := Fixable(err)
	if refusal == nil {
		return err
	}
	c.Status(http.StatusUnprocessableEntity)
	if refusal.Code == models.CodeThrottled {
		c.Status(http.StatusTooManyRequests)
	}
	// Inputs are named after the last part of their wire name.
	field := refusal.Field[strings.LastIndex(refusal.Field, ".")+1:]
	return draw(pages.Form{Values: Posted(c), ErrorField: field, Error: refusal.Message, ErrorCode: refusal.Code})
}

// Posted returns the fields of the form that was sent.
func Posted(c *fiber.Ctx) url.Values {
	if form, err := c.MultipartForm(); err == nil {
		return form.Value
	}
	values := url.Values{}
	for name, value := range c.Request().PostArgs().All() {
		values.Add(string(name), string(value))
	}
	return values
}

// Place is the page's own address, from which its pager and sort links are made.
func Place(c *fiber.Ctx) pages.Place {
	query := url.Values{}
	for name, value := range c.Queries() {
		if value != "" {
			query.Set(name, value)
		}
	}
	return pages.Place{Path: c.Path(), Query: query}
}

// Paging reads the page and its size. People count pages from 1, so the address bar does too.
func Paging(c *fiber.Ctx, defaultSize int) models.Paging {
	size := c.QueryInt("size")
	if size < 1 {
		size = defaultSize
	}
	return models.Paging{Page: max(c.QueryInt("page"), 1) - 1, Size: size}
}

// LoadPage loads the page that the address names, or the last one if the list has shrunk since.
func LoadPage[T any](c *fiber.Ctx, defaultSize int, load func(models.Paging) (models.Page[T], error)) (models.Page[T], error) {
	page, err := load(Paging(c, defaultSize))
	if err == nil && page.Total > 0 && page.Page >= page.Pages() {
		return load(models.Paging{Page: page.Pages() - 1, Size: page.Size})
	}
	return page, err
}
