package pages

import (
	"fmt"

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
		toast.Undo = undoAddPath(scraperID, added)
	}
	return toast
}

func addedTone(added linklist.Added) ui.Tone {
	switch {
	case added.PartialSource, added.Added == 0 && added.SkippedOtherHost > 0:
		return ui.Warning
	case added.Added > 0:
		return ui.Success
	}
	return ui.Info
}

func undoAddPath(scraperID string, added linklist.Added) string {
	return ScraperPath(scraperID, fmt.Sprintf("links/undo-add?after=%d&through=%d", added.Span.After, added.Span.Through))
}
