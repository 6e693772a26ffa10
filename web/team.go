package web

import (
	"github.com/gofiber/fiber/v2"

	"shelfmap/handlers/portal"
)

func (s *Server) mountTeam(*fiber.App, services, *portal.Portal) {}
