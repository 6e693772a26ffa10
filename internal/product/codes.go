package product

import (
	"bytes"
	"regexp"
	"strings"
)

// gtinOf is "" unless the check digit is right. It allows 11 digits: a UPC written as a JSON number loses its leading zero.
func gtinOf(s string) string {
	if s = strings.ReplaceAll(strings.ReplaceAll(s, " ", ""), "-", ""); len(s) == 11 {
		s = "0" + s
	}
	if len(s) != 8 && (len(s) < 12 || len(s) > 14) || strings.Trim(s, "0123456789") != "" || strings.Trim(s, "0") == "" {
		return ""
	}
	sum := 0
	for i := range len(s) {
		sum += int(s[len(s)-1-i]-'0') * (1 + 2*(i%2))
	}
	if sum%10 != 0 {
		return ""
	}
	return s
}

var (
	longNumber = regexp.MustCompile(`\d{5,20}`)
	numberKey  = regexp.MustCompile(`(?i)(?:(?:product|item|article|listing|\bp)[_-]?(?:id|number|code)|sku)\\?["']?(?:\s*[:=]\s*|(?: type="hidden")? value=)\\?["']?$`)
)

// numberInAddress is a number in the page's address that its scripts or forms call the product's. It stands in for a missing SKU.
func (d *document) numberInAddress() string {
	for _, number := range longNumber.FindAllString(d.Address.RequestURI(), 3) {
		tries := 0
		for at := range offsets(d.Text, number) {
			after := d.Text[at+len(number):]
			if tries++; tries > 200 {
				break
			}
			if at > 0 && bytes.IndexByte([]byte(`"':= `), d.Text[at-1]) >= 0 && (len(after) == 0 || !isDigit(after[0])) && numberKey.Match(d.Text[max(0, at-40):at]) {
				return number
			}
		}
	}
	return ""
}
