package mail

import (
	"errors"
	"net"
	"net/textproto"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// deliverTo sends one mail to a server that agrees to everything but one step. There it gives the reply, or with none hangs up.
func deliverTo(t *testing.T, step, reply string) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		text := textproto.NewConn(conn)
		for answer := "220 ready"; answer != "" && text.PrintfLine("%s", answer) == nil; {
			line, _ := text.ReadLine()
			if line == "DATA" {
				_ = text.PrintfLine("354 go on")
				_, _ = text.ReadDotBytes()
			}
			switch {
			case strings.HasPrefix(line, step):
				answer = reply
			case line == "QUIT":
				answer = "221 bye"
			default:
				answer = "250 ok"
			}
		}
	}()
	server, err := ParseServer("smtp://"+listener.Addr().String()+"?tls=off", "shelfmap@example.com")
	require.NoError(t, err)
	return New(server, nil, "").Deliver(t.Context(), Message{To: "buyer@example.com", Subject: "Prices", Text: "They moved."})
}

func TestAMailThatWasAcceptedIsDone(t *testing.T) {
	require.NoError(t, deliverTo(t, "RSET", ""))
	require.NoError(t, deliverTo(t, "QUIT", ""))
}

func TestOnlyALastingRefusalEndsTheTries(t *testing.T) {
	for _, c := range []struct {
		step, reply string
		lasting     bool
	}{
		{"RCPT", "550 no such user", true}, {"DATA", "554 spam", true},
		{"RCPT", "451 later", false}, {"MAIL", "530 sign in first", false}, {"DATA", "", false},
	} {
		err := deliverTo(t, c.step, c.reply)
		require.Error(t, err, c)
		require.Equal(t, c.lasting, errors.Is(err, ErrRefused), "%v: %v", c, err)
	}
}
