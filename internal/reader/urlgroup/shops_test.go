package urlgroup_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"shelfmap/internal/reader/entries"
)

// pages is one sort of page in a generated shop. In its path, {s} is a slug, {c} a category and {n} a number.
type pages struct {
	file, path string
	// pictured is the share, in percent, that has a picture.
	pictured int
}

type platform struct {
	products, categories, blog, info pages
	languages                        []string
}

var platforms = map[string]platform{
	"Shopify": {
		pages{"sitemap_products_1.xml?from={n}&to={n}", "products/{s}", 97}, pages{"sitemap_collections_1.xml", "collections/{s}", 50},
		pages{"sitemap_blogs_1.xml", "blogs/news/{s}", 100}, pages{"sitemap_pages_1.xml", "pages/{s}", 0}, []string{"", "de/", "fr-ca/"},
	},
	"WooCommerce": {
		pages{"wp-sitemap-posts-product-1.xml", "product/{s}/", 97}, pages{"product_cat-sitemap.xml", "product-category/{s}/", 30},
		pages{"post-sitemap.xml", "{s}/", 100}, pages{"page-sitemap.xml", "{s}/", 20}, nil,
	},
	"Magento": {
		pages{"sitemap-1-1.xml", "{s}.html", 98}, pages{"sitemap-1-1.xml", "{s}.html", 0},
		pages{"sitemap-1-1.xml", "blog/post/{s}", 100}, pages{"sitemap-1-1.xml", "{s}", 0}, nil,
	},
	"PrestaShop": {
		pages{"1_en_0_sitemap.xml", "{c}/{n}-{s}.html", 97}, pages{"1_en_0_sitemap.xml", "{n}-{c}", 60},
		pages{"1_en_0_sitemap.xml", "blog/{n}-{s}.html", 100}, pages{"1_en_0_sitemap.xml", "content/{n}-{s}", 0}, []string{"en/", "fr/"},
	},
	"Shopware": {
		pages{"sitemap/a1b2-shop-example-1.xml.gz", "{s}/SW{n}", 0}, pages{"sitemap/a1b2-shop-example-1.xml.gz", "{c}/{s}/", 0},
		pages{"sitemap/a1b2-shop-example-1.xml.gz", "blog/{s}", 100}, pages{"sitemap/a1b2-shop-example-1.xml.gz", "{s}/", 0}, nil,
	},
	"BigCommerce": {
		pages{"xmlsitemap.php?type=products&page=1", "{s}/", 0}, pages{"xmlsitemap.php?type=categories&page=1", "{s}/", 0},
		pages{"xmlsitemap.php?type=news&page=1", "blog/{s}/", 100}, pages{"xmlsitemap.php?type=pages&page=1", "{s}/", 0}, nil,
	},
	"Wix": {
		pages{"store-products-sitemap.xml", "product-page/{s}", 97}, pages{"store-categories-sitemap.xml", "category/{s}", 0},
		pages{"blog-posts-sitemap.xml", "post/{s}", 100}, pages{"pages-sitemap.xml", "{s}", 0}, nil,
	},
	"Squarespace": {
		pages{"sitemap.xml", "store/p/{s}", 97}, pages{"sitemap.xml", "store/{s}", 0},
		pages{"sitemap.xml", "blog/{s}", 100}, pages{"sitemap.xml", "{s}", 50}, nil,
	},
	"Salesforce": {
		pages{"sitemap_0-product.xml", "{c}/{s}/{n}.html", 0}, pages{"sitemap_1-category.xml", "{c}/{s}/", 0},
		pages{"sitemap_2-content.xml", "blog/{s}.html", 100}, pages{"sitemap_2-content.xml", "{s}.html", 0}, []string{"us/en/", "ca/fr/"},
	},
}

// unknownWords swaps every telling folder for one that is in no word list.
var unknownWords = strings.NewReplacer("product-category/", "flokkur/", "product/", "vara/", "blog/", "frettir/", "store/", "verslun/", "content/", "efni/")

type variant struct{ foreign, neutralFiles, largeBlog bool }

type shop struct {
	blocks   []entries.Outline
	products map[string]bool
}

func (s *shop) Outline(_ context.Context, visit func(entries.Outline)) error {
	for _, block := range s.blocks {
		visit(block)
	}
	return nil
}

func generate(p platform, v variant, seed uint64) *shop {
	random := rand.New(rand.NewPCG(seed, 1))
	s := &shop{products: map[string]bool{}}
	products := 200 + random.IntN(600)
	posts := products / 20
	if v.largeBlog {
		posts = products * 3
	}
	if p.languages == nil {
		p.languages = []string{""}
	}
	for edition, language := range p.languages {
		for sort, of := range []pages{p.products, p.categories, p.blog, p.info} {
			block := entries.Outline{Position: len(s.blocks), Source: "https://shop.example/" + language + fill(of.file, v, random)}
			if v.neutralFiles {
				block.Source = fmt.Sprintf("https://shop.example/sitemap-%d.xml", block.Position)
			}
			if v.foreign {
				of.path = unknownWords.Replace(of.path)
			}
			if sort == 0 {
				block.Addresses, block.Pictured = []string{"https://shop.example/" + language}, []bool{false}
			}
			for range []int{products, products / 8, posts, 12}[sort] {
				addr := "https://shop.example/" + language + fill(of.path, v, random)
				block.Addresses, block.Pictured = append(block.Addresses, addr), append(block.Pictured, random.IntN(100) < of.pictured)
				s.products[addr] = sort == 0 && edition == 0
			}
			s.blocks = append(s.blocks, block)
		}
	}
	return s
}

var (
	englishWords = strings.Fields("red oak lamp boot linen 500ml kettle 2026 wool chair news page 3 blue set mug")
	foreignWords = strings.Fields("st%C3%B3ll lampi ull 500ml %D1%87%D0%B0%D0%B9 bolli 2026 ketill eik 3 skyrta peysa")
)

func fill(pattern string, v variant, random *rand.Rand) string {
	words := englishWords
	if v.foreign {
		words = foreignWords
	}
	word := func() string { return words[random.IntN(len(words))] }
	slug := fmt.Sprintf("%s-%s-%s-%c%c%c", word(), word(), word(), 'a'+random.IntN(26), 'a'+random.IntN(26), 'a'+random.IntN(26))
	pattern = strings.ReplaceAll(pattern, "{s}", slug)
	pattern = strings.ReplaceAll(pattern, "{c}", words[random.IntN(3)])
	return strings.ReplaceAll(pattern, "{n}", fmt.Sprint(10000+random.IntN(90000)))
}
