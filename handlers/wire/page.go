package wire

import (
	"shelfmap/models"
)

// Page is one page of a listing.
type Page[T any] struct {
	Content       []T  `json:"content"`
	Page          int  `json:"page"`
	Size          int  `json:"size"`
	TotalElements int  `json:"totalElements"`
	TotalPages    int  `json:"totalPages"`
	Last          bool `json:"last"`
}

func PageOf[From, To any](page models.Page[From], convert func(From) To) Page[To] {
	if page.Size == 0 {
		return Page[To]{} // beside an error
	}
	return Page[To]{
		Content: ListOf(page.Items, convert), Page: page.Page, Size: page.Size,
		TotalElements: page.Total, TotalPages: page.Pages(), Last: page.Page+1 >= page.Pages(),
	}
}

// ListOf never returns nil, which JSON would show as null.
func ListOf[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Same is the conversion of items that are already in their wire form.
func Same[T any](value T) T { return value }
