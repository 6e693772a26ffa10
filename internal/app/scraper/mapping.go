package scraper

import (
	"errors"

	"shelfmap/internal/reader/product"
	"shelfmap/models"
)

const maxMappedFields = 50

// CheckedMapping trims a mapping's names and selectors, and refuses a bad one by its field.
func CheckedMapping(typed map[string]string) (map[string]string, *product.Mapping, error) {
	if len(typed) > maxMappedFields {
		return nil, nil, models.Invalid("mapping", "Map at most %d fields.", maxMappedFields)
	}
	fields := make(map[string]string, len(typed))
	for field, selector := range typed {
		field, err := models.CheckedName("mapping", field)
		if err != nil {
			return nil, nil, err
		}
		if fields[field], err = models.CheckedText("mapping."+field, selector, 500); err != nil {
			return nil, nil, err
		}
	}
	compiled, err := product.Compile(fields)
	if bad, ok := errors.AsType[*product.SelectorError](err); ok {
		return nil, nil, models.Invalid("mapping."+bad.Field, "%s", bad.Reason)
	}
	return fields, compiled, err
}
