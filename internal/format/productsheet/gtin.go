package productsheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"shelfmap/models"
)

var (
	scientific = regexp.MustCompile(`^\d(?:[.,]\d+)?[eE]\+\d{1,3}$`)
	// roundedOff is what such a number becomes when its cell is formatted again.
	roundedOff   = regexp.MustCompile(`^[1-9]\d{5}0{6,8}$`)
	noDecimals   = regexp.MustCompile(`[.,]0{1,2}$`)
	digitSpacers = strings.NewReplacer(" ", "", "\u00a0", "", "-", "", ".", "", ",", "", "'", "", "=", "", `"`, "")
)

// bareDigits undoes the formatting that a spreadsheet gives a whole number.
func bareDigits(number string) string {
	return digitSpacers.Replace(noDecimals.ReplaceAllString(number, ""))
}

// ReadGTIN puts back the leading zeros that a spreadsheet drops. With a problem, there is no GTIN.
func ReadGTIN(typed string) (gtin, problem string) {
	if typed = strings.TrimSpace(typed); scientific.MatchString(typed) || roundedOff.MatchString(typed) {
		return "", fmt.Sprintf("The GTIN %s has lost digits to a spreadsheet, and was left out. Format its column as text, and fill it in again.", models.Shortened(typed, 30))
	}
	gtin = bareDigits(typed)
	switch length := len(gtin); {
	case strings.Trim(gtin, "0") == "":
		return "", ""
	case length == 7:
		gtin = "0" + gtin
	case length > 8 && length < 12:
		gtin = strings.Repeat("0", 12-length) + gtin
	}
	number, err := strconv.ParseUint(gtin, 10, 64)
	if err != nil || len(gtin) < 8 || len(gtin) > 14 {
		return "", fmt.Sprintf("“%s” is not a GTIN of 8 to 14 digits, and was left out.", models.Shortened(typed, 30))
	}
	if !models.HasCheckDigit(number) {
		return "", fmt.Sprintf("The GTIN %s has a wrong check digit, and was left out.", models.Shortened(typed, 30))
	}
	return gtin, ""
}
