package sheetfeed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"shelfmap/internal/app/offers"
	"shelfmap/internal/format/sheet"
	"shelfmap/internal/platform/database"
	"shelfmap/internal/platform/errwrap"
	"shelfmap/internal/platform/secret"
	"shelfmap/models"
)

const (
	// ReadsAnHour bounds each feed, across instances.
	ReadsAnHour = 60
	// LargeBytes leaves room to grow below the 3 MB near which Google Sheets is reported to fail.
	LargeBytes = 2_000_000
)

// table is a feed's rows, still to be read.
type table struct {
	title, weekAgo string
	header         []string
	fill           func(context.Context, sheet.Table) error
}

func (s *Service) tableOf(ctx context.Context, feed Feed) (table, error) {
	reader := models.Actor{AccountID: feed.AccountID, Role: models.RoleMember, ReadOnly: true}
	if feed.ScraperID != nil {
		listing, err := s.Offers.Open(ctx, reader, offers.Query{ScraperID: *feed.ScraperID, Search: feed.Filters.Search, OnlyStale: feed.Filters.OnlyStale})
		return table{title: listing.Scraper.Name, header: offers.Header, fill: listing.WriteTable}, err
	}
	compared, err := s.Comparison.Open(ctx, reader, feed.Filters.Query)
	if err != nil {
		return table{}, err
	}
	compared.WithoutCosts = true
	return table{title: "Comparison", weekAgo: compared.Now().AddDate(0, 0, -7).Format(time.DateOnly), header: compared.Header(), fill: compared.WriteTable}, nil
}

func (t table) write(ctx context.Context, w io.Writer, decimalComma bool) error {
	open := sheet.NewCSV
	if decimalComma {
		open = sheet.NewSemicolonCSV
	}
	rows, err := open(w, t.header...)
	if err != nil {
		return err
	}
	return t.fill(ctx, rows)
}

var errLarge = errors.New("the feed is large")

// meter counts bytes. With stops set, it fails as soon as they are many.
type meter struct {
	bytes int
	stops bool
}

func (m *meter) Write(p []byte) (int, error) {
	if m.bytes += len(p); m.stops && m.bytes > LargeBytes {
		return 0, errLarge
	}
	return len(p), nil
}

func (t table) isLarge(ctx context.Context) (bool, error) {
	err := t.write(ctx, &meter{stops: true}, false)
	if errors.Is(err, errLarge) {
		return true, nil
	}
	return false, err
}

// Find returns the feed that has this secret, and counts no read.
func (s *Service) Find(ctx context.Context, token string) (_ Feed, err error) {
	defer errwrap.While("finding a sheet feed", &err)
	return database.One[Feed](s.DB.WithContext(ctx).Where("hash = ?", secret.Hash(token)), errNoFeed)
}

// Open counts a read, and returns what writes the feed as CSV. With decimalComma, semicolons separate its cells.
func (s *Service) Open(ctx context.Context, feed Feed, decimalComma bool) (_ func(context.Context, io.Writer) error, err error) {
	defer errwrap.While("opening a sheet feed", &err)
	if err := s.countRead(ctx, feed); err != nil {
		return nil, err
	}
	rows, err := s.tableOf(ctx, feed)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, w io.Writer) error {
		var size meter
		if err := rows.write(ctx, io.MultiWriter(w, &size), decimalComma); err != nil || feed.Large == (size.bytes > LargeBytes) {
			return err
		}
		return s.DB.WithContext(ctx).Model(&Feed{ID: feed.ID}).Update("large", !feed.Large).Error
	}, nil
}

func (s *Service) countRead(ctx context.Context, feed Feed) error {
	var counted struct {
		Reads     int
		ReadsFrom time.Time
	}
	now := s.DB.NowFunc()
	err := s.DB.WithContext(ctx).Raw(`UPDATE sheet_feeds SET last_read_at = @now,
			reads = CASE WHEN reads_from > @hourAgo THEN reads + 1 ELSE 1 END,
			reads_from = CASE WHEN reads_from > @hourAgo THEN reads_from ELSE @now END
		WHERE id = @id RETURNING reads, reads_from`, map[string]any{"now": now, "hourAgo": now.Add(-time.Hour), "id": feed.ID}).Scan(&counted).Error
	if err != nil {
		return fmt.Errorf("counting a feed's read: %w", err)
	}
	if counted.Reads > ReadsAnHour {
		return models.Errorf(models.CodeThrottled, "A feed can be read %d times an hour. Try again in %.0f min.",
			ReadsAnHour, math.Ceil(counted.ReadsFrom.Add(time.Hour).Sub(now).Minutes()))
	}
	return nil
}
