package help

import (
	"strings"

	"shelfmap/internal/reader/polite"
	"shelfmap/models"
)

var (
	WhatIsARun = Runs.ask("what", "What does a run do?",
		"It opens each page on the link list and takes the product's name, price and stock. You see the most that it can cost before it starts, and can try it on {trial} links.",
		"You can close the browser meanwhile. Afterwards, download the spreadsheet on the Results tab.")
	_ = Runs.ask("slow", "Why is a run slow?",
		"Shelfmap is a polite guest. It opens at most {at once} pages of a shop at once, and waits when the shop asks it to.")
	Retrying = Runs.ask("retry", "Do I pay again when I retry?",
		"Not for pages that were paid for. Retry reads only the links that failed or were not tried, and adds their rows to the same run.",
		"It leaves out links that you have removed since, and uses the fields as they are saved now. Any run that still has its rows can be retried.")
	MissingValues = Runs.ask("fields", "Why is a price or another value missing?",
		"Shelfmap takes the product data that shops put in their pages, and otherwise looks at what the page shows. When it finds no price, or prices that disagree, it gives none, and the row says why.",
		"Point at a missing value on the Fields tab. If only the currency is missing, set it under Edit. A value that appears only after the page's scripts have run needs the browser.")
	Pointing = Runs.ask("pointing", "How do I correct a value, or add a column?",
		"Open Fields, or press “This is wrong” on a row of results. Choose what to point at, then click it on the copy of the page, or type it as you see it. Shelfmap works out a rule that finds the same on the shop's other pages.",
		"Try the rule on a few more pages before you save it. Where it is wrong, open that page and click the right value: the rule then fits both. Each page is paid for once, at the price on the button, and trying rules on it is free.",
		"A field of your own holds text, a number, a link or a picture. A number leaves out its unit. The copy has no pictures or styles, because nothing is loaded from the shop into your browser.")
	JudgedPrices = Runs.ask("judged", "What is a judged price?",
		"Most shops state their prices as data, for search engines. Where one does not, Shelfmap picks the price as a shopper would: near the name and the buy button, and not struck out.",
		"That can go wrong, so Results marks these prices. Check a few, and if one is wrong, point at the right one on the Fields tab.")
	Health = Runs.ask("health", "What does a scraper's health mean?",
		"After each run, Shelfmap looks at the pages that gave a price before. The scraper needs a look when a tenth of them give none, all prices move alike, or a scheduled run is skipped. It is broken when over half give none, or all prices double or halve.",
		"A broken run changes no price and raises no alert. You get one message when it breaks, and one when it works again. If the shop has really changed, press “The shop is right” on the scraper's page.")
	StalePrices = Runs.ask("stale", "What is a stale price?",
		"The newest run should have read it, and could not: the page failed, was not reached or gave no price. Latest prices keeps the last good one in view, with the day on which it was read.")
	StartingAfresh = Runs.ask("afresh", "Why do pages start afresh?",
		"An update can change how Shelfmap reads pages. So can a new selector for the price or a switch to the browser, and a shop can switch its currency. None of these is a price change, so a page's first reading after that is a new starting point, and raises no alert.",
		"A real change between those two readings is not told either. Price history shows both, and marks the new starting point. Pages that a schedule would pass over as unchanged are read once more.")
)

// Stops explains each reason for a run to stop.
var Stops = map[models.StopReason]*Question{
	models.StopUser: stop(models.StopUser, "Stopped by hand",
		"Someone in your account, an assistant or support stopped it. The rows so far are kept. Retry reads the rest."),
	models.StopWalletBudget: stop(models.StopWalletBudget, "The wallet ran out",
		"A run spends the wallet down to its last page, then stops and keeps its rows. Top up, then retry."),
	models.StopSpendingCap: stop(models.StopSpendingCap, "The spending cap was reached",
		"The scraper has a limit on what one run may cost. Raise or empty it on the Schedule tab, then retry."),
	models.StopNoBrowser: stop(models.StopNoBrowser, "No browser was left",
		"The run reads its pages in the browser, and for some minutes no worker with Chromium was running. The rows so far are kept. Ask the operator to start one, then retry."),
	models.StopShopBlocking: stop(models.StopShopBlocking, "The shop kept turning Shelfmap away",
		"The shop refused or did not answer many links in a row, sent the same page for them all, or asked for a pause of over {rest}. Those links were free. Wait an hour and retry, or ask the shop to let Shelfmap in."),
}

// PageError is a link's failure in plain words. Advice is what a run's own page says about it.
type PageError struct {
	*Question
	Advice string
}

// PageErrors explains each way for a link to fail, by its code.
var PageErrors = byCode(
	pageError(models.PageNoProduct, "No product on the page", "The page opened, but held no product or led on to the home page or to another product. This is the only error that costs money: {price} a page, or {browser price} in the browser.",
		"These pages were read and paid for. If they are not products, remove them from the list. If they are, point out the name and price under Fields."),
	pageError(models.PageRepeated, "The same page for many links", "Many links in a row gave one page with no product. It may be a robot check, a maintenance notice, a note that the product is gone, or an empty page that scripts would fill.",
		"These links were free. Open one in a browser. If the shop was closed or checking for robots, retry later. If the products are gone, remove the links."),
	pageError(polite.NotFound, "The page is gone", "The shop says that there is no such page (404 or 410).",
		"The product was probably taken off the shop. Remove these links from the list."),
	pageError(polite.Blocked, "The shop turned Shelfmap away", "The shop refused the visit (401 or 403), or asked for proof of being human.",
		"It blocks automated visitors. Retry later, or ask the shop to let Shelfmap in."),
	pageError(polite.Busy, "The shop was too busy", "The shop asked Shelfmap to slow down (429 or 503). A link gets {tries} tries.",
		"Shelfmap slowed down and asked three times. Retry at a quieter hour."),
	pageError(polite.Forbidden, "The shop asks robots to stay out", "A shop's robots.txt lists the pages that programs should leave alone, and this is one of them.",
		"Shelfmap obeys the shop's robots.txt. Remove these links, or ask the shop to allow Shelfmap."),
	pageError(polite.RobotsDown, "The shop's rules could not be read", "The shop's robots.txt, which says what programs may read, gave a server error.",
		"Until its robots.txt answers again, no page may be read. Retry later."),
	pageError(polite.HTTPError, "The shop answered with an error", "The shop sent some other error, such as 500, in place of the page.",
		"This is a fault on the shop's side, and often passes. Retry later."),
	pageError(polite.Timeout, "The shop was too slow", "The page did not arrive within {page time}.",
		"Retry later."),
	pageError(polite.Unreachable, "The shop could not be reached", "Shelfmap got no working connection. The address may be misspelt, or the shop may be down.",
		"Check that the links open in a browser, then retry."),
	pageError(polite.TooLarge, "The page is too large", "A page may be up to {page size}.",
		"Remove these links, or ask the operator to raise the size limit."),
	pageError(polite.TooComplex, "The page is too complex to read", "The page arrived, but reading it took more time or memory than one page may have.",
		"These pages were free. If you have fields of your own, try simpler selectors. Otherwise remove these links, or tell support."),
	pageError(polite.NotHTML, "Not a web page", "Shelfmap reads products from web pages only.",
		"These links lead to pictures or other files. Remove them from the list."),
	pageError(polite.PrivateRange, "A private address", "The address is not on the public internet.",
		"These links lead into a private network, which Shelfmap may not read. Remove them."),
	pageError(models.PageOverLimit, "More pages than the limit", "A category goes on past the scraper's page limit, or past what the browser could load of it. The pages after that were not read.",
		"Raise the page limit under Edit, then retry. If the browser loaded only a part, run again, or use the shop's smaller categories."),
)

func explain(section, code, title string, paragraphs ...string) *Question {
	question := Runs.ask(strings.ReplaceAll(strings.ToLower(code), "_", "-"), title, paragraphs...)
	question.Section, question.Code = section, code
	return question
}

func stop(reason models.StopReason, title, answer string) *Question {
	return explain("Why a run stops", string(reason), title, answer)
}

func pageError[Code ~string](code Code, title, meaning, advice string) PageError {
	return PageError{explain("Why a link fails", string(code), title, meaning, advice), advice}
}

func byCode(list ...PageError) map[string]PageError {
	found := map[string]PageError{}
	for _, pageError := range list {
		found[pageError.Code] = pageError
	}
	return found
}
