package urlgroup

import (
	"strings"
	"unicode"
)

// Words that shops put in file names and paths. They are only a short cut: shape and pictures work without them.
//
//nolint:misspell // they are in many languages
var kindOfWord = vocabulary(map[Kind]string{
	Products: `p pd pdp dp product products product-page item items produkt produkte produkter produkty produktas produkts produit produits
		producto productos produto produtos prodotto prodotti producten produs produse proizvod proizvodi izdelek tuote tuotteet toode tooted
		termek termék termekek urun ürün urunler tovar товар товары товари продукт προϊόν 商品 产品 製品 상품 منتج מוצר san-pham produk`,
	Categories: `c cat category categories collection collections taxonomies tag tags brand brands manufacturer manufacturers supplier
		kategorie kategorien kategori kategoria kategorija kategooria categorie catégorie categoria categoría categorias categorii marque marques marken
		produktkategorie tuoteryhma tootekategooria категория категории 分类 カテゴリー`,
	Blog: `blog blogs blogi blogg blogue post posts news journal magazine magazin stories author authors recipes rezepte recettes ratgeber
		aktuelles neuigkeiten actualites actualités noticias notizie nieuws nyheter nyheder uutiset uudised aktualnosci novinky hirek haberler
		novosti блог новости статьи новини 博客 新闻 ブログ ニュース`,
	Info: `page pages content cms info information help support policies legal about faq users account seiten hilfe`,
})

var (
	languageCodes = setOf(`ar bg ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu id is it ja ka kk ko lt lv mk ms nb nl nn no pl pt ro ru
		sk sl sq sr sv th tr uk vi zh at au be br ch cn cz dk ee gb gr ie jp kr mx nz se ua us`)
	// In a file's name, the narrower word wins: product_cat lists categories, and posts-product lists products.
	narrowestFirst = []Kind{Categories, Products, Info, Blog}
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func vocabulary(lists map[Kind]string) map[string]Kind {
	kinds := map[string]Kind{}
	for kind, words := range lists {
		for word := range setOf(words) {
			kinds[word] = kind
		}
	}
	return kinds
}

// isLanguage knows de, en-gb and en_us.
func isLanguage(segment string) bool {
	if len(segment) == 5 && (segment[2] == '-' || segment[2] == '_') {
		segment = segment[:2]
	}
	return len(segment) == 2 && languageCodes[segment]
}

// kindOfSection also knows product-category and its translations, but takes no hint from a product's own name.
func kindOfSection(section string) Kind {
	if kind, known := kindOfWord[section]; known {
		return kind
	}
	if first, second, found := strings.Cut(section, "-"); found {
		a, b := kindOfWord[first], kindOfWord[second]
		if a == Products && b == Categories || a == Categories && b == Products {
			return Categories
		}
	}
	return ""
}

// file is a sitemap file's name less what changes between reads: numbers, hashes and ranges.
type file struct {
	stem string
	kind Kind
}

func fileOf(source string) file {
	host, path, query := cut(strings.ToLower(source))
	// Some files are named after the shop, whose name says nothing about them.
	name := strings.ReplaceAll(plain(path), strings.ReplaceAll(host, ".", "-"), "")
	for pair := range strings.SplitSeq(query, "&") {
		_, value, _ := strings.Cut(pair, "=")
		name += " " + value
	}
	var words []string
	said := map[Kind]bool{}
	for _, word := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		word = strings.TrimRight(word, digits)
		if len(word) > 2 && word != "xml" && !strings.ContainsAny(word, digits) {
			words = append(words, word)
			said[kindOfWord[word]] = true
		}
	}
	named := file{stem: strings.Join(words, "-")}
	for _, kind := range narrowestFirst {
		if said[kind] {
			named.kind = kind
			break
		}
	}
	return named
}
