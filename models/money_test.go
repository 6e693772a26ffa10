package models

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestParseMoney(t *testing.T) {
	for typed, want := range map[string]Money{"10": 10 * Euro, "€ 12,50": 1250 * Cent, "0.0001": 100, ".5": Euro / 2, "0,001": 1000, "0": 0} {
		got, err := ParseMoney(typed)
		require.NoError(t, err, typed)
		require.Equal(t, want, got, typed)
	}
	for _, typed := range []string{"", "-1", "1e3", "0.0000001", "1,000", "1.000,00", "9999999999", "."} {
		_, err := ParseMoney(typed)
		require.Error(t, err, typed)
	}
}

func TestMoneyIsShownExactly(t *testing.T) {
	require.Equal(t, "€0.000001 €5.00 −€0.0007", Money(1).String()+" "+(5*Euro).String()+" "+Money(-700).String())
	require.Equal(t, "€999.00 €1,000.0001 −€1,234,567.00", (999*Euro).Grouped()+" "+(1000*Euro+100).Grouped()+" "+(-1_234_567*Euro).Grouped())
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		amount := Money(random.Int64N(1 << (1 + random.IntN(48))))
		back, err := ParseMoney(amount.String())
		require.NoError(t, err)
		require.Equal(t, amount, back)
	}
}
