package product

import "testing"

var shopifyGroup = ld(`{"@context":"http:\/\/schema.org\/","@id":"\/products\/mug#product","@type":"ProductGroup","name":"Mug",
	"brand":{"@type":"Brand","name":"Acme"},"productGroupID":"9","url":"https:\/\/shop.example\/products\/mug","hasVariant":[
	{"@id":"\/products\/mug?variant=1#variant","@type":"Product","name":"Mug - L","sku":"M-L","offers":{"@type":"Offer",
		"availability":"http:\/\/schema.org\/OutOfStock","price":"12.00","priceCurrency":"USD","url":"\/products\/mug?variant=1"}},
	{"@id":"\/products\/mug?variant=2#variant","@type":"Product","name":"Mug - S","sku":"M-S","offers":{"@type":"Offer",
		"availability":"http:\/\/schema.org\/InStock","price":"8.00","priceCurrency":"USD","url":"\/products\/mug?variant=2"}}]}`)

var platformCases = []pageCase{
	{"Shopify group", "/collections/all/products/mug", shopifyGroup, "Mug|8|to 12|USD|InStock|Acme"},
	{"Shopify variant", "/products/mug?variant=1&utm_source=x", shopifyGroup, "Mug - L|12|USD|OutOfStock|Acme|M-L"},
	{"Shopify offers", "/products/mug?variant=2", mugWith(`[{"sku":"A","price":8.0,"url":"/products/mug?variant=1"},
		{"sku":"B","gtin12":12345678905,"price":9.5,"url":"/products/mug?variant=2"}]`), "Mug|9.5|B|012345678905"},
	{"Shopify OpenGraph", "/products/mug", og("og:type", "product", "og:title", "Mug", "og:price:amount", "1.299,00",
		"og:price:currency", "EUR", "og:image", "//shop.example/m.jpg"), "Mug|1299|EUR|/m.jpg"},
	{"WooCommerce", "/produkt/mug/", og("og:type", "article") + ld(`{"@graph":[{"@type":"BreadcrumbList"},{"@type":"Product",
		"@id":"https://shop.example/produkt/mug/#product","name":"Mug","sku":77,"offers":[{"@type":"Offer","priceSpecification":[
		{"@type":"UnitPriceSpecification","price":"20.00","priceCurrency":"EUR","priceType":"https://schema.org/ListPrice"},
		{"@type":"UnitPriceSpecification","price":"18.00","priceCurrency":"EUR","valueAddedTaxIncluded":true}],
		"availability":"http://schema.org/InStock"}]}]}`), "Mug|18|was 20|EUR|InStock|77"},
	{"WooCommerce variable", "/product/mug/", mugWith(`[{"@type":"AggregateOffer","lowPrice":"15","highPrice":"20","priceCurrency":"GBP"}]`), "Mug|15|to 20|GBP"},
	{"Magento", "/mug.html", og("og:type", "product", "og:image", "/m.jpg", "product:price:amount", "32") +
		`<body itemtype="http://schema.org/Product" itemscope="itemscope"><h1><span class="base" itemprop="name">Mug</span></h1>
		<div class="price-box price-final_price"><span class="special-price"><span class="price-container" itemprop="offers" itemscope
		itemtype="http://schema.org/Offer"><span class="price">$32.00</span><meta itemprop="price" content="32">
		<meta itemprop="priceCurrency" content="USD"></span></span><span class="old-price"><span class="price-label">Regular Price</span>
		<span class="price">$40.00</span></span></div><div class="value" itemprop="sku">24-WB</div>
		<li itemscope itemtype="http://schema.org/Product"><b itemprop="name">Cup</b><b itemprop="price">1</b></li>`, "Mug|32|was 40|USD|24-WB|/m.jpg"},
	{"PrestaShop", "/home/12-mug.html", ld(`{"@type": "Product", "name": "Mug 4" tall", "description": "It\'s "fine", really
		C:\x", "sku": "demo_1" "gtin13": "", "weight": , "brand": {"@type": "Brand", "name": "Studio"},
		"offers": {"priceCurrency": "EUR", "price": 14,28, "availability": "https://schema.org/PreOrder",}}`), `Mug 4" tall|14.28|EUR|PreOrder|Studio|demo_1`},
	{"Shopware microdata", "/Mug/SW1", `<main itemscope itemtype="https://schema.org/WebPage"><div itemscope itemtype="https://schema.org/Product">
		<h1 itemprop="name"> Mug </h1><div itemprop="brand" itemscope itemtype="https://schema.org/Brand"><meta itemprop="name" content="Acme"></div>
		<img itemprop="image" src="/m.jpg"><div itemprop="offers" itemscope itemtype="https://schema.org/Offer">
		<meta itemprop="priceCurrency" content="EUR"><div class="product-detail-price-container"><meta itemprop="price" content="19.9">
		<p class="product-detail-price with-list-price">19,90 €*</p><span class="product-detail-list-price-wrapper">
		<span class="list-price-price">29,90 €*</span><span class="list-price-percentage">(33.44% gespart)</span></span></div>
		<link itemprop="availability" href="http://schema.org/InStock"></div><span itemprop="sku">SW1</span></div></main>`, "Mug|19.9|was 29.9|EUR|InStock|Acme|SW1|/m.jpg"},
	{"Shopware JSON-LD", "/Mug/SW1", mugWith(`{"price":19.9,"priceSpecification":{"@type":"UnitPriceSpecification","price":29.9}}`), "Mug|19.9|was 29.9"},
	{"BigCommerce", "/mug/", mugWith(`{"@type":"Offer","priceCurrency":"USD","minPrice":"10","maxPrice":"25"}`), "Mug|10|to 25|USD"},
	{"Wix", "/product-page/mug", ld(`{"@type":"Product","name":"Mug","image":[{"@type":"ImageObject","contentUrl":"/m.jpg"}],
		"Offers":{"@type":"Offer","priceCurrency":"ILS","price":"40","Availability":"https://schema.org/InStock"}}`), "Mug|40|ILS|InStock|/m.jpg"},
	{"Squarespace", "/store/p/mug", ld(`{"@type":"WebSite","name":"Clay"}`) + ld(`{"name":"Mug","brand":"Clay","@type":"Product","offers":
		{"price":30.00,"priceCurrency":"USD","url":"/store/p/mug","availability":"InStock","sku":"SQ1","@type":"Offer"}}`), "Mug|30|USD|InStock|Clay|SQ1"},
	{"Salesforce", "/mug/25M.html", mugWith(`{"url":{},"@type":"AggregateOffer","priceCurrency":"USD","lowprice":"9.99","highprice":"19.99"}`), "Mug|9.99|to 19.99|USD"},
	{"Salesforce price objects", "/mug/25M.html", mugWith(`{"@type":"AggregateOffer","priceCurrency":"USD",
		"lowprice":{"sales":{"value":9.99,"decimalPrice":"9.99"}},"highprice":{"sales":{"value":19.99}}}`), "Mug|9.99|to 19.99|USD"},
}

func TestPlatformProductPages(t *testing.T) { checkPages(t, nil, platformCases) }
