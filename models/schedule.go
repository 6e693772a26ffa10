package models

import (
	"encoding/json"
	"time"
)

// Schedule says when a scraper runs, in its account's time zone. It is stored as JSON, so the tags must stay.
type Schedule struct {
	Hour int `json:"hour"`
	// Each of these belongs to one start type.
	IntervalDays int            `json:"intervalDays,omitempty"`
	DaysOfWeek   []time.Weekday `json:"daysOfWeek,omitempty"`
	MonthlyDay   int            `json:"monthlyDay,omitempty"`
}

// Sync says what is done to the link list before a scheduled run. It is stored as JSON, so the tags must stay.
type Sync struct {
	// Filter, if set, keeps the list in step with the sitemap entries that it picks.
	Filter json.RawMessage `json:"filter,omitempty"`
	// CategoryID, if set, keeps it in step with that category scraper instead.
	CategoryID string `json:"categoryId,omitempty"`
	// OnlyChanged reads only the pages whose sitemap date has changed.
	OnlyChanged bool `json:"onlyChanged,omitempty"`
}
