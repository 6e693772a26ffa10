package door

import (
	"net"
	"net/url"
	"strconv"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/internal/app/sitemapping"
	"shelfmap/models"
)

// Failure is the body of a refusal on the /v1 and /v2 routes.
type Failure struct {
	Success bool   `json:"success"`
	Error   string `json:"error"`
}

// RateHeaders names the headers that WithRateHeaders sets.
const RateHeaders = "X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Reset, X-RateLimit-Concurrency"

// WithRateHeaders tells a known caller where they stand after the call, whether or not it failed.
func WithRateHeaders(finder *sitemapping.Service) fiber.Handler {
	return func(c *fiber.Ctx) error {
		err := c.Next()
		if usage, usageErr := finder.Usage(c.UserContext(), Actor(c)); usage != nil && usageErr == nil {
			c.Set("X-RateLimit-Limit", strconv.Itoa(usage.Daily))
			c.Set("X-RateLimit-Remaining", strconv.Itoa(usage.Remaining()))
			c.Set("X-RateLimit-Reset", usage.ResetsAt.UTC().Format(time.RFC3339))
			c.Set("X-RateLimit-Concurrency", strconv.Itoa(usage.AtOnce))
		}
		return err
	}
}

// IsLoopbackHost reports whether a Host header names this machine, which a rebound DNS name does not.
func IsLoopbackHost(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return name == "localhost" || net.ParseIP(name).IsLoopback()
}

// RefuseForeignOrigin keeps a web page elsewhere from using this server through its visitor's browser.
func RefuseForeignOrigin(c *fiber.Ctx) error {
	header := c.Get(fiber.HeaderOrigin)
	if origin, err := url.Parse(header); header != "" && (err != nil || origin.Host != string(c.Request().Host())) {
		return models.Errorf(models.CodeForbidden, "Origin not allowed")
	}
	return nil
}
