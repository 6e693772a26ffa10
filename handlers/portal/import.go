package portal

import (
	"io"
	"net/url"
	"strings"

	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/door"
	"shelfmap/handlers/pagekit"
	"shelfmap/internal/app/linklist"
	"shelfmap/internal/format/linkfile"
	"shelfmap/models"
	"shelfmap/views/pages"
)

func (p *Portal) mountImport(r pagekit.Routes) {
	r.Get("/scrapers/:id/links/import", p.showImport)
	r.Post("/scrapers/:id/links/import", p.previewImport)
	r.Post("/scrapers/:id/links/import/confirm", p.confirmImport)
	r.Get("/scrapers/:id/links/download", p.downloadLinks)
}

func (p *Portal) showImport(c *fiber.Ctx) error {
	if c.Query("preview") == "" {
		return p.drawImport(c, pages.ImportView{})
	}
	ctx, actor := pagekit.Caller(c)
	preview, pasted, err := p.Links.ShowImport(ctx, actor, c.Params("id"), c.Query("preview"))
	if pagekit.Fixable(err) != nil {
		return p.drawImport(c, pages.ImportView{PreviewIsOver: true})
	}
	if err != nil {
		return err
	}
	return p.drawImport(c, pages.ImportView{Preview: &preview, PasteTooLong: preview.PasteTooLong, Form: pages.Form{Values: url.Values{"links": {pasted}}}})
}

func (p *Portal) drawImport(c *fiber.Ctx, view pages.ImportView) (err error) {
	ctx, actor := pagekit.Caller(c)
	if view.Scraper, err = p.Scrapers.Get(ctx, actor, c.Params("id")); err != nil {
		return err
	}
	view.MaxMiB = door.MaxLinksBytes >> 20
	return p.Render(c, "scrapers", "Add links to "+view.Scraper.Name, pages.Import(view))
}

func (p *Portal) refuseImport(c *fiber.Ctx, err error) error {
	return pagekit.Redraw(c, err, func(form pages.Form) error {
		tooLong := len(form.Values.Get("links")) > linklist.MaxShownPaste
		if tooLong {
			form.Values.Del("links")
		}
		return p.drawImport(c, pages.ImportView{Form: form, PasteTooLong: tooLong})
	})
}

// previewImport ends on an address that Back and Reload can fetch.
func (p *Portal) previewImport(c *fiber.Ctx) error {
	file, err := uploadedFile(c)
	if err != nil {
		return err
	}
	ctx, actor := pagekit.Caller(c)
	id, posted := c.Params("id"), pagekit.Posted(c)
	importID := posted.Get("import")
	if importID != "" {
		importID, err = p.Links.PreviewColumn(ctx, actor, id, importID, posted.Get("column"))
	} else {
		importID, err = p.Links.PreviewImport(ctx, actor, id, linklist.ImportSource{Pasted: posted.Get("links"), File: file})
	}
	if err != nil {
		return p.refuseImport(c, err)
	}
	return pagekit.Redirect(c, pages.ScraperPath(id, "links/import?preview="+importID))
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
	id, replace := c.Params("id"), c.FormValue("replace") != ""
	done, err := p.Links.ConfirmImport(ctx, actor, id, c.FormValue("import"), replace)
	if err != nil {
		return p.refuseImport(c, err)
	}
	return p.Announce(c, pages.ScraperPath(id, "links"), pages.ImportedToast(done, replace))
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
