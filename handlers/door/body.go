package door

import (
	"bytes"

	"github.com/gofiber/fiber/v2"
)

// offerBodyAsStream is for huma, which on a streaming server looks only for a stream, even after the body has been read.
func offerBodyAsStream(c *fiber.Ctx) {
	if request := c.Request(); c.App().Server().StreamRequestBody && !request.IsBodyStream() {
		body := request.Body()
		request.SetBodyStream(forgetfulReader{bytes.NewReader(body)}, len(body))
	}
}

// forgetfulReader frees a body as soon as huma has made its own copy.
type forgetfulReader struct{ *bytes.Reader }

func (r forgetfulReader) Close() error {
	r.Reset(nil)
	return nil
}
