package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/contents"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// drawnFeatures lists the features, other than vehicles, that show on the
// screen. Those that are laid out can do so with only the game's own sprites.
var drawnFeatures = map[feature.Number]struct {
	name    string
	laidOut bool
}{
	feature.Stations:      {"stations", true},
	feature.Canals:        {"canals", false},
	feature.Bridges:       {"bridges", true},
	feature.Houses:        {"houses", true},
	feature.IndustryTiles: {"industries", true},
	feature.Industries:    {"industries", true},
	feature.Cargoes:       {"cargo icons", false},
	feature.Airports:      {"airports", true},
	feature.Signals:       {"signals", false},
	feature.Objects:       {"objects", true},
	feature.RailTypes:     {"rail track", false},
	feature.AirportTiles:  {"airports", true},
	feature.RoadTypes:     {"roads", false},
	feature.TramTypes:     {"tram track", false},
	feature.RoadStops:     {"road stops", true},
	feature.Badges:        {"badge icons", false},
}

// noteGraphics records what an action draws besides vehicles. It reads a copy of r.
func (l *loader) noteGraphics(code action.Code, r action.Reader) {
	of := l.drawnBy(code, &r)
	if of != "" && !slices.ContainsFunc(l.file.Graphics, func(g contents.Graphics) bool { return g.Of == of }) {
		l.file.Graphics = append(l.file.Graphics, contents.Graphics{Sprite: l.sprite, Of: of})
	}
}

func (l *loader) drawnBy(code action.Code, r *action.Reader) string {
	switch code {
	case action.Properties, action.CargoOverrides:
		feat := feature.Number(r.Byte())
		if drawn := drawnFeatures[feat]; drawn.laidOut && l.knows(feat) {
			return drawn.name
		}
	case action.SpriteRanges:
		a := action.ReadRanges(r)
		if a.Sets*a.Size > 0 && l.knows(a.Feature) {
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
