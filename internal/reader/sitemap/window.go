package sitemap

import (
	"bytes"
	"io"
)

const windowSize = 64 << 10

// window is a fixed-size view that slides over a stream. Nothing that reads
// through it needs more memory, however long a token is.
type window struct {
	source io.Reader
	buffer []byte
	data   []byte // read from source and not yet used
	err    error  // what ended source
}

func newWindow(source io.Reader, size int) *window {
	w := &window{source: source, buffer: make([]byte, size)}
	w.fill()
	return w
}

// fill reads until the buffer is full, so what a parser sees does not depend
// on how the network split the stream. It reports whether data grew.
func (w *window) fill() bool {
	if w.err != nil {
		return false
	}
	before := copy(w.buffer, w.data)
	end := before
	for end < len(w.buffer) && w.err == nil {
		var n int
		n, w.err = w.source.Read(w.buffer[end:])
		end += n
	}
	w.data = w.buffer[:end]
	return end > before
}

// peek returns the next n bytes, or all that are left.
func (w *window) peek(n int) []byte {
	if len(w.data) < n {
		w.fill()
	}
	return w.data[:min(n, len(w.data))]
}

func (w *window) skip(n int) { w.data = w.data[n:] }

// through hands everything before the next end to use, piece by piece, and
// steps past end. It reports false if the stream is over first.
func (w *window) through(end string, use func([]byte)) bool {
	for {
		if i := bytes.Index(w.data, []byte(end)); i >= 0 {
			use(w.data[:i])
			w.skip(i + len(end))
			return true
		}
		certain := max(len(w.data)-len(end)+1, 0)
		use(w.data[:certain])
		w.skip(certain)
		if !w.fill() {
			w.data = nil
			return false
		}
	}
}

func (w *window) Read(p []byte) (int, error) {
	if len(w.data) > 0 {
		n := copy(p, w.data)
		w.skip(n)
		return n, nil
	}
	if w.err != nil {
		return 0, w.err
	}
	var n int
	n, w.err = w.source.Read(p)
	return n, w.err
}

// trimStart drops the blank space and byte order marks that come before a file's content.
func trimStart(data []byte) []byte { return bytes.TrimLeft(data, " \t\r\n\ufeff") }
