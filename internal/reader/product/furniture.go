package product

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"shelfmap/internal/reader/htmldoc"
	"shelfmap/internal/reader/weburl"
)

var (
	furnitureTags  = htmldoc.SetOf("nav aside head select dialog")
	furnitureRoles = htmldoc.SetOf("navigation banner contentinfo complementary dialog menu menubar search")
	furnitureClass = regexp.MustCompile(`(?i)(?:^|\s)(?:(?:site|page|main)[_-]?(?:header|footer|nav|menu)|mega-?menu|navbar|breadcrumbs?|` +
		`sidebar|pagination|pager|filters|facets|mini-?cart|cart-drawer|subcategories|related|up-?sells?|cross-?sells?|recently-viewed)(?:\s|$)`)
	actionClass = regexp.MustCompile(`(?i)wish-?list|compare|quick-?view|add[_-]?to[_-]?cart|tocart|swatch`)
	actionLink  = regexp.MustCompile(`(?i)/(?:cart|basket|checkout|wishlist|compare|login|account|my-account|customer|search)(?:\.php)?(?:[/?]|$)|` +
		`/page/\d+/?(?:\?|$)|[?&](?:add[_-]to[_-]\w+|action|page|sort\w*|order\w*|filter[\w.]*|product_list_\w+)=`)
	sectionPath = regexp.MustCompile(`(?i)/(?:collections|category|categories|product-category|product-tag|brands?|tag|pages)/[^/]+/?$|/blogs?/`)
	nameClass   = regexp.MustCompile(`(?i)title|name|heading|item-link`)
	headingTags = htmldoc.SetOf("h2 h3 h4 h5")
)

func isSectionPath(addr string) bool { return sectionPath.MatchString(weburl.Path(addr)) }

func (d *document) productLink(ref string) string {
	addr := d.otherPage(ref)
	if addr == "" || actionLink.MatchString(addr) || strings.Trim(weburl.Path(addr), "/") == "" && !strings.Contains(addr, "?") {
		return ""
	}
	return addr
}

// isFurniture reports the parts of a page that lie around its products.
func isFurniture(n *html.Node) bool {
	if n.Data == "header" || n.Data == "footer" { // A card may have its own.
		depth := 0
		for up := range n.Ancestors() {
			if depth++; up.Data == "article" || up.Data == "li" || depth <= 2 && strings.Contains(htmldoc.Attr(up, "class"), "card") {
				return false
			}
		}
		return true
	}
	if n.Data == "body" || n.Data == "html" || n.Data == "main" {
		return false
	}
	id := htmldoc.Attr(n, "id")
	return htmldoc.IsUnseen(n) || furnitureTags[n.Data] || furnitureRoles[htmldoc.Attr(n, "role")] || id == "header" || id == "footer" ||
		n.Data != "a" && n.Data != "span" && furnitureClass.MatchString(htmldoc.Attr(n, "class"))
}
