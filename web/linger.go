package web

import (
	"errors"
	"io"
	"net"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"
)

// The most that is read and thrown away after a refusal.
const (
	lingerTime  = 30 * time.Second
	lingerBytes = 256 << 20
)

// lingeringListener lets a caller who is still sending read its refusal. fasthttp would close at once,
// and the caller would see a broken connection in place of the 413.
type lingeringListener struct{ net.Listener }

func (l lingeringListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &lingeringConn{TCPConn: conn.(*net.TCPConn)}, nil
}

type lingeringConn struct {
	*net.TCPConn
	refused, hungUp atomic.Bool
}

func (c *lingeringConn) Read(into []byte) (int, error) {
	n, err := c.TCPConn.Read(into)
	if errors.Is(err, io.EOF) {
		c.hungUp.Store(true)
	}
	return n, err
}

// hasHungUp reports whether a read has run into the end of the connection.
func hasHungUp(c *fiber.Ctx) bool {
	conn, ok := c.Context().Conn().(*lingeringConn)
	return ok && conn.hungUp.Load()
}

func lingerOnClose(c *fiber.Ctx) {
	if conn, ok := c.Context().Conn().(*lingeringConn); ok {
		conn.refused.Store(true)
	}
}

func (c *lingeringConn) Close() error {
	if c.refused.Swap(false) && c.CloseWrite() == nil && c.SetReadDeadline(time.Now().Add(lingerTime)) == nil {
		_, _ = io.CopyN(io.Discard, c.TCPConn, lingerBytes) // it ends when the caller hangs up
	}
	return c.TCPConn.Close()
}
