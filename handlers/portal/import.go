package portal

import (
	"io"
	"strings"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/linklist"
	"shelfmap/internal/format/linkfile"
	"shelfmap/models"
	"shelfmap/views/pages"
)

const pasteNotShown = "What you pasted is too long to show again below."

func (p *Portal) mountImport(r pagekit.Routes) {
	r.Get("/scrapers/:id/links/import", p.showImport)
	r.Post("/scrapers/:id/links/import", p.previewImport)
	r.Post("/scrapers/:id/links/import/confirm", p.confirmImport)
	r.Get("/scrapers/:id/links/download", p.downloadLinks)
}

func (p *Portal) showImport(c *fiber.Ctx) error { return p.drawImport(c, pages.Form{}, nil) }

func (p *Portal) drawImport(c *fiber.Ctx, form pages.Form, preview *linklist.ImportPreview) error {
	ctx, actor := pagekit.Caller(c)
	owner, err := p.Scrapers.Get(ctx, actor, c.Params("id"))
	if err != nil {
		return err
	}
	// A browser cannot edit so much text, and the page would be a further copy of it.
	if len(form.Values.Get("links")) > door.MaxBodyBytes {
		form.Values.Del("links")
		if preview != nil {
			preview.Notes = append(preview.Notes, pasteNotShown)
		} else {
			form.Error += " " + pasteNotShown
		}
	}
	view := pages.ImportView{Scraper: owner, Form: form, Preview: preview, MaxMiB: door.MaxLinksBytes >> 20}
	return p.Render(c, "scrapers", "Add links to "+owner.Name, pages.Import(view))
}

func (p *Portal) previewImport(c *fiber.Ctx) error {
	file, err := uploadedFile(c)
	if err != nil {
		return err
	}
	ctx, actor := pagekit.Caller(c)
	preview, err := p.Links.PreviewImport(ctx, actor, c.Params("id"), linklist.ImportSource{Pasted: pagekit.Posted(c).Get("links"), File: file})
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawImport(c, form, nil) })
	}
	return p.drawImport(c, pages.Form{Values: pagekit.Posted(c)}, &preview)
}

// uploadedFile has no name if none was chosen.
func uploadedFile(c *fiber.Ctx) (linkfile.File, error) {
	header, _ := c.FormFile("file")
	if header == nil {
		return linkfile.File{}, nil
	}
	content, err := header.Open()
	if err != nil {
		return linkfile.File{}, err
	}
	defer content.Close()
	var data strings.Builder
	data.Grow(int(header.Size))
	_, err = io.Copy(&data, content)
	return linkfile.File{Name: header.Filename, Data: data.String()}, err
}

func (p *Portal) confirmImport(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	added, err := p.Links.ConfirmImport(ctx, actor, c.Params("id"), c.FormValue("import"))
	if err != nil {
		return pagekit.Redraw(c, err, func(form pages.Form) error { return p.drawImport(c, form, nil) })
	}
	return p.Conclude(c, nil, pages.ScraperPath(c.Params("id"), "links"), pages.ImportedText(added))
}

func (p *Portal) downloadLinks(c *fiber.Ctx) error {
	ctx, actor := pagekit.Caller(c)
	export, err := p.Links.Export(ctx, actor, c.Params("id"), linkFilter(c))
	if err != nil {
		return err
	}
	name := export.Shop + "-links"
	switch c.Query("format", "csv") {
	case "csv":
		return pagekit.Download(c, name+".csv", export.WriteCSV)
	case "txt":
		return pagekit.Download(c, name+".txt", export.WriteText)
	case "xlsx":
		return pagekit.Download(c, name+".xlsx", export.WriteXLSX)
	}
	return models.Invalid("format", "Choose csv, txt or xlsx.")
}
