package ui

import (
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/models"
)

func TestEurosSeparatesThousandsAndKeepsEveryDecimal(t *testing.T) {
	for micros, text := range map[models.Money]string{0: "€0.00", 100: "€0.0001", 10_000 * models.Euro: "€10,000.00", -1_234_567_000_001: "−€1,234,567.000001"} {
		require.Equal(t, text, Euros(micros))
	}
}
