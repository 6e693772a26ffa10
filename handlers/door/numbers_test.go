package door

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWholeNumbersAreTakenInAnySpelling(t *testing.T) {
	type request struct {
		Text  string
		Limit int
		Price float64
	}
	body := func(limit string) []byte {
		return []byte(`{"text":"\"2.0\", 1e2", "limit": ` + limit + ` ,"price":2.50}`)
	}
	for spelled, want := range map[string]int{
		"2": 2, "2.0": 2, "2.000": 2, "2e0": 2, "20E-1": 2, "0.2e+1": 2, "1E+003": 1000, "-0.0": 0, "-3.0": -3, "9007199254740993.0": 9007199254740993,
	} {
		var got request
		assert.NoError(t, DecodeJSON(body(spelled), &got), spelled)
		assert.Equal(t, request{`"2.0", 1e2`, want, 2.5}, got, spelled)
	}
	for _, spelled := range []string{"2.5", "2.0000000000000000001", "1e-1", "1e30", "1e999999999", `"2"`} {
		assert.ErrorContains(t, DecodeJSON(body(spelled), &request{}), "This cannot be a JSON", spelled)
	}
}
