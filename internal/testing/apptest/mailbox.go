package apptest

import (
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
)

// Mailbox is a real SMTP server on loopback: mailpit.
type Mailbox struct {
	t         testing.TB
	smtp, api string
}

// Mail is one that has arrived.
type Mail struct{ ID, Subject, Text string }

// NewMailbox chooses the server's ports. It is down until Start.
func NewMailbox(t testing.TB) *Mailbox {
	var addresses [2]string
	for i := range addresses {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer listener.Close()
		addresses[i] = listener.Addr().String()
	}
	return &Mailbox{t: t, smtp: addresses[0], api: addresses[1]}
}

// Start runs the server until the test ends.
func (m *Mailbox) Start() *Mailbox {
	m.t.Helper()
	_, here, _, _ := runtime.Caller(0)
	server := exec.CommandContext(m.t.Context(), filepath.Join(here, "../../../../.tools/mailpit"), "--smtp", m.smtp, "--listen", m.api,
		"--database", filepath.Join(m.t.TempDir(), "mail.db"), "--disable-version-check", "--smtp-disable-rdns", "--quiet")
	require.NoError(m.t, server.Start(), "mailpit is missing: run make test")
	m.t.Cleanup(func() { _ = server.Wait() })
	for _, address := range []string{m.smtp, m.api} {
		Eventually(m.t, "mailpit to listen", func() bool {
			connection, err := net.Dial("tcp", address)
			return err == nil && connection.Close() == nil
		})
	}
	return m
}

// Flags make a server send its mail here.
func (m *Mailbox) Flags() []string {
	return []string{"--smtp-url=smtp://" + m.smtp + "?tls=off", "--mail-from=shelfmap@example.com"}
}

func (m *Mailbox) get(path string) Reply {
	return send(m.t, http.DefaultClient, http.MethodGet, "http://"+m.api+"/api/v1"+path, nil, nil)
}

// Count returns how many mails have arrived, for anyone.
func (m *Mailbox) Count() int { return As[struct{ Total int }](m.get("/messages")).Total }

// Await waits for a mail to the address, and returns the newest.
func (m *Mailbox) Await(address string) Mail {
	m.t.Helper()
	var found []Mail
	Eventually(m.t, "a mail to "+address, func() bool {
		found = As[struct{ Messages []Mail }](m.get("/search?query=" + url.QueryEscape("to:"+address))).Messages
		return len(found) > 0
	})
	return As[Mail](m.get("/message/" + found[0].ID))
}
