package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/net/http2"
)

// Explain turns an error from a request or its body into one plain sentence.
// It never repeats the error's own text, which can name internal addresses.
func Explain(err error) string {
	switch {
	case errors.Is(err, ErrForbiddenAddress):
		return "The address is on a private network, which Shelfmap may not reach."
	case errors.Is(err, ErrTooManyRedirects):
		return "The address redirects too many times."
	case errors.Is(err, ErrBadAddress):
		return "The address, or one it redirects to, is not a web address."
	case errors.Is(err, context.Canceled):
		return "The request was stopped."
	case NameNotFound(err):
		return "The shop's name was not found."
	case TimedOut(err):
		return "The shop took too long to answer."
	case ConnectionRefused(err):
		return "The shop refused the connection."
	case has[*tls.CertificateVerificationError](err):
		return "The shop's security certificate is not valid."
	case errors.Is(err, http.ErrSchemeMismatch), has[tls.RecordHeaderError](err):
		return "The shop does not offer a secure connection."
	case Dropped(err):
		return "The shop closed the connection early."
	}
	return "The shop could not be reached."
}

// NameNotFound reports whether the host's name could not be looked up.
func NameNotFound(err error) bool { return has[*net.DNSError](err) }

// CannotConnect reports whether no connection could be set up, so that any
// other address on that host would fail too.
func CannotConnect(err error) bool {
	operation, ok := errors.AsType[*net.OpError](err)
	return ok && operation.Op == "dial" || errors.Is(err, ErrForbiddenAddress) ||
		errors.Is(err, http.ErrSchemeMismatch) || has[*tls.CertificateVerificationError](err)
}

// TimedOut reports whether a request ran out of time.
func TimedOut(err error) bool {
	network, ok := errors.AsType[net.Error](err)
	return ok && network.Timeout() || errors.Is(err, context.DeadlineExceeded)
}

// ConnectionRefused reports whether nothing listens at the address, as while a server restarts.
func ConnectionRefused(err error) bool { return errors.Is(err, syscall.ECONNREFUSED) }

// droppedTexts are the broken connections for which net/http exports no error.
var droppedTexts = []string{
	"http2: server sent GOAWAY", "http2: Transport received", "http2: client connection lost", "http: server closed idle connection",
}

// Dropped reports whether an open connection or an HTTP/2 stream broke, which a retry may mend.
func Dropped(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE) || has[http2.StreamError](err) ||
		err != nil && slices.ContainsFunc(droppedTexts, func(text string) bool { return strings.Contains(err.Error(), text) })
}

func has[E error](err error) bool {
	var target E
	return errors.As(err, &target)
}
