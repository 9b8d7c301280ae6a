package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/internal/action"
)

// drawnFeatures lists the features, other than vehicles, that show on the
// screen. Those that are laid out can do so with only the game's own sprites.
var drawnFeatures = map[action.Feature]struct {
	name    string
	laidOut bool
}{
	0x04:                 {"stations", true},
	0x05:                 {"canals", false},
	0x06:                 {"bridges", true},
	action.Houses:        {"houses", true},
	action.IndustryTiles: {"industries", true},
	action.Industries:    {"industries", true},
	action.Cargoes:       {"cargo icons", false},
	0x0D:                 {"airports", true},
	0x0E:                 {"signals", false},
	action.Objects:       {"objects", true},
	action.RailTypes:     {"rail track", false},
	action.AirportTiles:  {"airports", true},
	action.RoadTypes:     {"roads", false},
	action.TramTypes:     {"tram track", false},
	action.RoadStops:     {"road stops", true},
	action.Badges:        {"badge icons", false},
}

// noteGraphics records what an action draws besides vehicles. It reads a copy of r.
func (l *loader) noteGraphics(code action.Code, r action.Reader) {
	of := l.drawnBy(code, &r)
	if of != "" && !slices.ContainsFunc(l.file.Graphics, func(g about.Graphics) bool { return g.Of == of }) {
		l.file.Graphics = append(l.file.Graphics, about.Graphics{Sprite: l.sprite, Of: of})
	}
}

func (l *loader) drawnBy(code action.Code, r *action.Reader) string {
	switch code {
	case action.Properties, action.CargoOverrides:
		feature := action.Feature(r.Byte())
		if drawn := drawnFeatures[feature]; drawn.laidOut && l.knows(feature) {
			return drawn.name
		}
	case action.SpriteRanges:
		if a := action.ReadRanges(r); a.Sets*a.Size > 0 && l.knows(a.Feature) {
			return drawnFeatures[a.Feature].name
		}
	case action.ReplaceBlock:
		const hasOffset, twoColourMaps = 0x80, 0x0A // The maps are among the Catalog's replacements.
		if r.Byte()&^hasOffset != twoColourMaps {
			return "replaced base sprites"
		}
	case action.Glyphs:
		return "font glyphs"
	}
	return ""
}
