package web

import (
	"cmp"
	"context"
	"net/netip"

	"gorm.io/gorm"

	"shelfmap/internal/demoshop"
	"shelfmap/internal/platform/database"
	"shelfmap/models"
)

const (
	demoCredit   = 5 * models.Euro
	demoShopNote = "sample shop address"
)

// startDemoShop keeps the shop's port from one start to the next, because stored scrapers name it.
func (s *Server) startDemoShop(ctx context.Context, db *gorm.DB) ([]netip.AddrPort, error) {
	last, err := database.Note(ctx, db, demoShopNote)
	if err != nil {
		return nil, err
	}
	shop, err := demoshop.Listen(cmp.Or(last, "127.0.0.1:3001"), demoshop.New())
	if err != nil {
		if shop, err = demoshop.Listen("127.0.0.1:0", demoshop.New()); err != nil {
			return nil, err
		}
	}
	s.onStop(func(context.Context) error { return shop.Close() })
	s.DemoShopURL = shop.URL
	return []netip.AddrPort{shop.Addr}, database.SetNote(ctx, db, demoShopNote, shop.Addr.String())
}
