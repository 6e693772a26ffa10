package demoshop

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyLoopbackIsAccepted(t *testing.T) {
	for addr, want := range map[string]string{"": "127.0.0.1:0", ":81": "127.0.0.1:81", "localhost:81": "127.0.0.1:81", "[::1]:81": "[::1]:81"} {
		got, err := loopback(addr)
		require.NoError(t, err)
		require.Equal(t, want, got.String())
	}
	for _, addr := range []string{"0.0.0.0:81", "192.0.2.1:81", "shop.example:81", "81"} {
		_, err := loopback(addr)
		require.Error(t, err, addr)
	}
}

func TestCloseFreesThePort(t *testing.T) {
	first, err := Listen("", New())
	require.NoError(t, err)
	_, err = Listen(first.Addr.String(), New())
	require.ErrorContains(t, err, "address already in use")
	require.NoError(t, first.Close())

	second, err := Listen(first.Addr.String(), New())
	require.NoError(t, err)
	require.NoError(t, second.Close())
}
