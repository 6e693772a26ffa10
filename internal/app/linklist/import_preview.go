package linklist

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/klauspost/compress/zstd"

	"shelfmap/internal/app/scraper"
	"shelfmap/internal/format/linkfile"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

const shownRows, shownProblems = 10, 100

// ImportSource is pasted text, a file, or both.
type ImportSource struct {
	Pasted string
	File   linkfile.File
}

// ImportRows counts the rows of one kind, and keeps the first to show.
type ImportRows struct {
	Count int
	First []linkfile.Link
}

func (r *ImportRows) add(link linkfile.Link, shown int) {
	if r.Count++; len(r.First) < shown {
		link.URL = models.Storable(models.Shortened(link.URL, 300))
		r.First = append(r.First, link)
	}
}

// ImportPreview is what confirming would do.
type ImportPreview struct {
	// ID is empty when there is nothing to add.
	ID                                     string
	New, AlreadyListed, Repeated, Unusable ImportRows
	Notes                                  []string
}

// PreviewImport sorts the links that a user gave, and keeps the new ones for ConfirmImport.
func (s *Service) PreviewImport(ctx context.Context, actor models.Actor, scraperID string, source ImportSource) (preview ImportPreview, err error) {
	if err := actor.MayChange(); err != nil {
		return preview, err
	}
	err = s.inLargeTurnIf(ctx, source.File.UnpackedBytes() > smallImportBytes, actor.AccountID, func(ctx context.Context) error {
		// A preview takes as much memory as a change, so it waits its turn among them.
		return s.turns.during(ctx, actor.AccountID, func() error {
			preview, err = s.preview(ctx, actor, scraperID, source)
			return err
		})
	})
	return preview, err
}

func (s *Service) preview(ctx context.Context, actor models.Actor, scraperID string, source ImportSource) (preview ImportPreview, err error) {
	db := s.db.WithContext(ctx)
	owner, err := scraper.Find(db, actor, scraperID)
	if err != nil {
		return preview, err
	}
	sorter := importSorter{shop: weburl.Shop(owner.URL), seen: map[weburl.Key]struct{}{}}
	if sorter.listed, err = keysOf(linksOn(db, owner.List).Where("state <> ?", models.LinkGone)); err != nil {
		return preview, err
	}
	links, err := sorter.read(ctx, source)
	if err == nil && sorter.New.Count > 0 {
		sorter.ID, err = s.keepImport(ctx, owner.List.ID, links, sorter.New.Count)
	}
	return sorter.ImportPreview, err
}

type importSorter struct {
	ImportPreview
	shop         string
	listed, seen map[weburl.Key]struct{}
	kept         *zstd.Encoder
}

// read returns the new links, packed.
func (s *importSorter) read(ctx context.Context, source ImportSource) (links []byte, err error) {
	pasted, uploaded := strings.TrimSpace(source.Pasted) != "", source.File.Name != ""
	if !pasted && !uploaded {
		return nil, models.Invalid("links", "Paste some links, or choose a file.")
	}
	var packed bytes.Buffer
	if s.kept, err = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest)); err != nil {
		return nil, err
	}
	if pasted {
		err = s.readFile(ctx, "links", linkfile.File{Data: source.Pasted})
	}
	if uploaded && err == nil {
		err = s.readFile(ctx, "file", source.File)
	}
	if err == nil {
		err = s.kept.Close()
	}
	return packed.Bytes(), err
}

func (s *importSorter) readFile(ctx context.Context, field string, file linkfile.File) error {
	notes, err := linkfile.Read(file, s.shop, func(link linkfile.Link) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return s.sort(link)
	})
	if refusal, refused := errors.AsType[*models.Error](err); refused {
		return refusal.On(field)
	}
	s.Notes = append(s.Notes, notes...)
	return err
}

func (s *importSorter) sort(link linkfile.Link) error {
	if link.Problem != "" {
		s.Unusable.add(link, shownProblems)
		return nil
	}
	link.Title = strings.Join(strings.Fields(models.Storable(models.Shortened(link.Title, maxTitleLength))), " ")
	key := weburl.KeyOf(link.URL)
	if _, repeated := s.seen[key]; repeated {
		s.Repeated.add(link, shownRows)
		return nil
	}
	s.seen[key] = struct{}{}
	if _, listed := s.listed[key]; listed {
		s.AlreadyListed.add(link, shownRows)
		return nil
	}
	s.New.add(link, shownRows)
	_, err := s.kept.Write(importLine(link.URL, link.Title))
	return err
}
