package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// drawnFeatures lists the features, other than vehicles, that show on the
// screen. Some are kept, and those that are laid out can do so with only the game's own sprites.
var drawnFeatures = map[feature.Number]struct {
	name          string
	kept, laidOut bool
}{
	feature.Stations:      {"stations", true, true},
	feature.Canals:        {"canals", false, false},
	feature.Bridges:       {"bridges", false, true},
	feature.Houses:        {"houses", true, true},
	feature.IndustryTiles: {"industries", true, true},
	feature.Industries:    {"industries", true, true},
	feature.Cargoes:       {"cargo icons", true, false},
	feature.Airports:      {"airports", true, true},
	feature.Signals:       {"signals", false, false},
	feature.Objects:       {"objects", true, true},
	feature.RailTypes:     {"rail track", true, false},
	feature.AirportTiles:  {"airports", true, true},
	feature.RoadTypes:     {"roads", true, false},
	feature.TramTypes:     {"tram track", true, false},
	feature.RoadStops:     {"road stops", true, true},
	feature.Badges:        {"badge icons", false, false},
}

// noteGraphics records what an action draws besides vehicles. It reads a copy of r.
func (l *loader) noteGraphics(code action.Code, r action.Reader) {
	l.noteDrawn(l.drawnBy(code, &r))
}

func (l *loader) noteDrawn(of string, kept bool) {
	if of != "" && !slices.ContainsFunc(l.file.Graphics, func(g contents.Graphics) bool { return g.Of == of }) {
		l.file.Graphics = append(l.file.Graphics, contents.Graphics{Sprite: l.sprite, Of: of, Kept: kept})
	}
}

func (l *loader) drawnBy(code action.Code, r *action.Reader) (name string, kept bool) {
	switch code {
	case action.Properties, action.CargoOverrides:
		feat := feature.Number(r.Byte())
		if drawn := drawnFeatures[feat]; drawn.laidOut && l.knows(feat) {
			return drawn.name, drawn.kept
		}
	case action.SpriteRanges:
		a := action.ReadRanges(r)
		if a.Sets*a.Size > 0 && l.knows(a.Feature) {
			return drawnFeatures[a.Feature].name, drawnFeatures[a.Feature].kept
		}
	case action.ReplaceBlock:
		const hasOffset, flags = 0x80, 0x14 // The other blocks that the game draws are among the Catalog's replacements.
		if r.Byte()&^hasOffset == flags {
			return "flags", false
		}
	case action.Glyphs:
		return "font glyphs", false
	}
	return "", false
}
