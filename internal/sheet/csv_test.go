package sheet

import (
	"strings"
	"testing"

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
