package fetch

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
)

// peekWhole returns an answer's body, unpacked, if it has at most limit bytes.
// Whoever reads the body afterwards still gets all of it, as it was sent.
func peekWhole(answer *http.Response, limit int64) (body []byte, whole bool) {
	if answer.ContentLength > limit {
		return nil, false
	}
	room := limit
	if answer.ContentLength >= 0 {
		room = answer.ContentLength
	}
	peeked := &peekedBody{ReadCloser: answer.Body, start: make([]byte, 0, room+1)}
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
		if body, err = io.ReadAll(io.LimitReader(unpacked, limit+1)); err != nil {
			return nil, false
		}
	}
	return body, int64(len(body)) <= limit
}

// peekedBody repeats what was read ahead, and the error that ended it.
type peekedBody struct {
	io.ReadCloser
	start []byte
	err   error
}

func (b *peekedBody) Read(p []byte) (int, error) {
	if len(b.start) > 0 {
		n := copy(p, b.start)
		b.start = b.start[n:]
		return n, nil
	}
	if b.err != nil {
		return 0, b.err
	}
	return b.ReadCloser.Read(p)
}
