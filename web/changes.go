package web

import (
	"github.com/gofiber/fiber/v2"

	changedoor "shelfmap/handlers/changes"
	"shelfmap/handlers/portal"
	"shelfmap/internal/app/changes"
	"shelfmap/internal/reader/fetch"
)

func (s *Server) wireChanges(all *services, client *fetch.Client) {
	all.changes = changes.New(all.db, client, all.mails, all.queue)
	all.queue.WorkChanges(all.changes)
}

func (s *Server) mountChanges(app *fiber.App, all services, pages *portal.Portal) {
	changedoor.Pages{Portal: pages, Changes: all.changes}.Mount(app)
}
