package help

// A topic shows its questions in the order in which they are asked here.
var (
	WhatIsCompared = Comparison.ask("what", "What does the comparison show?",
		"Each of your products beside the same product at your rivals. The gap is how far your price is above the lowest rival's, so a minus means that you are cheaper. Your rank is 1 when nobody is cheaper.",
		"The margin is what is left of your price without VAT after your cost. Comparing is free; only reading the rivals' pages costs money.")
	AddingProducts = Comparison.ask("my-products", "How do I add or update my products?",
		"Under My products, upload an xlsx or CSV file, or paste cells. Shopify's and WooCommerce's product exports work as they are. Each product needs a SKU and a name; a GTIN makes its matches sure, and a cost without VAT gives its margin.",
		"The preview shows which column is read as what, and you can correct it. A new sheet updates by SKU. A column that it lacks stays as it is stored, so a sheet of SKUs and costs is enough to add costs. Nothing is removed unless you ask.")
	SheetProblems = Comparison.ask("sheet-problems", "Why was a GTIN or a price left out?",
		"Excel shows a long number as 4.00638E+12, and saves a CSV file that way, without the other digits. Export the sheet again and upload it unopened, or format the column as text before you fill it. Lost leading zeros are put back.",
		"1.299 can mean two amounts. Shelfmap goes by the rest of its column; if that does not tell, choose the decimal mark in the preview. An amount in another currency is left out too.")
	MyShop = Comparison.ask("my-shop", "Can my products come from my own shop?",
		"Yes. Make a scraper for your shop, run it, and name it under My products. After each run its offers are your products, one for each variant. Add costs with a sheet that has the same SKUs.",
		"If you choose None, or delete the scraper, the products stay with their last prices and are no longer updated.")
	HowMatchingWorks = Comparison.ask("matching", "How are my products matched?",
		"After each run, Shelfmap looks for your products among the offers that it read: by GTIN, by brand and model number, and by name. This is free. Sure matches count at once, and the rest wait under Matches, each with its reason.",
		"What you accept or reject stays so through every upload and run, until you undo it. A rejected pair is never suggested again.")
	MissingMatch = Comparison.ask("missing-match", "A match is missing or wrong. What can I do?",
		"Open the product and choose Matches. Reject what is wrong. To add a match, search the offers that your scrapers have read, or paste the address of the rival's page.",
		"If no run has read that page, put it on a scraper's link list and run the scraper first. A GTIN or a model number in your products gives more sure matches.")
	WhatCounts = Comparison.ask("counts", "Why does a price not count?",
		"An offer is marked, and never counts as the lowest, when it is not in stock, is stale, was read over a week ago, or is your own on a marketplace. Nor does one whose currency is unknown or has no rate.",
		"Give your scrapers a schedule to keep prices fresh. Set a missing currency under the scraper's Edit, and a missing rate under the comparison's Settings.")
	_ = Comparison.ask("like-for-like", "How do I compare without VAT, or with delivery?",
		"Under Settings, give each shop's VAT rate, whether its prices include it, its delivery fee and the price from which delivery is free. Then choose under Prices, above the table. A fee that a page states comes before the shop's.")
	_ = Comparison.ask("currencies", "How are other currencies compared?",
		"They are converted at the European Central Bank's daily rate, or at one that you set under Settings. The comparison shows each rate and its date. With no rate, a price is shown as it is and left out of the rank.")
	_ = Comparison.ask("index", "What is the price index?",
		"A rival's prices against yours, averaged over the products that you both sell. At 95, the rival is 5% cheaper. Shelfmap keeps one value for each day, from the day that you add your products.")
	Markets = Comparison.ask("markets", "A shop has prices for several countries. Which do I get?",
		"Say where you sell under the comparison's Settings, and Shelfmap takes that country's product pages from a sitemap. If it cannot tell which they are, it asks. A list that already holds one country's pages keeps to it.",
		"Some shops use one address for all countries, and go by the visitor's language or a cookie. Set those under the scraper's Edit. The next run is then a new starting point, and reports no changes.")
	MatchedPages = Comparison.ask("matched-pages", "Can I pay for only the products that I sell too?",
		"Yes. On a rival's Schedule tab, have the matched pages read as often as every hour, and the whole list less often. Each choice shows its monthly cost. The whole list is what finds new products to match.",
		"These runs keep the comparison and Latest prices fresh, while Results stays on the last whole table. Under Alerts you can also hear of matched products only.")
	SheetFeeds = Comparison.ask("sheet-feeds", "How do I get prices into Google Sheets or Excel by themselves?",
		"On the comparison, or on a scraper's Latest prices, set the filters, open Other formats and choose the live feed. Paste its formula into Google Sheets, or give its address to Excel under Data, From Web.",
		"A feed is free, and never holds your costs or margins. Anyone with its address can read it, so revoke one that has got out. It also ends when whoever made it leaves the team. Google Sheets is reported to fail near 3 MB, so filter a large table.")
	_ = Comparison.ask("morning-mail", "Can I get the day's news by mail?",
		"Yes, where this Shelfmap can send mail. Turn on the morning mail under the comparison's Settings. It says who has undercut you since yesterday, who raised a price or sold out, and which shops are broken. With nothing to say, it is not sent.")
)
