package portal

import (
	"context"
	"io"
	"regexp"
	"time"

	"github.com/gofiber/fiber/v2"

	"shelfmap/internal/sheet"
)

const downloadTime = 30 * time.Minute

var unsafeInFileName = regexp.MustCompile(`[^A-Za-z0-9._-]+`)

// Download streams a file. Writing goes on after the handler has returned, so write must not touch c.
// If it fails, the connection breaks, and the browser reports a failed download rather than keep half a file.
func Download(c *fiber.Ctx, name string, write func(context.Context, io.Writer) error) error {
	reader, writer := io.Pipe()
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), downloadTime)
		defer cancel()
		defer context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })()
		writer.CloseWithError(write(ctx, writer))
	}()
	c.Attachment(unsafeInFileName.ReplaceAllString(name, "-"))
	return c.SendStream(reader)
}

// AsTable gives Download a table in the format that open makes.
func AsTable[T sheet.Table](open func(io.Writer, ...string) (T, error), header []string, fill func(context.Context, sheet.Table) error) func(context.Context, io.Writer) error {
	return func(ctx context.Context, w io.Writer) error {
		table, err := open(w, header...)
		if err != nil {
			return err
		}
		return fill(ctx, table)
	}
}
