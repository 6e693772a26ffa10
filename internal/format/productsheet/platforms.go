package productsheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"shelfmap/internal/format/sheet"
)

// joinShopify gives each variant its product's title, vendor and picture, and drops the rows that hold only a picture.
func joinShopify(records []record) (products []record) {
	firsts := map[string]*record{}
	for i, r := range records {
		key := strings.ToLower(r.text(handle))
		if firsts[key] == nil || key == "" {
			firsts[key] = &records[i]
		} else if r.text(SKU)+r.text(Price)+r.text(GTIN) == "" && len(r.options()) == 0 {
			continue
		}
		if r.parent = firsts[key]; key != "" {
			r.standIn = strings.Join(append([]string{key}, r.options()...), " / ")
		}
		products = append(products, r)
	}
	return products
}

// joinWooCommerce does the same for variations, and drops their parents, which cannot be bought.
func joinWooCommerce(records []record) (products []record) {
	parents := map[string]*record{}
	for i, r := range records {
		if r.isOfType("variable", "grouped") {
			parents[r.text(SKU)], parents[r.wooCommerceID()] = &records[i], &records[i]
		}
	}
	delete(parents, "")
	for _, r := range records {
		if r.isOfType("variable", "grouped") {
			continue
		}
		r.standIn = r.wooCommerceID()
		r.parent, r.listsOptions = parents[r.text(parent)], !r.isOfType("variation")
		products = append(products, r)
	}
	return products
}

var wholeNumber = regexp.MustCompile(`^\d{1,3}(?:[ \x{a0}.,']?\d{3})*(?:[.,]0{1,2})?$`)

// wooCommerceID spells the row's id as the Parent column does. It is empty if there is none.
func (r record) wooCommerceID() string {
	switch id := r.text(rowID); {
	case id == "":
		return ""
	case wholeNumber.MatchString(id):
		return "id:" + bareDigits(id)
	default:
		return "id:" + id
	}
}

// isOfType reads WooCommerce's list, such as "simple, virtual".
func (r record) isOfType(types ...string) bool {
	first, _, _ := strings.Cut(r.text(rowType), ",")
	return slices.Contains(types, first)
}

// options leaves out the value that Shopify gives a product without any.
func (r record) options() (values []string) {
	if r.listsOptions {
		return nil
	}
	for _, column := range r.layout.options {
		values = append(values, r.row.Text(column))
	}
	return slices.DeleteFunc(append(values, r.text(Variant)), func(value string) bool { return value == "" || value == "Default Title" })
}

// name ends in the options that it does not hold already.
func (r record) name() string {
	name, options := r.inherited(Name), r.options()
	_, said, _ := strings.Cut(strings.ReplaceAll(name, " – ", " - "), " - ")
	options = slices.DeleteFunc(options, func(value string) bool {
		return strings.Contains(", "+said+", ", ", "+value+", ") || strings.HasSuffix(said, " - "+value)
	})
	if name == "" || len(options) == 0 {
		return name
	}
	return name + " - " + strings.Join(options, ", ")
}

// dayLayouts are WooCommerce's own, and those in which Excel saves it again.
var dayLayouts = []string{time.DateOnly, "2006/1/2", "2.1.2006", "2/1/2006", "1/2/2006", "2 Jan 2006", "2-Jan-2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"}

var (
	timeOfDay = regexp.MustCompile(`[ T]\d\d?:.*`)
	// daySerial is how a workbook stores a date: the days since sheet.DayZero.
	daySerial = regexp.MustCompile(`^(\d{5})(?:[.,]\d+)?$`)
)

// saleRuns is not sure if a date cannot be read, or if it matters which month 01/02 is in.
func (r record) saleRuns(now time.Time) (runs, sure bool) {
	today := now.Format(time.DateOnly)
	started, sureOfStart := holdsFor(cmp.Or(r.text(saleStarts), today), func(day string) bool { return day <= today })
	lasts, sureOfEnd := holdsFor(cmp.Or(r.text(saleEnds), today), func(day string) bool { return today <= day })
	return started && lasts, sureOfStart && sureOfEnd
}

// holdsFor is sure if every reading of a date gives the same answer.
func holdsFor(date string, test func(day string) bool) (holds, sure bool) {
	if serial := daySerial.FindStringSubmatch(date); serial != nil {
		days, err := strconv.Atoi(serial[1])
		return test(sheet.DayZero.AddDate(0, 0, days).Format(time.DateOnly)), err == nil
	}
	date = timeOfDay.ReplaceAllString(date, "")
	answers := map[bool]bool{}
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, date); err == nil {
			answers[test(day.Format(time.DateOnly))] = true
		}
	}
	return answers[true], len(answers) == 1
}
