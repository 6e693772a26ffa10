package sitemapping

import (
	"bytes"
	"iter"

	"github.com/klauspost/compress/s2"

	"shelfmap/internal/reader/sitemap"
)

const chunkBytes = 256 << 10

// Addresses is a long list kept compressed, so that many can wait for slow callers in little memory.
type Addresses struct {
	packed       [][]byte
	open, buffer []byte
}

func (a *Addresses) add(_ string, batch []sitemap.Entry) error {
	for _, entry := range batch {
		if a.open = append(append(a.open, entry.URL...), '\n'); len(a.open) >= chunkBytes {
			a.buffer = s2.Encode(a.buffer[:cap(a.buffer)], a.open)
			a.packed, a.open = append(a.packed, bytes.Clone(a.buffer)), a.open[:0]
		}
	}
	return nil
}

// All yields each address in order. Its bytes are valid only until the next.
func (a *Addresses) All() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for i := range len(a.packed) + 1 {
			lines := a.open
			if i < len(a.packed) {
				a.buffer, _ = s2.Decode(a.buffer[:cap(a.buffer)], a.packed[i]) // it never left this process
				lines = a.buffer
			}
			for line := range bytes.Lines(lines) {
				if !yield(line[:len(line)-1]) {
					return
				}
			}
		}
	}
}
