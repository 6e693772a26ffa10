package pointing

import (
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/models"
)

func open(source string) *htmldoc.Document {
	return htmldoc.Open(htmldoc.Page{URL: "https://shop.example/p/1", ContentType: "text/html; charset=utf-8", Body: []byte(source)})
}

func learn(field Field, picks map[int]Pick, pages ...string) (Learnt, error) {
	return Lesson{field, len(pages), picks, func(page int, q Question) (Answer, error) { return q.Answer(open(pages[page])), nil }}.Learn()
}

func valueOn(source string, field Field, selector string) string {
	return Question{Field: field, Selectors: []string{selector}}.Answer(open(source)).Values[0]
}

// click picks the element that the copy shows with this text.
func click(t *testing.T, source, text string) Pick {
	match := regexp.MustCompile(`data-n="(\d+)"[^>]*>` + regexp.QuoteMeta(text) + `<`).FindStringSubmatch(Copy(open(source)))
	require.NotNil(t, match, text)
	element, err := strconv.Atoi(match[1])
	require.NoError(t, err)
	return Pick{Element: element}
}

func TestARuleHoldsOnAnotherPage(t *testing.T) {
	price, weight := Field{Name: "price"}, Field{Name: "Mass", Type: models.FieldNumber}
	for name, c := range map[string]struct {
		field                         Field
		teacher, clicked, other, want string
	}{
		"rows in another order": {weight, `<table><tr><th>Weight</th><td>2 kg</td><tr><th>Height</th><td>9 cm</td></table>`, "2 kg",
			`<table><tr><th>Shipping weight</th><td>7 kg</td><tr><th>Weight:</th><td>1,5 kg</td></table>`, "1.5"},
		"a missing row":        {weight, `<dl class="specs"><dt>Weight</dt><dd class="value">2 kg</dd></dl>`, "2 kg", `<dl class="specs"><dt>Height</dt><dd class="value">9 cm</dd></dl>`, ""},
		"a label in the line":  {weight, `<ul><li>Size: 4</li><li>Вес: 2 кг</li></ul>`, "Вес: 2 кг", `<ul><li>Вес брутто: 9 кг</li><li>Вес: 3 кг</li></ul>`, "3"},
		"a new build's hashes": {price, `<b class="css-1x9ab2 Buy_price__3xYz1">€5.00</b>`, "€5.00", `<b class="css-77qq1z Buy_price__9Kk2a">€6.00</b>`, "6"},
		"a hash with a dash":   {price, `<b class="cost__a-9_Z">€5.00</b>`, "€5.00", `<b class="cost__Qr-2x">€6.00</b>`, "6"},
		"one of two names":     {price, `<b id="our-price" class="buying-price">€5.00</b>`, "€5.00", `<b id="deal-price" class="buying-price">€6.00</b>`, "6"},
		"a name that others share": {price, `<b id="our-price" class="price">€5.00</b><b class="price">€1.00</b>`, "€5.00",
			`<b class="price">€1.00</b><b id="our-price" class="price">€6.00</b>`, "6"},
		"only generated names": {price, `<div><h1>A</h1></div><div class="x9Qz"><i class="kKqWz">€5.00</i></div>`, "€5.00", `<i>€1.00</i><div><h1>B</h1></div><div><i>€6.00</i></div>`, "6"},
		"a click on the cents": {price, `<p class="price">€<b>12</b><sup>99</sup></p>`, "99", `<p class="price">€<b>7</b><sup>50</sup></p>`, "7.5"},
		"a sale that ends":     {price, `<p class="price"><del>€9.00</del><ins class="sale-price">€5.00</ins></p>`, "€5.00", `<p class="price">€6.00</p>`, "6"},
		"a link":               {Field{Name: "Manual", Type: models.FieldLink}, `<a class="manual" href="a.pdf"><b>PDF</b></a>`, "PDF", `<a class="manual" href="/b.pdf"><b>PDF</b></a>`, "https://shop.example/b.pdf"},
		"a link to a script":   {Field{Name: "Manual", Type: models.FieldLink}, `<a class="manual" href="a.pdf">PDF</a>`, "PDF", `<a class="manual" href="javascript:go()">PDF</a>`, ""},
		"a lazy picture":       {Field{Name: "Label", Type: models.FieldPicture}, `<img class="energy" alt="A" src="a.png">`, "A", `<img class="energy" src="data:," data-src="b.png">`, "https://shop.example/p/b.png"},
		"a category's links": {Field{Name: "url"}, `<a href="/help">Help</a><div class="card"><a href="/a">A</a></div><div class="card"><a href="/b">B</a></div>`, "B",
			`<a href="/help">Help</a><div class="card"><a href="/c">C</a></div><div class="card"><a href="/d">D</a></div>`, "https://shop.example/c\nhttps://shop.example/d"},
	} {
		learnt, err := learn(c.field, map[int]Pick{0: click(t, c.teacher, c.clicked)}, c.teacher)
		require.NoError(t, err, name)
		require.Equal(t, c.want, valueOn(c.other, c.field, learnt.Selector), "%s: %s", name, learnt.Selector)
	}
}

func TestASecondPickJoinsTwoLayouts(t *testing.T) {
	price, pages := Field{Name: "price"}, []string{`<b>€1.00</b><b class="cost">€5.00</b>`, `<i>€2.00</i><i id="amount">€6.00</i>`}
	learnt, err := learn(price, map[int]Pick{0: {Typed: "5"}, 1: {Typed: "6,00 €"}}, pages...)
	require.NoError(t, err)
	require.Equal(t, []string{"5", "6"}, []string{valueOn(pages[0], price, learnt.Selector), valueOn(pages[1], price, learnt.Selector)})
}

func TestATypedPriceIsNotTakenFromTheTitle(t *testing.T) {
	page := `<h1>Socks from €5.00</h1><p class="cost">€5.00</p>`
	learnt, err := learn(Field{Name: "price"}, map[int]Pick{0: {Typed: "5"}}, page)
	require.NoError(t, err)
	require.Equal(t, ".cost", learnt.Selector)
}

func TestWhatCannotBeLearntIsRefused(t *testing.T) {
	page := `<p>€1.00</p><p>€2.00</p><del>€3.00</del><p hidden>€4.00</p>`
	for pick, want := range map[Pick]error{{Typed: "2"}: ErrNoRule, {Typed: "3"}: ErrNoValue, {Typed: "4"}: ErrNoValue, {Element: 99}: ErrNoValue, {Element: -1}: ErrNoValue} {
		_, err := learn(Field{Name: "price"}, map[int]Pick{0: pick}, page)
		require.ErrorIs(t, err, want, pick)
	}
	page = `<b class="net">€1.00</b><b class="gross">€2.00</b>`
	_, err := learn(Field{Name: "price"}, map[int]Pick{0: {Typed: "1"}, 1: {Typed: "2"}}, page, page)
	require.ErrorIs(t, err, ErrConflict)
}

func TestANumberIsReadInThePagesLanguage(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "1.250 kg", "1.25"}, {"de", "1.250 g", "1250"}, {"de", "1,250 kg", "1.25"}, {"en", "1,250 g", "1250"}, {"", "1 299,50", "1299.5"},
		{"en", "−18 °C", "-18"}, {"en", "Type A-4", "4"}, {"en", ".5 l", "0.5"}, {"en", "5 m", "5"}, {"en", "none", ""},
	} {
		require.Equal(t, c[2], valueOn(fmt.Sprintf(`<html lang=%q><p>%s</p>`, c[0], c[1]), Field{Name: "n", Type: models.FieldNumber}, "p"), c)
	}
}
