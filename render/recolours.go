package render

import (
	"fmt"
	"math"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/raster"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// A layout may take its map from any of a set's sprites, and those have no Recolour.
// So a Renderer lends them numbers that neither the game nor a set can reserve.
const (
	firstLent resolve.Recolour = 0x8000
	lastLent  resolve.Recolour = 0xFF00
)

func mapIn(source Source, id spriteset.SpriteID) (*pixel.Map, error) {
	if reader, ok := source.(raster.MapReader); ok {
		return reader.MapIn(id)
	}
	return nil, fmt.Errorf("no map was added for sprite %d", id)
}

// recolourIn returns the Recolour by which r knows the map in a sprite.
func (r *Renderer) recolourIn(id spriteset.SpriteID) resolve.Recolour {
	if id <= math.MaxUint16 {
		return resolve.Recolour(id)
	}
	return r.lend(id)
}

func (r *Renderer) lend(id spriteset.SpriteID) resolve.Recolour {
	r.mu.Lock()
	recolour, known := r.lent[id]
	r.mu.Unlock()
	if known {
		return recolour
	}
	m, err := mapIn(r.source, id)
	if m == nil {
		r.note(fmt.Errorf("drawn without its recolour: %w", err))
		m = raster.Identity()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.lent[id]; !known && len(r.lent) <= int(lastLent-firstLent) {
		recolour = firstLent + resolve.Recolour(len(r.lent))
		r.lent[id], r.maps[recolour] = recolour, m
	}
	return r.lent[id]
}
