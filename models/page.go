package models

import "strings"

const (
	DefaultPageSize = 20
	MaxPageSize     = 1000
	maxPage         = 1_000_000_000
)

// Paging asks for one page of a listing. Pages count from 0.
type Paging struct {
	Page int
	Size int
}

// Checked fills in the default size and holds it to the largest.
func (p Paging) Checked(defaultSize int) (Paging, error) {
	if p.Page < 0 || p.Page > maxPage {
		return p, Invalid("page", "Pages count from 0 to %d.", maxPage)
	}
	if p.Size < 0 {
		return p, Invalid("size", "A page holds 1 to %d rows.", MaxPageSize)
	}
	if p.Size == 0 {
		p.Size = defaultSize
	}
	p.Size = min(p.Size, MaxPageSize)
	return p, nil
}

// Offset is the number of rows before the page.
func (p Paging) Offset() int { return p.Page * p.Size }

// Page is one page of a listing, with the number of rows on all pages.
type Page[T any] struct {
	Paging
	Items []T
	Total int
}

// Pages is the number of pages that hold rows.
func (p Page[T]) Pages() int { return (p.Total + p.Size - 1) / p.Size }

// Descending reads a sort direction; none means ascending.
func Descending(field, direction string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(direction)) {
	case "", "asc":
		return false, nil
	case "desc":
		return true, nil
	}
	return false, Invalid(field, "The direction is asc or desc.")
}
