package pagejob

import (
	"context"
	"io"
	"sync"
	"time"
)

const firstBodyBytes = 128 << 10

// spareBodies keeps only buffers of the first size, so that no page is given more than it is charged for.
var spareBodies = sync.Pool{New: func() any { return new([firstBodyBytes]byte) }}

// body is a page's bytes, which it takes from the budget as they arrive.
type body struct {
	*share
	ctx   context.Context
	bytes []byte
	// waited is how long the budget has kept it waiting.
	waited time.Duration
}

func (b *budget) newBody(ctx context.Context) *body { return &body{share: b.newShare(), ctx: ctx} }

func (b *body) Bytes() []byte { return b.bytes }

func (b *body) Reset() { b.bytes = b.bytes[:0] }

func (b *body) ReadFrom(r io.Reader) (int64, error) {
	for {
		if len(b.bytes) == cap(b.bytes) {
			if err := b.double(); err != nil {
				return int64(len(b.bytes)), err
			}
		}
		n, err := r.Read(b.bytes[len(b.bytes):cap(b.bytes)])
		if b.bytes = b.bytes[:len(b.bytes)+n]; err == io.EOF {
			return int64(len(b.bytes)), nil
		} else if err != nil {
			return int64(len(b.bytes)), err
		}
	}
}

func (b *body) double() error {
	size, began := max(2*cap(b.bytes), firstBodyBytes), time.Now()
	err := b.growTo(b.ctx, size)
	if b.waited += time.Since(began); err != nil {
		return err
	}
	if size == firstBodyBytes {
		b.bytes = spareBodies.Get().(*[firstBodyBytes]byte)[:0]
		return nil
	}
	larger := append(make([]byte, 0, size), b.bytes...)
	b.recycle()
	b.bytes = larger
	return nil
}

// recycle ends the use of the bytes, but keeps the share.
func (b *body) recycle() {
	if cap(b.bytes) == firstBodyBytes {
		spareBodies.Put((*[firstBodyBytes]byte)(b.bytes[:firstBodyBytes]))
	}
	b.bytes = nil
}
