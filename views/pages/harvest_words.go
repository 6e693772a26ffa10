package pages

import (
	"slices"

	"shelfmap/internal/reader/sitemap"
	"shelfmap/models"
	"shelfmap/views/help"
	"shelfmap/views/ui"
)

// Finding is how a harvest went, in plain words.
type Finding struct {
	Icon, Title string
	// Text is one sentence of diagnosis, and Next is what to do about it.
	Text, Next string
	Tone       ui.Tone
}

// Diagnose answers "why did I get this number?".
func Diagnose(h models.Harvest) Finding {
	switch {
	case h.Running():
		return Finding{"clock", "Reading", "The sitemap is being read now.", "", ui.Info}
	case h.KeptOld:
		return Finding{"info", "Earlier read kept", "The new read " + whyKeptOld(h) + ", so the earlier addresses were kept.", "Try again later.", ui.Info}
	case h.Addresses > 0 && h.Incomplete():
		return Finding{"triangle-alert", "Incomplete", "Only part of the sitemap was read, giving " + ui.Plural(h.Addresses, "address", "addresses") + ".", "", ui.Warning}
	case h.Addresses > 0:
		return Finding{"circle-check", "Read", "The whole sitemap was read, giving " + ui.Plural(h.Addresses, "address", "addresses") + ".", "", ui.Success}
	}
	finding := whyNothing(h)
	finding.Tone = ui.Warning
	return finding
}

func harvestHelp(h models.Harvest) *help.Question {
	switch {
	case h.Addresses > 0 || h.Running() || h.KeptOld:
		return help.ReadingCost
	case slices.Contains(h.Limits, string(sitemap.WalletBudget)):
		return help.EmptyWallet
	case len(h.Limits) > 0:
		return help.Incomplete
	}
	return help.NoSitemap
}

func whyKeptOld(h models.Harvest) string {
	switch {
	case h.FilesFailed > 0:
		return "could not get " + ui.Plural(h.FilesFailed, "file", "files")
	case h.Incomplete():
		return "broke off early"
	}
	return "found nothing"
}

func whyNothing(h models.Harvest) Finding {
	switch {
	case h.Outcome == models.OutcomeInterrupted:
		return Finding{Icon: "circle-alert", Title: "The read was interrupted", Text: "The read was ended on the server, by a restart or by support, before it had finished.", Next: "Try again."}
	case h.Outcome == models.OutcomeRefused:
		return Finding{Icon: "lock", Title: "This address is private", Text: h.Shop + " leads to a private network, which Shelfmap may not read.", Next: "Use the shop's public address."}
	case slices.Contains(h.Limits, string(sitemap.Stopped)):
		return Finding{Icon: "circle-stop", Title: "The read was stopped", Text: "It was stopped before any address had been found.", Next: "Start it again when you like."}
	case slices.Contains(h.Limits, string(sitemap.WalletBudget)):
		return Finding{Icon: "wallet", Title: "The wallet ran out", Text: "The wallet ran out before any file with addresses was reached.", Next: "Top up, then try again."}
	case h.Outcome == models.OutcomeBlocked:
		return Finding{Icon: "ban", Title: "The shop blocks automated visitors", Text: h.Shop + " turned Shelfmap away, so its sitemap could not be read.", Next: "Try later, or ask the shop to let Shelfmap in."}
	case h.NamedUnreadable:
		return Finding{Icon: "circle-alert", Title: "The sitemap could not be read", Text: h.Shop + " names a sitemap, but did not deliver it.", Next: "This often passes, so try again later."}
	case h.Outcome == models.OutcomeUnreachable:
		return Finding{Icon: "globe", Title: "The shop could not be reached", Text: h.Shop + " did not answer.", Next: "Check the spelling of its address, or try again later."}
	case len(h.Limits) > 0:
		return Finding{Icon: "triangle-alert", Title: "A limit came first", Text: limitWords(h, h.Limits[0]), Next: "Give the scraper the address of one of the shop's smaller sitemaps."}
	case h.Outcome == models.OutcomeEmpty:
		return Finding{Icon: "inbox", Title: "The sitemap is empty", Text: h.Shop + " has a sitemap, but it lists no usable address.", Next: "If the shop has another sitemap, give the scraper its address."}
	}
	return Finding{Icon: "search", Title: "This shop has no sitemap", Text: h.Shop + " names no sitemap, and has none in the usual places.", Next: "Shelfmap can collect the product links from its category pages instead."}
}

func limitWords(h models.Harvest, limit string) string {
	switch sitemap.Limit(limit) {
	case sitemap.MaxURLs:
		return "The read stopped at its limit of " + ui.Plural(h.MaxURLs, "address", "addresses") + "."
	case sitemap.MaxFiles:
		return "The shop has more sitemap files than one read may fetch."
	case sitemap.MaxDepth:
		return "Some sitemap files are nested too deeply to follow."
	case sitemap.MaxBytes:
		return "A file, or all of them together, was larger than the size limit."
	case sitemap.WalletBudget:
		return "The wallet covered only " + ui.Plural(h.MaxFiles, "file", "files") + ". Top up and read again for the rest."
	case sitemap.Stopped:
		return "The read was stopped by hand."
	}
	return "The shop was too slow to read within the time limit."
}

// gaps lists everything that a harvest left out.
func gaps(h models.Harvest) (sentences []string) {
	for _, limit := range h.Limits {
		sentences = append(sentences, limitWords(h, limit))
	}
	if h.FilesFailed > 0 {
		sentences = append(sentences, ui.Plural(h.FilesFailed, "file", "files")+" could not be read, at no cost.")
	}
	if h.FilesPartial > 0 {
		sentences = append(sentences, ui.Plural(h.FilesPartial, "file was", "files were")+" read only in part.")
	}
	if h.Skipped > 0 {
		sentences = append(sentences, ui.Plural(h.Skipped, "entry was", "entries were")+" skipped for having no usable web address.")
	}
	return sentences
}

func costSentence(h models.Harvest) string {
	if h.Cost == 0 {
		return "Nothing was charged."
	}
	return "It cost " + ui.Euros(h.Cost) + ": " + ui.Plural(h.FilesFetched, "file", "files") + " at " + ui.Euros(h.PagePrice) + "."
}

func harvestPath(h models.Harvest) string { return "/harvests/" + h.ID }
