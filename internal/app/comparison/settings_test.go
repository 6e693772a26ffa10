package comparison

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAThresholdIsNeverGuessed(t *testing.T) {
	for typed, want := range map[string]string{"1000": "1000", "49,90": "49.9", "0.500": "0.5", "1.125": "1.125"} {
		terms, err := TermsForm{FreeFrom: typed}.checked("own")
		require.NoError(t, err, typed)
		require.Equal(t, want, terms.FreeFrom.Decimal.String())
	}
	for _, typed := range []string{"1,000", "1.500", "1 000", "1.000,00", "-5"} {
		_, err := TermsForm{FreeFrom: typed}.checked("own")
		require.ErrorContains(t, err, "thousands separator", typed)
	}
}
