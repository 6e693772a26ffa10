package demoshop

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

const pictureFrame = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400" width="400" height="400">` +
	`<rect width="400" height="400" fill="#faf7f2"/><circle cx="200" cy="200" r="165" fill="%[1]s" opacity=".13"/>` +
	`<ellipse cx="200" cy="302" rx="105" ry="9" opacity=".1"/><path d="%[2]s" fill="%[1]s"/></svg>`

func (s *Shop) servePicture(w http.ResponseWriter, r *http.Request) {
	products := s.current()
	i := slices.IndexFunc(products, func(p Product) bool { return p.Picture() == r.URL.Path })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	send(w, "image/svg+xml", draw(products[i]))
}

// draw paints the outline of the product's category in the colour of its name.
func draw(p Product) string {
	fill, outline := colours[0].hex, departments[0].outline
	for _, colour := range colours {
		if strings.HasPrefix(p.Name, colour.name) {
			fill = colour.hex
		}
	}
	for _, d := range departments {
		if d.name == p.Category {
			outline = d.outline
		}
	}
	return fmt.Sprintf(pictureFrame, fill, outline)
}
