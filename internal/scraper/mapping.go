package scraper

import "shelfmap/models"

const maxMappedFields = 50

func checkedMapping(typed map[string]string) (map[string]string, error) {
	if len(typed) > maxMappedFields {
		return nil, models.Invalid("mapping", "Map at most %d fields.", maxMappedFields)
	}
	mapping := make(map[string]string, len(typed))
	for field, selector := range typed {
		field, err := models.CheckedName("mapping", field)
		if err != nil {
			return nil, err
		}
		if mapping[field], err = models.CheckedText("mapping."+field, selector, 500); err != nil {
			return nil, err
		}
	}
	return mapping, nil
}
