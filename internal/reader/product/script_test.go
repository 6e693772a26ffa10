package product

import "testing"

func nextData(props string) string {
	return `<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">{"props":{"pageProps":` + props + `},"page":"/p/[id]"}</script>`
}

const shopifyProduct = `{"id":1,"title":"Mug","handle":"mug","vendor":"Acme","price":15998,"available":true,"variants":[
	{"id":11,"sku":"S","price":9900,"available":false},{"id":12,"sku":"L","price":15998,"compare_at_price":19900,"available":true}]}`

var scriptCases = []pageCase{
	{"Next", "/m", nextData(`{"product":{"name":"Mug","sku":"M1","brand":{"name":"Acme"},"inStock":false,"price":{"value":12.5,"currency":"EUR"}},
		"related":[{"name":"Cup","price":3}]}`), "Mug|12.5|EUR|OutOfStock|Acme|M1"},
	{"Next, by address", "/p/mug", nextData(`{"items":[{"slug":"cup","title":"Cup","price":3},{"slug":"mug","title":"Mug","price":9,"sale_price":"7.50"}]}`), "Mug|7.5|was 9"},
	{"Next, streamed", "/m", `<h1>Mug</h1><script>self.__next_f.push([1,"5:[\"$\",\"div\",null,{\"item\":{\"name\":\"Mug\",\"price\":{\"centAmount\":1250,\"currencyCode\":\"GBP\"}}}]\n"])</script>`, "Mug|12.5|GBP"},
	{"a number that may be cents", "/m", nextData(`{"product":{"name":"Mug","price":15998,"currency":"USD"}}`), "Mug"},
	{"a number that the page explains", "/m", `<h1>Mug</h1><p>$159.98</p>` + cartButton + nextData(`{"product":{"name":"Mug","price":15998,"currency":"USD"}}`), "Mug|159.98|USD"},
	{"a currency without cents", "/m", nextData(`{"product":{"name":"Mug","price":15998,"currency":"JPY"}}`), "Mug|15998|JPY"},
	{"Nuxt 2", "/m", `<script>window.__NUXT__=(function(a,b,c){return {layout:"default",data:[{product:{name:b,price:c,sku:a,currency:"PLN"}}]}}(null,"Mug, blue",24.9));</script>`, "Mug, blue|24.9|PLN"},
	{"Nuxt 3", "/m", `<script type="application/json" id="__NUXT_DATA__">[["ShallowReactive",1],{"data":2},["ShallowReactive",3],{"product":4},
		{"name":5,"price":6,"available":7,"self":4},"Mug",24.9,true]</script>`, "Mug|24.9|InStock"},
	{"Shopify", "/products/mug", `<script type="application/json">` + shopifyProduct + `</script><script>Shopify.currency = {"active":"CAD","rate":"1.0"};</script>`, "Mug|159.98|was 199|CAD|InStock|Acme"},
	{"a Shopify variant", "/products/mug?variant=11", `<script>var product = ` + shopifyProduct + `;</script>`, "Mug|99|OutOfStock|Acme|S"},
	{"WooCommerce", "/m", `<h1>Mug</h1><form data-product_variations="[{&quot;display_price&quot;:8,&quot;display_regular_price&quot;:10,&quot;is_in_stock&quot;:true}]"></form>`, "Mug|8|was 10|InStock"},
	{"Magento", "/m", `<h1>Mug</h1><script type="text/x-magento-init">{".box":{"priceBox":{"priceConfig":{"productId":"5","prices":{"oldPrice":{"amount":40},"finalPrice":{"amount":32}}}}}}</script>`, "Mug|32|was 40"},
	{"a data layer", "/m", `<h1>Mug</h1><script>// don't move
		dataLayer.push({event: 'view_item', ecommerce: {items: [{item_name: 'Mug', item_brand: 'Acme', price: 9.99, currency: 'EUR'}]}});</script>`, "Mug|9.99|EUR|Acme"},
	{"a category's data layer", "/mugs", `<h1>Mugs</h1><script>dataLayer.push({items: [{item_name: 'Mug', price: 9.99}]});</script>`, "none"},
	{"an article's featured product", "/news", `<h1>News</h1>` + nextData(`{"product":{"name":"Mug","price":5}}`), "none"},
	{"a number in the address", "/p/mug-123456", mugWith(`{"price":5}`) + `<script>track({product_id:"123456"})</script>`, "Mug|5|123456"},
}

func TestDataForScripts(t *testing.T) { checkPages(t, nil, scriptCases) }
