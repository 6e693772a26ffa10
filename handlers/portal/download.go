package portal

import (
	"context"
	"io"
	"regexp"
	"time"

	"github.com/gofiber/fiber/v2"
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
