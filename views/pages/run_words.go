package pages

import (
	"shelfmap/internal/polite"
	"shelfmap/models"
	"shelfmap/views/ui"
)

// RunPath is a run's page.
func RunPath(id string) string { return "/runs/" + id }

// RunBadge names a run's state.
func RunBadge(state models.RunState) ui.BadgeProps {
	return map[models.RunState]ui.BadgeProps{
		models.RunQueued:    {Label: "Waiting", Tone: ui.Info},
		models.RunRunning:   {Label: "Running", Tone: ui.Info},
		models.RunCompleted: {Label: "Completed", Tone: ui.Success},
		models.RunWarning:   {Label: "Some failed", Tone: ui.Warning},
		models.RunFailed:    {Label: "Failed", Tone: ui.Danger},
		models.RunStopped:   {Label: "Stopped", Tone: ui.Warning},
	}[state]
}

// DiagnoseRun says in one sentence how a run went.
func DiagnoseRun(r models.Run) Finding {
	got := ui.Plural(r.Items, "product", "products")
	finding := Finding{Tone: RunBadge(r.State).Tone}
	switch {
	case r.State.Active():
		finding.Text = "The run is under way."
	case r.StopReason == models.StopWalletBudget:
		finding.Text, finding.Next = "The wallet ran out after "+got+".", "Top up, then retry to read the rest."
	case r.StopReason == models.StopSpendingCap:
		finding.Text, finding.Next = "The run reached the scraper's spending cap of "+r.SpendingCap.String()+" after "+got+".", "Raise the cap under Schedule, then retry."
	case r.StopReason == models.StopShopBlocking:
		finding.Text, finding.Next = "The shop kept turning Shelfmap away or not answering, so the run stopped with "+got+".", "Wait an hour and retry, or ask the shop to let Shelfmap in."
	case r.State == models.RunStopped:
		finding.Text, finding.Next = "The run was stopped by hand after "+got+".", "Retry to read the rest."
	case r.State == models.RunFailed && r.Untried() > 0:
		finding.Text, finding.Next = "A fault on the server ended the run after "+got+".", "Retry, or give support the reference."
	case r.State == models.RunFailed:
		finding.Text, finding.Next = "No link gave a product.", "The causes are below."
	case r.State == models.RunWarning:
		finding.Text = "The run found " + got + ", and " + ui.Plural(r.Failed, "link", "links") + " gave none."
	case r.Unchanged > 0:
		finding.Text = "Every changed page was read, giving " + got + " in all."
	default:
		finding.Text = "Every link was read, giving " + got + "."
	}
	return finding
}

func runCostSentence(r models.Run) string {
	sentence := "Nothing was charged."
	if r.Cost > 0 {
		sentence = "It cost " + r.Cost.String() + " for " + ui.Plural(r.PagesCharged, "page", "pages") + " read."
	}
	if r.Unchanged > 0 {
		sentence += " Passing over " + ui.Plural(r.Unchanged, "unchanged page", "unchanged pages") + " saved " + r.Saved.String() + "."
	}
	return sentence
}

// cause is a failure in plain words, with what to do about it.
type cause struct{ Title, Advice string }

var causes = map[string]cause{
	models.PageNoProduct:        {"No product on the page", "These pages were read and paid for. If they are not products, remove them from the list. If they are, point out the name and price under Fields."},
	models.PageOverLimit:        {"More pages than the limit", "Raise the page limit under Edit, then retry."},
	string(polite.Forbidden):    {"The shop asks robots to stay out", "Shelfmap obeys the shop's robots.txt. Remove these links, or ask the shop to allow Shelfmap."},
	string(polite.RobotsDown):   {"The shop's rules could not be read", "Until its robots.txt answers again, no page may be read. Retry later."},
	string(polite.Blocked):      {"The shop turned Shelfmap away", "It blocks automated visitors. Retry later, or ask the shop to let Shelfmap in."},
	string(polite.Busy):         {"The shop was too busy", "Shelfmap slowed down and asked three times. Retry at a quieter hour."},
	string(polite.NotFound):     {"The page is gone", "The product was probably taken off the shop. Remove these links from the list."},
	string(polite.HTTPError):    {"The shop answered with an error", "This is a fault on the shop's side, and often passes. Retry later."},
	string(polite.Timeout):      {"The shop was too slow", "Retry later."},
	string(polite.Unreachable):  {"The shop could not be reached", "Check that the links open in a browser, then retry."},
	string(polite.TooLarge):     {"The page is too large", "Remove these links, or ask the operator to raise the size limit."},
	string(polite.NotHTML):      {"Not a web page", "These links lead to pictures or other files. Remove them from the list."},
	string(polite.PrivateRange): {"A private address", "These links lead into a private network, which Shelfmap may not read. Remove them."},
}

func linkBadge(state models.LinkState) ui.BadgeProps {
	switch state {
	case models.LinkSuccess:
		return ui.BadgeProps{Label: "Read", Tone: ui.Success}
	case models.LinkNoProduct:
		return ui.BadgeProps{Label: "No product", Tone: ui.Warning}
	case models.LinkGone:
		return ui.BadgeProps{Label: "Gone"}
	case models.LinkError:
		return ui.BadgeProps{Label: "Failed", Tone: ui.Danger}
	}
	return ui.BadgeProps{Label: "Not run yet"}
}
