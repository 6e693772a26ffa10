package models

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Money is whole micros: a million make one euro.
type Money int64

const (
	Cent Money = 10_000
	Euro Money = 1_000_000
)

var euroAmount = regexp.MustCompile(`^(\d{0,9})(?:[.,](\d{1,6}))?$`)

// ParseMoney reads euros as typed, with a decimal point or comma.
func ParseMoney(typed string) (Money, error) {
	text := strings.Trim(typed, "€ \t\u00a0")
	parts := euroAmount.FindStringSubmatch(text)
	if parts == nil || text == "" {
		return 0, errors.New("write an amount in euros, such as 10 or 12.50, with at most six decimals")
	}
	whole, fraction := parts[1], parts[2]
	if strings.Contains(text, ",") && len(fraction) == 3 && strings.Trim(whole, "0") != "" {
		return 0, fmt.Errorf("%s could mean thousands or decimals: write it without the comma", text)
	}
	micros, err := strconv.ParseInt(whole+(fraction + "000000")[:6], 10, 64)
	return Money(micros), err
}

var pointAsSeparator = regexp.MustCompile(`[1-9]\d*\.\d{3}\b`)

// ParseSum is ParseMoney for sums that run into thousands, where much of Europe writes 1.000 for one thousand.
func ParseSum(typed string) (Money, error) {
	if text := pointAsSeparator.FindString(typed); text != "" {
		return 0, fmt.Errorf("write %s without the point, or with two decimals: it could mean thousands", text)
	}
	return ParseMoney(typed)
}

// Decimal gives euros with two decimals, or as many as the amount needs, so that nothing rounds to 0.00.
func (m Money) Decimal() string {
	if m < 0 {
		return "-" + (-m).Decimal()
	}
	fraction := fmt.Sprintf("%06d", int64(m%Euro))
	return fmt.Sprintf("%d.%s%s", int64(m/Euro), fraction[:2], strings.TrimRight(fraction[2:], "0"))
}

func (m Money) String() string {
	if m < 0 {
		return "−" + (-m).String()
	}
	return "€" + m.Decimal()
}

// Grouped is String with thousands separators, which ParseMoney does not read back.
func (m Money) Grouped() string {
	text := m.String()
	for end := strings.Index(text, ".") - 3; end > strings.Index(text, "€")+len("€"); end -= 3 {
		text = text[:end] + "," + text[end:]
	}
	return text
}

// Times is the price of so many pages.
func (m Money) Times(pages int) Money { return m * Money(pages) }
