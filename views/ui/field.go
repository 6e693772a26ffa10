package ui

import (
	"cmp"
	"strings"

	"github.com/a-h/templ"
)

// FieldProps describes any form control.
type FieldProps struct {
	Name, Label, Value string
	ID                 string // defaults to "field-" + Name
	Type               string // of a Field; defaults to text
	Placeholder        string
	Hint, Error        string
	Required           bool
	HideLabel          bool             // keeps the label for screen readers only
	Checked            bool             // of a Checkbox
	Attrs              templ.Attributes // go on the control itself
}

// Option is one choice of a Select or Segmented.
type Option struct{ Value, Label string }

func (p FieldProps) id() string { return cmp.Or(p.ID, "field-"+p.Name) }

func (p FieldProps) control(class string) templ.Attributes {
	attrs := withClass(class, p.Attrs)
	attrs["id"], attrs["name"] = p.id(), p.Name
	if p.Required {
		attrs["required"] = true
	}
	if p.Placeholder != "" {
		attrs["placeholder"] = p.Placeholder
	}
	if p.Error != "" {
		attrs["aria-invalid"] = "true"
	}
	if ids := p.describedBy(); ids != "" {
		attrs["aria-describedby"] = ids
	}
	return attrs
}

func (p FieldProps) describedBy() string {
	return strings.TrimSpace(when(p.Error != "", p.id()+"-error") + when(p.Hint != "", p.id()+"-hint"))
}
