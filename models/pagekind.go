package models

// PageKind is a way of fetching a page. Each has its own price.
type PageKind string

// PlainPage is one HTTP request: a page as the shop sends it, or a sitemap file.
const PlainPage PageKind = "plain"
