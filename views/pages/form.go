// Package pages holds the portal's pages and the pieces of them that htmx swaps.
package pages

import (
	"net/url"

	"shelfmap/models"
	"shelfmap/views/ui"
)

// Form is what a form holds, and what is wrong with it.
type Form struct {
	Values url.Values
	// ErrorField is empty when the error is about the form as a whole.
	ErrorField string
	Error      string
	ErrorCode  models.Code
}

// Field fills in a field's value and error. A password is never sent back.
func (f Form) Field(field ui.FieldProps) ui.FieldProps {
	if f.Values.Has(field.Name) && field.Type != "password" {
		field.Value = f.Values.Get(field.Name)
		field.Checked = field.Value != ""
	}
	if f.ErrorField == field.Name {
		field.Error = f.Error
	}
	return field
}
