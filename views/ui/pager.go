package ui

import "github.com/a-h/templ"

// PagerProps describes where a list stands. Page counts from 0.
type PagerProps struct {
	Page, Size, Total int
	Href              func(page int) string
	ID                string           // defaults to "pager"; lets htmx keep focus across a swap
	Label             string           // defaults to "Pages"; set both when a page has two pagers
	Attrs             templ.Attributes // go on the nav, where links inherit hx-boost and hx-target
}

func (p PagerProps) last() int { return max(p.Total-1, 0) / max(p.Size, 1) }

func (p PagerProps) summary() string {
	if p.Total == 0 || p.Page > p.last() {
		return "0 of " + Count(p.Total)
	}
	before := p.Page * p.Size
	return Count(before+1) + "–" + Count(min(before+p.Size, p.Total)) + " of " + Count(p.Total)
}

func (p PagerProps) step(id, label, icon string, page int) ButtonProps {
	button := ButtonProps{Label: label, Icon: icon, IconOnly: true, Small: true, Attrs: templ.Attributes{"id": id}}
	page = min(max(page, 0), p.last())
	if page == p.Page {
		button.Disabled = true
	} else {
		button.Href = p.Href(page)
	}
	return button
}
