package models

import "time"

// LinkList is a scraper's one list of pages to read.
type LinkList struct {
	ID           string
	ScraperID    string
	LinkCount    int
	LastPosition int
	// UndoAt is set while the last replace or removal can be taken back. That change, named UndoID, took
	// UndoCount links away, and brought the positions after UndoAfter up to UndoThrough.
	UndoAt      *time.Time
	UndoID      string
	UndoCount   int
	UndoAfter   int
	UndoThrough int
	UpdatedAt   time.Time
}

// LinkState is what the last run made of a link.
type LinkState string

const (
	LinkPending   LinkState = "PENDING"
	LinkSuccess   LinkState = "SUCCESS"
	LinkNoProduct LinkState = "NO_PRODUCT"
	// LinkGone is a link that Keep in sync no longer finds at its source. Runs pass over it.
	LinkGone  LinkState = "GONE"
	LinkError LinkState = "ERROR"
)

// Link is one page on a list. Its key is the same for every spelling of its address.
type Link struct {
	ListID   string `gorm:"primaryKey"`
	Position int    `gorm:"primaryKey"`
	Key      []byte
	URL      string
	Title    string
	State    LinkState
	LastSeen time.Time
}
