package render

import (
	"image/color"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
)

// Tints is the table for a shader that draws [Placement.Glass]. A pixel under the
// glass is matched to the nearest opaque colour in from, and takes the one at the
// same index in to.
func (r *Renderer) Tints(recolour resolve.Recolour, cycle *pixel.Cycle) (from, to [256]color.RGBA) {
	for index, tinted := range r.mapOf(recolour) {
		if raster.IsPlain(uint8(index)) {
			from[index], to[index] = color.RGBA(pixel.Colour(uint8(index))), raster.ColourIn(cycle, tinted)
		}
	}
	return from, to
}
