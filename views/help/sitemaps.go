package help

var (
	_ = Sitemaps.ask("what", "What is a sitemap?",
		"It is the shop's own list of its pages, made for search engines. It has addresses, but no prices.",
		"Shelfmap finds it from the shop's address, reads it, and sorts the addresses into groups. You keep the product pages as a link list, and a run then reads their names, prices and stock.")
	ReadingCost = Sitemaps.ask("cost", "Does reading cost money?",
		"Yes, a little. Each sitemap file that is read costs {price}, however many addresses it holds. So does robots.txt, the small file that says where the sitemap is. Most shops have only a handful of files.",
		"Files that fail are free. Searching, filtering, downloading and adding the addresses are free too.")
	Wiped = Sitemaps.ask("wiped", "Why is my list empty the next day?",
		"The addresses on the Sitemaps tab are wiped every night at {wipe}, so that you never pick from a stale copy. Press Read again to get today's, at {price} a file.",
		"Your link list is not wiped. What you added to it is still on the Link lists tab, and runs do not need the sitemap.")
	WholeSitemap = Sitemaps.ask("whole", "Should I add the whole sitemap?",
		"Usually not. A sitemap also lists categories, blog posts and copies in other languages. Every run would pay {price} for each of those, and get no new product.",
		"Press the button that adds the product pages, or tick some groups or search for a word first. Then try a run on {trial} links before you run them all.")
	NotSure = Sitemaps.ask("products", "How does Shelfmap know which pages are products?",
		"It goes by the names of the files, the shape of the addresses and their pictures, and counts one language only. That is free, and it is a guess, so look at each group's examples.",
		"When it is not sure, it says so, and offers to open a few pages of each group. Each page that it reads costs {price}.")
	Restricting = Sitemaps.ask("restrict", "What do Same base path and Same slash count keep?",
		"Both compare with the scraper's own address, so they work best when that is a product page.",
		"With shop.com/shoes/red-boot, Same base path keeps everything under shop.com/shoes/. Same slash count keeps every address with two parts after shop.com.")
	Incomplete = Sitemaps.ask("incomplete", "Why is a read incomplete?",
		"A file failed, you pressed Stop, the wallet ran out, or the read met a limit. What was read is kept, and the read's own page shows what became of each file.",
		"One read takes at most {files}, {addresses} and {read time}. It follows lists of sitemaps {levels} deep. A file may be {file size}, and all together {total size}.",
		"For a larger shop, edit the scraper and give it the address of one of the shop's smaller sitemaps.")
	NoSitemap = Sitemaps.ask("none", "What if no sitemap can be read?",
		"If the shop was down or turned Shelfmap away, try again later. If you know where its sitemap is, edit the scraper and fill in Sitemap address.",
		"Some shops have none. On the Link lists tab, choose From a category to collect the products of a category page, or paste your own links.")
	OneAtATime = Sitemaps.ask("one-at-a-time", "Why must I wait for another read?",
		"An account reads one sitemap at a time. Wait for the other read, or stop it. Once a shop has been read, all your scrapers for that shop share its addresses for free until {wipe}.")
)
