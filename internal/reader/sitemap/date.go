package sitemap

import "time"

// Those without a zone are read as UTC. Day-and-month orders that could be
// read two ways are left out on purpose.
var dateLayouts = []string{
	time.DateOnly, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04",
	time.DateTime, "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 -0700", "2006-01-02Z07:00", "2006-01", "2006",
	"Mon, 2 Jan 2006 15:04:05 -0700", "Mon, 2 Jan 2006 15:04:05 MST", "2 Jan 2006 15:04:05 -0700",
}

// dateParser remembers the last layout that fitted, since a file keeps to one.
type dateParser struct{ layout string }

// parse returns Unix seconds, or 0 for a date that is unreadable or only a placeholder.
func (p *dateParser) parse(text []byte) int64 {
	if len(text) < len("2006") || len(text) > 40 {
		return 0
	}
	if p.layout != "" {
		if when, err := time.Parse(p.layout, string(text)); err == nil {
			return seconds(when)
		}
	}
	var when time.Time
	if when.UnmarshalText(text) == nil {
		p.layout = ""
		return seconds(when)
	}
	written := string(text)
	for _, layout := range dateLayouts {
		if when, err := time.Parse(layout, written); err == nil {
			p.layout = layout
			return seconds(when)
		}
	}
	return 0
}

// lastSecond ends the year 9999, past which a time cannot be written as JSON.
const lastSecond = 253402300799

func seconds(when time.Time) int64 {
	if unix := when.Unix(); unix > 0 && unix <= lastSecond {
		return unix
	}
	return 0
}
