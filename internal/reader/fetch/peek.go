package fetch

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"sync"
)

// A peekBuffer has one byte more than a signpost, to tell that a body goes on.
type peekBuffer [maxSignpostBytes + 1]byte

// peekBuffers spares an allocation for every page of unknown length.
var peekBuffers = sync.Pool{New: func() any { return new(peekBuffer) }}

// peekSmall returns an answer's body, unpacked, if it is small enough for a signpost. The bytes are
// valid until answer.Body is read, which still gives all of them, as they were sent.
func peekSmall(answer *http.Response) (body []byte, small bool) {
	if answer.ContentLength > maxSignpostBytes {
		return nil, false
	}
	buffer := peekBuffers.Get().(*peekBuffer)
	peeked := &peekedBody{ReadCloser: answer.Body, buffer: buffer, start: buffer[:0]}
	for len(peeked.start) < cap(peeked.start) && peeked.err == nil {
		var n int
		n, peeked.err = answer.Body.Read(peeked.start[len(peeked.start):cap(peeked.start)])
		peeked.start = peeked.start[:len(peeked.start)+n]
	}
	answer.Body, body = peeked, peeked.start
	if !errors.Is(peeked.err, io.EOF) {
		return nil, false
	}
	if answer.Header.Get("Content-Encoding") == "gzip" {
		unpacked, err := gzip.NewReader(bytes.NewReader(body))
		if err != nil {
			return nil, false
		}
		if body, err = io.ReadAll(io.LimitReader(unpacked, maxSignpostBytes+1)); err != nil {
			return nil, false
		}
	}
	return body, len(body) <= maxSignpostBytes
}

// peekedBody repeats what was read ahead, and the error that ended it.
type peekedBody struct {
	io.ReadCloser
	buffer *peekBuffer
	start  []byte // what is left in buffer
	err    error
}

func (b *peekedBody) Read(p []byte) (int, error) {
	if len(b.start) > 0 {
		n := copy(p, b.start)
		if b.start = b.start[n:]; len(b.start) == 0 {
			peekBuffers.Put(b.buffer)
		}
		return n, nil
	}
	if b.err != nil {
		return 0, b.err
	}
	return b.ReadCloser.Read(p)
}
