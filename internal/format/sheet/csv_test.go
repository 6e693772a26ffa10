package sheet

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTextNeverBecomesAFormula(t *testing.T) {
	var out strings.Builder
	table, err := NewCSV(&out, "=Name")
	require.NoError(t, err)
	require.NoError(t, table.Row("=1+1", " @x", "a;-b", "a-b=c", Number("-1.50"), nil, "é,"))
	require.NoError(t, table.Close())
	require.Equal(t, "\ufeff'=Name\r\n'=1+1,\" '@x\",a;'-b,a-b=c,-1.50,,\"é,\"\r\n", out.String())
}

func TestSemicolonsComeWithDecimalCommas(t *testing.T) {
	var out strings.Builder
	table, err := NewSemicolonCSV(&out, "A", "B")
	require.NoError(t, err)
	noon := time.Date(2026, 3, 1, 14, 0, 5, 0, time.FixedZone("", 2*60*60))
	require.NoError(t, table.Row(Number("-1.50"), "1.5", Code("0012"), Code("=1"), "a,=b", "a;b", noon, time.Time{}))
	require.NoError(t, table.Close())
	require.Equal(t, "\ufeffA;B\r\n-1,50;1.5;0012;'=1;a,'=b;\"a;b\";2026-03-01 12:00:05;\r\n", out.String())
	require.ErrorContains(t, table.Row(1.5), "float64")
}

func TestGuardsComeOutAgain(t *testing.T) {
	table := CSV{otherSeparator: ';'}
	for _, text := range []string{"=1", " @x", "a;-b;+c", "it's-a", "'quoted'"} {
		require.Equal(t, text, Unguarded(table.inert(text)))
	}
}
