package linklist

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
)

func TestAccountsAlternateInTheLargeTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, finish, began := New(nil, nil, nil), make(chan struct{}), make(chan string, 3)
		for _, account := range []string{"a", "a", "b"} {
			go func() {
				_ = s.InLargeTurn(t.Context(), account, func(ctx context.Context) error {
					return s.InLargeTurn(ctx, account, func(context.Context) error {
						began <- account
						<-finish
						return nil
					})
				})
			}()
			synctest.Wait()
		}
		for _, want := range []string{"a", "b", "a"} {
			require.Len(t, began, 1)
			require.Equal(t, want, <-began)
			finish <- struct{}{}
			synctest.Wait()
		}
	})
}
