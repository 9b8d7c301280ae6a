package grf

import (
	"image"

	"github.com/newgrf-go/newgrf/internal/raster"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Reach returns a rectangle around a sprite's [Set.Bitmap] without decoding it.
func (s *Set) Reach(id spriteset.SpriteID, zoom pixel.Zoom) (image.Rectangle, error) {
	in, number, err := s.find(id)
	if err != nil {
		return image.Rectangle{}, err
	}
	return raster.Reach(in.File, number, zoom)
}
