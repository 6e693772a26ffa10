package product

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"shelfmap/internal/reader/htmldoc"

	"golang.org/x/net/html"
)

const nextWords = `next|weiter|nächste|suivante?|siguiente|successiv[ao]|avanti|próxim[ao]|seguinte|volgende|nästa|næste|neste|` +
	`seuraava|järgmine|następna|další|далее|следующая|sonraki|次へ|次のページ|下一页|다음`

var (
	nextLabel = regexp.MustCompile(`(?i)^\PL*(?:(?:go to|page|seite|página|pagina) )?(?:` + nextWords +
		`)(?: (?:page|seite|página|pagina|sida|side|strona|страница))?\PL*$`)
	moreLabel = regexp.MustCompile(`(?i)(?:^|\PL)(?:` + `(?:load|show|view) more|more products|mehr (?:laden|anzeigen)|weitere (?:produkte|artikel)|` +
		`(?:voir|charger|afficher) plus|(?:cargar|ver|mostrar) más|(?:carica|mostra) altri|meer laden|toon meer|visa fler|показать ещё)(?:$|\PL)`)
	nextClass   = regexp.MustCompile(`(?i)(?:^|[\s_-])(?:next|load-?more)(?:$|[\s_-]|page)`)
	pagerClass  = regexp.MustCompile(`(?i)pagin|pager|paging|page-(?:numbers|list|link|item)|(?:^|\s)pages(?:\s|$)`)
	currentMark = regexp.MustCompile(`(?i)current|active|selected`)
	pageNumber  = regexp.MustCompile(`(?i)(?:[?&](?:p|pg|page\w*|\w+[_-]page|seite)=|/(?:page|seite)[/-]?)(\d{1,6})(?:$|[/&.?])`)
	pageOffset  = regexp.MustCompile(`(?i)[?&](?:start|offset|cursor|after)=`)
)

// How surely an element leads to the next page.
const (
	notNext = iota
	byNumber
	byLabel
	byRel
)

func (d *document) nextPage(s *selector) string {
	if s != nil {
		for n := range s.all(d.Tree()) {
			if addr := d.otherPage(s.link(n)); addr != "" && !isDisabled(n) {
				return addr
			}
		}
		return ""
	}
	next, best, current := "", notNext, d.currentPage()
	for n := range htmldoc.Elements(d.Tree(), htmldoc.IsUnseen) {
		if n.Data != "a" && n.Data != "link" && n.Data != "button" && n.Data != "input" {
			continue
		}
		if addr := d.pagerTarget(n); addr != "" {
			if sureness := d.leadsOn(n, addr, current); sureness > best && !isDisabled(n) {
				next, best = addr, sureness
			}
		}
	}
	return next
}

func (d *document) pagerTarget(n *html.Node) string {
	// Shopware pages with radio buttons or dead links, and reads the number from "p".
	if number := cmp.Or(htmldoc.Attr(n, "data-page"), htmldoc.Attr(n, "value")); htmldoc.Attr(n, "id") == "p-next" ||
		htmldoc.Attr(n, "href") == "#" && strings.Contains(htmldoc.Attr(n.Parent, "class"), "page-next") {
		if _, err := strconv.Atoi(number); err == nil {
			u, query := *d.Address, d.Address.Query()
			query.Set("p", number)
			u.RawQuery = query.Encode()
			return d.otherPage(u.String())
		}
	}
	return d.otherPage(cmp.Or(htmldoc.Attr(n, "data-next-url"), htmldoc.Attr(n, "data-url"), htmldoc.Attr(n, "data-href"), htmldoc.Attr(n, "href")))
}

func (d *document) leadsOn(n *html.Node, addr string, current int) int {
	number := numberIn(addr)
	if slices.Contains(strings.Fields(strings.ToLower(htmldoc.Attr(n, "rel"))), "next") || htmldoc.Attr(n, "id") == "p-next" {
		return byRel
	}
	// Carousels and articles have a "next" too, and the last page may link back to the first.
	paged := number > 0 || pageOffset.MatchString(addr)
	if n.Data == "link" || number > 0 && number < current || !paged && !inPager(n) {
		return notNext
	}
	text := htmldoc.Tidy(visibleText(n), 60)
	for _, label := range []string{text, htmldoc.Attr(n, "aria-label"), htmldoc.Attr(n, "title")} {
		if nextLabel.MatchString(label) || moreLabel.MatchString(label) {
			return byLabel
		}
	}
	switch {
	case nextClass.MatchString(htmldoc.Attr(n, "class") + " " + htmldoc.Attr(n.Parent, "class")):
		return byLabel
	case numberOf(text) == current+1, number == current+1 && slices.Contains([]string{"›", "»", ">", "→"}, text):
		return byNumber
	}
	return notNext
}

// currentPage trusts the pager's own mark before the address.
func (d *document) currentPage() int {
	for n := range htmldoc.Elements(d.Tree(), htmldoc.IsUnseen) {
		class := htmldoc.Attr(n, "class")
		marked := htmldoc.HasAttr(n, "aria-current") || class != "" && currentMark.MatchString(class)
		if marked && inPager(n) {
			if number := numberOf(visibleText(n)); number > 0 {
				return number
			}
		}
	}
	return max(1, numberIn(d.Address.String()))
}

func inPager(n *html.Node) bool {
	for i := 0; i < 4 && n != nil && n.Data != "body"; i, n = i+1, n.Parent {
		if pagerClass.MatchString(htmldoc.Attr(n, "class")) || pagerClass.MatchString(htmldoc.Attr(n, "aria-label")) {
			return true
		}
	}
	return false
}

func isDisabled(n *html.Node) bool {
	return htmldoc.HasAttr(n, "disabled") || htmldoc.Attr(n, "aria-disabled") == "true" ||
		slices.Contains(strings.Fields(htmldoc.Attr(n, "class")+" "+htmldoc.Attr(n.Parent, "class")), "disabled")
}

func numberIn(addr string) int {
	if match := pageNumber.FindStringSubmatch(addr); match != nil {
		return numberOf(match[1])
	}
	return 0
}

// numberOf reads "2" or "Page 2", and is 0 for anything else.
func numberOf(text string) int {
	number, _ := strconv.Atoi(text[strings.LastIndexByte(text, ' ')+1:])
	return max(number, 0)
}
