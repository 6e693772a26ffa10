package web

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"shelfmap/models"
)

// chunked is the size that fasthttp gives a body of unknown length.
const chunked = -1

// After a head start, a large body must average this pace, or it loses its place in the budget. That is under 1 Mbit/s.
const (
	headStart      = 20 * time.Second
	bytesPerSecond = 100 << 10
)

var (
	errSlowBody   = models.Errorf(models.CodeInvalid, "The request arrived too slowly. Nothing was changed. Send it again, or in smaller parts.")
	errBrokenBody = models.Errorf(models.CodeInvalid, "The request did not arrive whole. Nothing was changed. Send it again.")
)

// incomingBody is a request's body on its way from the connection to the handlers.
type incomingBody struct {
	c    *fiber.Ctx
	size int
	data []byte
	// pacedSince is zero for a small body, which has the server's read timeout.
	pacedSince time.Time
}

func newIncomingBody(c *fiber.Ctx) *incomingBody {
	return &incomingBody{c: c, size: c.Request().Header.ContentLength()}
}

// expectLarge makes room at once, since growing would copy the body many times.
func (b *incomingBody) expectLarge(size int) {
	b.data, b.pacedSince = append(make([]byte, 0, size+1), b.data...), time.Now()
}

// readUpTo stops once the body has ended, or has proved longer than the limit.
func (b *incomingBody) readUpTo(limit int) (whole bool, err error) {
	for stream := b.c.Context().RequestBodyStream(); len(b.data) <= limit; {
		if err := b.keepPace(); err != nil {
			return false, errBrokenBody
		}
		b.data = slices.Grow(b.data, 1)
		n, err := stream.Read(b.data[len(b.data):cap(b.data)])
		b.data = b.data[:len(b.data)+n]
		switch {
		// fasthttp gives the same EOF for a body that is whole and for one that was cut off.
		case errors.Is(err, io.EOF) && !hasHungUp(b.c):
			return len(b.data) <= limit, nil
		case errors.Is(err, os.ErrDeadlineExceeded):
			return false, errSlowBody
		case err != nil:
			return false, errBrokenBody
		}
	}
	return false, nil
}

func (b *incomingBody) keepPace() error {
	if b.pacedSince.IsZero() {
		return nil
	}
	earned := time.Duration(len(b.data)/bytesPerSecond) * time.Second
	return b.c.Context().Conn().SetReadDeadline(b.pacedSince.Add(headStart + earned))
}

// refuse keeps the rest of the body from being read, as a form or as the next request.
func (b *incomingBody) refuse(err error) error {
	b.c.Request().ResetBody()
	b.c.Context().SetConnectionClose()
	lingerOnClose(b.c)
	return err
}

// serve hands the whole body to the handlers.
func (b *incomingBody) serve() error {
	request := b.c.Request()
	request.SetBodyRaw(b.data)
	request.Header.SetContentLength(len(b.data))
	hasForm := len(b.data) > 0 && len(request.Header.MultipartFormBoundary()) > 0
	b.data = nil
	if hasForm {
		if _, err := request.MultipartForm(); err != nil {
			return errBrokenBody
		}
	}
	return b.c.Next()
}

// serveLarge lets go of the body with its turn. fasthttp would keep a form's buffers for later requests.
func (b *incomingBody) serveLarge(turn context.Context) error {
	defer func() {
		b.c.Request().ResetBody()
		*b.c.Request().PostArgs() = fasthttp.Args{}
	}()
	b.c.SetUserContext(turn)
	return b.serve()
}
