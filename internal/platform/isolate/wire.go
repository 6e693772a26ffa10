package isolate

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"syscall"
)

// errEncoding is a mistake in the program: a type that gob cannot carry.
var errEncoding = errors.New("encoding a message")

// wire carries messages between a parent and a child: two lengths, a gob value and a body.
// The body stays out of gob, which would copy it twice at each end.
type wire struct {
	conn    io.Writer
	reader  *bufio.Reader
	encoded bytes.Buffer
	encoder *gob.Encoder
	value   bytes.Reader
	decoder *gob.Decoder
	body    []byte
	// maxReceived is the largest message that this end accepts, and lastReceived the size of the last.
	maxReceived, lastReceived int
}

func newWire(conn io.ReadWriter, maxReceived int) *wire {
	w := &wire{conn: conn, reader: bufio.NewReader(conn), maxReceived: maxReceived}
	w.encoder, w.decoder = gob.NewEncoder(&w.encoded), gob.NewDecoder(&w.value)
	return w
}

// send makes one system call, so that the other end wakes once.
func (w *wire) send(value any, body []byte) error {
	var lengths [8]byte
	w.encoded.Reset()
	w.encoded.Write(lengths[:])
	if err := w.encoder.Encode(value); err != nil {
		return fmt.Errorf("%w: %w", errEncoding, err)
	}
	message := net.Buffers{w.encoded.Bytes()}
	binary.BigEndian.PutUint32(message[0], uint32(w.encoded.Len()-len(lengths)))
	binary.BigEndian.PutUint32(message[0][4:], uint32(len(body)))
	if len(body) > 0 {
		message = append(message, body)
	}
	_, err := message.WriteTo(w.conn)
	return err
}

// receive returns a body that is valid until the next call.
func (w *wire) receive(value any) (body []byte, err error) {
	var lengths [8]byte
	if _, err := io.ReadFull(w.reader, lengths[:]); err != nil {
		return nil, err
	}
	valueBytes, bodyBytes := int(binary.BigEndian.Uint32(lengths[:4])), int(binary.BigEndian.Uint32(lengths[4:]))
	if w.lastReceived = valueBytes + bodyBytes; w.lastReceived > w.maxReceived {
		return nil, ErrAnswer
	}
	encoded := make([]byte, valueBytes)
	if _, err := io.ReadFull(w.reader, encoded); err != nil {
		return nil, err
	}
	w.body = slices.Grow(w.body[:0], bodyBytes)[:bodyBytes]
	if _, err := io.ReadFull(w.reader, w.body); err != nil {
		return nil, err
	}
	w.value.Reset(encoded)
	defer w.value.Reset(nil)
	if err := w.decoder.Decode(value); err != nil {
		return nil, fmt.Errorf("%w: %w", errEncoding, err)
	}
	return w.body, nil
}

// socketPair is a connection whose ends no other child inherits.
func socketPair() (ours, theirs *os.File, err error) {
	// macOS cannot set close-on-exec as it makes a socket, so forks must wait until it is set.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	return os.NewFile(uintptr(ends[0]), "parent"), os.NewFile(uintptr(ends[1]), "child"), nil
}
