package door

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/big"
	"regexp"
	"strings"
)

// UnmarshalJSON is json.Unmarshal, but takes a whole number in any spelling: Python and spreadsheets send 2 as 2.0.
func UnmarshalJSON(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(mismatch.Value, "number ") {
		return json.Unmarshal(respellWholeNumbers(data), into)
	}
	return err
}

// shortNumber leaves out those that would take long to work out, such as 1e999999.
var shortNumber = regexp.MustCompile(`^-?[\d.]{1,64}([eE][-+]?0*\d{1,2})?$`)

// respellWholeNumbers writes 2.0 and 2e0 as 2. The data must be valid JSON.
func respellWholeNumbers(data []byte) (respelled []byte) {
	tokens := json.NewDecoder(bytes.NewReader(data))
	tokens.UseNumber()
	for copied := 0; ; {
		token, err := tokens.Token()
		if err != nil {
			return append(respelled, data[copied:]...)
		}
		number, _ := token.(json.Number)
		if !shortNumber.MatchString(string(number)) {
			continue
		}
		if value, ok := new(big.Rat).SetString(string(number)); ok && value.IsInt() && value.Num().IsInt64() {
			end := int(tokens.InputOffset())
			respelled = value.Num().Append(append(respelled, data[copied:end-len(number)]...), 10)
			copied = end
		}
	}
}
