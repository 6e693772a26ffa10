package demoshop

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"
)

// Server is a shop being served on loopback.
type Server struct {
	URL  string
	Addr netip.AddrPort

	http     *http.Server
	listener net.Listener
}

// Listen serves h on a loopback address such as "127.0.0.1:8081". No host means
// 127.0.0.1; no address, or port 0, takes a free port.
func Listen(addr string, h http.Handler) (*Server, error) {
	return listen(addr, func(string) http.Handler { return h })
}

// ListenWorkload is Listen for a workload, which must know its address first.
func ListenWorkload(addr string, w Workload) (*Server, error) {
	return listen(addr, func(base string) http.Handler { return NewWorkload(w, base) })
}

// Close ends open connections and frees the port.
func (s *Server) Close() error {
	defer s.listener.Close() // Serve may not have taken it over yet.
	return s.http.Close()
}

func listen(addr string, handlerFor func(base string) http.Handler) (*Server, error) {
	local, err := loopback(addr)
	if err != nil {
		return nil, fmt.Errorf("sample shop: %w", err)
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(local))
	if err != nil {
		return nil, fmt.Errorf("sample shop: %w", err)
	}
	s := &Server{listener: listener}
	s.Addr = netip.AddrPortFrom(local.Addr(), listener.Addr().(*net.TCPAddr).AddrPort().Port())
	s.URL = "http://" + s.Addr.String()
	s.http = &http.Server{Handler: handlerFor(s.URL), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = s.http.Serve(listener) }() // Ends with Close.
	return s, nil
}

func loopback(addr string) (netip.AddrPort, error) {
	host, port, err := net.SplitHostPort(cmp.Or(addr, ":0"))
	if err != nil {
		return netip.AddrPort{}, err
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	local, err := netip.ParseAddrPort(net.JoinHostPort(host, port))
	if err != nil || !local.Addr().IsLoopback() {
		return netip.AddrPort{}, fmt.Errorf("%q is not a loopback address and port", addr)
	}
	return local, nil
}
