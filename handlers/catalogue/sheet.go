package catalogue

import (
	"errors"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/catalogue"
	"shelfmap/internal/format/productsheet"
	"shelfmap/models"
	"shelfmap/views/cataloguepages"
	"shelfmap/views/comparisonpages"
	"shelfmap/views/pages"
	"shelfmap/views/ui"
)

// maxShownPaste is the most that a refused form shows again.
const maxShownPaste = 200_000

func (p Pages) drawUpload(c *fiber.Ctx, form pages.Form) error {
	ctx, actor := pagekit.Caller(c)
	state, err := p.Catalogue.State(ctx, actor)
	if err != nil {
		return err
	}
	if len(form.Values.Get("cells")) > maxShownPaste {
		form.Values.Del("cells")
	}
	return p.Render(c, comparisonpages.Section, "Add products", cataloguepages.Upload(state.Catalogue, form, door.MaxLinksBytes>>20))
}

// sent is the chosen file, or else the pasted cells.
func sent(c *fiber.Ctx) (name string, data []byte, err error) {
	cells := pagekit.Posted(c).Get("cells")
	header, _ := c.FormFile("file")
	if pasted := strings.TrimSpace(cells) != ""; pasted == (header != nil) {
		return "", nil, models.Invalid("file", "Either choose a file, or paste cells.")
	} else if pasted {
		return "", []byte(cells), nil
	}
	file, err := header.Open()
	if err != nil {
		return "", nil, err
	}
	defer file.Close()
	data = make([]byte, header.Size)
	_, err = io.ReadFull(file, data)
	return header.Filename, data, err
}

// upload ends on an address that Back and Reload can fetch.
func (p Pages) upload(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	var id string
	name, data, err := sent(c)
	if err == nil {
		id, err = p.Catalogue.KeepUpload(ctx, actor, name, data)
	}
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawUpload(c, form) })
	}
	return pagekit.Redirect(c, "/catalogue/sheet?upload="+id)
}

func choicesIn(query url.Values) productsheet.Choices {
	chosen := productsheet.Choices{
		Sheet: query.Get("sheet"), Currency: strings.TrimSpace(query.Get("currency")), DecimalMark: query.Get("decimalMark"), Columns: map[productsheet.Field]int{},
	}
	if row, err := strconv.Atoi(query.Get("headerRow")); err == nil {
		chosen.HeaderRow = &row
	}
	// Columns that were chosen under another header are guessed again.
	if query.Get("headerRow") != query.Get("shownHeaderRow") {
		return chosen
	}
	for _, field := range productsheet.Fields {
		if number, err := strconv.Atoi(query.Get(cataloguepages.ColumnInput(field))); err == nil {
			chosen.Columns[field] = number
		}
	}
	return chosen
}

func (p Pages) showSheet(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	query := pagekit.Place(c).Query
	if !query.Has("upload") {
		return p.drawUpload(c, pages.Form{})
	}
	upload, err := p.Catalogue.Upload(ctx, actor, query.Get("upload"))
	if errors.Is(err, catalogue.ErrUploadOver) {
		return p.drawUpload(c, pages.Form{Error: catalogue.ErrUploadOver.Message})
	} else if err != nil {
		return err
	}
	view, chosen := cataloguepages.PreviewView{UploadID: upload.ID, FileName: upload.Name}, choicesIn(query)
	view.Preview, err = p.Catalogue.PreviewSheet(ctx, actor, string(upload.Data), chosen)
	if refusal := pagekit.Fixable(err); refusal != nil && refusal.Field == "currency" {
		view.CurrencyError, chosen.Currency = refusal.Message, ""
		query.Del("currency")
		view.Preview, err = p.Catalogue.PreviewSheet(ctx, actor, string(upload.Data), chosen)
	}
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawUpload(c, pages.Form{Error: form.Error}) })
	}
	state, err := p.Catalogue.State(ctx, actor)
	if err != nil {
		return err
	}
	view.Catalogue, view.Choices = state.Catalogue, query.Encode()
	return p.Render(c, comparisonpages.Section, "Preview of your products", cataloguepages.Preview(view))
}

func (p Pages) confirm(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	query, _ := url.ParseQuery(c.FormValue("choices"))
	answer := catalogue.Confirmation{Fingerprint: c.FormValue("fingerprint"), RemoveMissing: c.FormValue("removeMissing") != ""}
	done, err := p.Catalogue.ConfirmUpload(ctx, actor, query.Get("upload"), choicesIn(query), answer)
	if refusal := pagekit.Fixable(err); refusal != nil {
		return p.Announce(c, "/catalogue/sheet?"+query.Encode(), ui.Toast{Text: refusal.Message, Tone: ui.Danger})
	}
	return p.Conclude(c, err, "/catalogue", cataloguepages.StoredText(done, answer.RemoveMissing))
}
