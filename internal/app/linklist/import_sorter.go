package linklist

import (
	"context"
	"errors"
	"io"
	"strings"

	"shelfmap/internal/format/linkfile"
	"shelfmap/internal/reader/weburl"
	"shelfmap/models"
)

const shownRows, shownProblems = 10, 100

type importSorter struct {
	ImportPreview
	shop         string
	listed, seen keySet
	kept         io.Writer
}

func (s *importSorter) read(ctx context.Context, source ImportSource, kept io.Writer) (err error) {
	pasted, uploaded := strings.TrimSpace(source.Pasted) != "", source.File.Name != ""
	if !pasted && !uploaded {
		return models.Invalid("links", "Paste some links, or choose a file.")
	}
	s.kept, source.File.Column = kept, source.column
	if pasted {
		err = s.readFile(ctx, "links", linkfile.File{Data: source.Pasted, Column: source.column})
	}
	if uploaded && err == nil {
		err = s.readFile(ctx, "file", source.File)
	}
	return err
}

func (s *importSorter) readFile(ctx context.Context, field string, file linkfile.File) error {
	choices, err := linkfile.Read(file, s.shop, func(link linkfile.Link) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return s.sort(link)
	})
	if refusal, refused := errors.AsType[*models.Error](err); refused {
		return refusal.On(field)
	}
	if s.Notes = append(s.Notes, choices.Notes...); choices.Columns != nil {
		s.Columns, s.Column = choices.Columns, choices.Column
	}
	return err
}

func (s *importSorter) sort(link linkfile.Link) error {
	if link.Problem != "" {
		s.Unusable.add(link, shownProblems)
		return nil
	}
	link.Title = strings.Join(strings.Fields(models.Storable(models.Shortened(link.Title, maxTitleLength))), " ")
	page := weburl.PageKey(link.URL)
	if s.seen.has(page) {
		s.Repeated.add(link, shownRows)
		return nil
	}
	s.seen[page] = struct{}{}
	rows, line := &s.New, link.URL+"\t"+link.Title+"\n"
	if s.listed.has(page) {
		rows, line = &s.AlreadyListed, "\t"+link.URL+"\n"
	}
	rows.add(link, shownRows)
	_, err := io.WriteString(s.kept, line)
	return err
}
