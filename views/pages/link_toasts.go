package pages

import (
	"strconv"

	"shelfmap/internal/app/linklist"
	"shelfmap/models"
	"shelfmap/views/ui"
)

// RestoreToast reports the removal or replace that has just been made to a list, and offers to undo that very one.
func RestoreToast(list models.LinkList, text string) ui.Toast {
	return ui.Toast{Text: text, Undo: ScraperPath(list.ScraperID, "links/restore"), UndoFields: restoreFields(list)}
}

func restoreFields(list models.LinkList) map[string]string {
	return map[string]string{"change": list.UndoID}
}

// AddedToast reports an add in the given words. Only one that added something is green, and offers Undo.
func AddedToast(scraperID string, added linklist.Added, text string) ui.Toast {
	toast := ui.Toast{Text: text, Tone: addedTone(added)}
	if added.Added > 0 {
		toast.Undo, toast.UndoFields = ScraperPath(scraperID, "links/undo-add"), undoAddFields(added)
	}
	return toast
}

func addedTone(added linklist.Added) ui.Tone {
	switch {
	case added.Added > 0:
		return ui.Success
	case added.SkippedOtherHost > 0:
		return ui.Warning
	}
	return ui.Info
}

func undoAddFields(added linklist.Added) map[string]string {
	return map[string]string{"after": strconv.Itoa(added.Span.After), "through": strconv.Itoa(added.Span.Through)}
}
