// Package ui is the component kit that every page is made from. Its behaviour
// is in static/app.js and its styles are in tools/css/app.css.
package ui

import (
	"cmp"
	"context"
	"maps"

	"github.com/a-h/templ"
)

// Tone is the meaning that a badge, notice or toast carries by colour and icon.
type Tone string

// The tones.
const (
	Neutral Tone = "neutral"
	Info    Tone = "info"
	Success Tone = "success"
	Warning Tone = "warning"
	Danger  Tone = "danger"
)

func (t Tone) class() string { return "tone-" + string(cmp.Or(t, Neutral)) }

func (t Tone) icon() string {
	switch t {
	case Success:
		return "circle-check"
	case Warning:
		return "triangle-alert"
	case Danger:
		return "circle-alert"
	default:
		return "info"
	}
}

// Where a form and an htmx request carry the CSRF token.
const (
	CSRFField  = "_csrf"
	CSRFHeader = "X-CSRF-Token"
)

type csrfKey struct{}

// WithCSRF gives the token to every Form rendered with the returned context.
func WithCSRF(ctx context.Context, token string) context.Context {
	return context.WithValue(ctx, csrfKey{}, token)
}

// CSRF returns the token that WithCSRF stored, if any.
func CSRF(ctx context.Context) string {
	token, _ := ctx.Value(csrfKey{}).(string)
	return token
}

// withClass merges a component's classes with the caller's, as browsers ignore a second class attribute.
func withClass(class string, attrs templ.Attributes) templ.Attributes {
	merged := templ.Attributes{}
	maps.Copy(merged, attrs)
	if extra, ok := attrs["class"].(string); ok {
		class += " " + extra
	}
	merged["class"] = class
	return merged
}

func when(condition bool, class string) string {
	if condition {
		return " " + class
	}
	return ""
}
