package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"shelfmap/internal/platform/localpg"
)

// magic opens every file in pg_dump's custom format.
const magic = "PGDMP"

var (
	listedTable = regexp.MustCompile(`(?m)^\d+; \d+ \d+ TABLE DATA (.+) (\w+) \S*$`)
	// Both version tables have the version in their second column.
	versionRow = regexp.MustCompile(`(?m)^\w+\t(\d+)\t`)
)

// Archive is a backup that has been read to its end and found fit to restore.
type Archive struct {
	file      *os.File
	size      int64
	schema    string
	known     knownSchema
	pgRestore localpg.Client
}

// Open checks a backup without touching any database.
func Open(ctx context.Context, path string) (*Archive, error) {
	installed, err := localpg.Clients("pg_restore")
	if err != nil {
		return nil, err
	}
	a := &Archive{pgRestore: installed[len(installed)-1]} // The newest reads every older format.
	if a.known, err = readMigrations(); err != nil {
		return nil, err
	}
	if a.file, err = os.Open(path); err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, withoutPath(err))
	}
	for _, check := range []func(context.Context) error{a.checkFormat, a.checkTables, a.checkWhole, a.checkVersions} {
		if err := check(ctx); err != nil {
			a.Close()
			return nil, fmt.Errorf("%s %w", path, err)
		}
	}
	return a, nil
}

// Close frees the file.
func (a *Archive) Close() { a.file.Close() }

func (a *Archive) checkFormat(context.Context) error {
	info, err := a.file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return errors.New("is not a file: name one that shelfmap backup wrote")
	}
	a.size = info.Size()
	start := make([]byte, len(magic))
	if _, err := a.file.ReadAt(start, 0); err != nil || string(start) != magic {
		return errors.New("is not a Shelfmap backup: name a file that shelfmap backup wrote, unpacked if it was compressed since")
	}
	return nil
}

func (a *Archive) checkTables(ctx context.Context) error {
	listing, err := a.output(ctx, "--list")
	if err != nil {
		return err
	}
	var tables []string
	for _, match := range listedTable.FindAllStringSubmatch(listing, -1) {
		if tables = append(tables, match[2]); match[2] == "wallet_entries" {
			a.schema = match[1]
		}
	}
	if !isShelfmap(tables) {
		return errors.New("is a PostgreSQL dump, but not of Shelfmap's data")
	}
	return nil
}

func (a *Archive) checkWhole(ctx context.Context) error {
	read := a.command(ctx, "--file=-")
	return a.unreadable(ctx, read.explain(read.Run()))
}

func (a *Archive) checkVersions(ctx context.Context) error {
	for table, newest := range a.known.versions {
		rows, err := a.output(ctx, "--file=-", "--data-only", "--schema="+a.schema, "--table="+table)
		if err != nil {
			return err
		}
		for _, match := range versionRow.FindAllStringSubmatch(rows, -1) {
			if version, err := strconv.Atoi(match[1]); err != nil || version > newest {
				return fmt.Errorf("was written by a newer Shelfmap (its %s has version %s, and this program knows up to %d): upgrade Shelfmap, then restore", table, match[1], newest)
			}
		}
	}
	return nil
}

// command runs pg_restore on the open file, so every pass reads the same bytes even if its name is reused.
func (a *Archive) command(ctx context.Context, args ...string) *program {
	p := newProgram(ctx, a.pgRestore.Path, args...)
	p.Stdin = io.NewSectionReader(a.file, 0, a.size)
	p.Env = append(os.Environ(), "LC_ALL=C") // unreadable looks at its words
	return p
}

func (a *Archive) output(ctx context.Context, args ...string) (string, error) {
	var printed strings.Builder
	read := a.command(ctx, args...)
	read.Stdout = &printed
	err := read.explain(read.Run())
	return printed.String(), a.unreadable(ctx, err)
}

func (a *Archive) unreadable(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("was not restored: %w", err)
	case strings.Contains(err.Error(), "unsupported version"):
		return fmt.Errorf("was written by a newer pg_dump than version %d, the newest here: install newer PostgreSQL client programs (%w)", a.pgRestore.Major, err)
	}
	return fmt.Errorf("is cut short or damaged, and nothing was changed: copy it again, or use another backup (%w)", err)
}

// psql is the one beside pg_restore, whose scripts an older one may not understand.
func (a *Archive) psql() string { return filepath.Join(filepath.Dir(a.pgRestore.Path), "psql") }
