package load

import (
	"cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

func init() {
	tileFeatures[feature.RailTypes] = &tileFeature{setGraphics: setTrackGraphics, finish: finishTracks}
	tileFeatures[feature.RoadTypes] = &tileFeature{setGraphics: setTrackGraphics}
	tileFeatures[feature.TramTypes] = &tileFeature{setGraphics: setTrackGraphics}
}

// trackLook is what shapes the tiles of a type of track.
type trackLook struct {
	name           textRef
	fallback       tile.RailFamily
	wholeJunctions bool
	parts          map[tile.TrackPart]trackGraphics
}

type trackGraphics struct {
	file *file
	set  cargoset.CargoSet
}

// railParts and roadParts are by the purposes of an Action 3's entries.
var (
	railParts = map[int]tile.TrackPart{
		0: tile.TrackIcons, 1: tile.TrackOverlay, 2: tile.TrackUnderlay, 3: tile.TrackTunnel, 4: tile.TrackWires, 5: tile.TrackPylons, 6: tile.TrackBridge,
		7: tile.TrackCrossing, 8: tile.TrackDepot, 9: tile.TrackFences, 10: tile.TrackPortal, 11: tile.TrackSignals, 12: tile.TrackComplete,
	}
	roadParts = map[int]tile.TrackPart{
		0: tile.TrackIcons, 1: tile.TrackOverlay, 2: tile.TrackUnderlay, 3: tile.TrackTunnel, 4: tile.TrackCatenaryFront, 5: tile.TrackCatenaryBack,
		6: tile.TrackBridge, 8: tile.TrackDepot, 10: tile.TrackStop, 11: tile.TrackOneWay,
	}
)

func setTrackGraphics(l *loader, feat feature.Number, local, purpose int, set cargoset.CargoSet) {
	ref, parts := l.localTrack(feat, local), roadParts
	if feat == feature.RailTypes {
		parts = railParts
	}
	id, defined := ref.ids[local]
	part, known := parts[purpose]
	if !defined || !known {
		return
	}
	t := &ref.types[id]
	if t.parts == nil {
		t.parts = map[tile.TrackPart]trackGraphics{}
	}
	t.parts[part] = trackGraphics{l.file, set}
}

func setTrackFlags(_ *loader, _ trackRef, t *track, v value) {
	const catenary, wholeJunctions = 1 << 0, 1 << 3
	t.Catenary, t.wholeJunctions = v.n&catenary != 0, v.n&wholeJunctions != 0
}

// setTrackCaption also names a rail type in the older formats.
func setTrackCaption(l *loader, ref trackRef, t *track, v value) {
	if ref.tracks == &l.rail && l.file.Format < 8 {
		t.name = l.textRef(v)
	}
}

func finishTracks(l *loader, b *tile.Builder) {
	const desertPavement = 1 << 1
	add := func(t *track, name string, spec *tile.Track) {
		spec.Label, spec.Parts = t.Label, map[tile.TrackPart]tile.TrackGraphics{}
		typ := tile.Type{Name: t.name.lineOr(cmp.Or(name, t.Label.String())), EnglishName: l.inEnglish(t.name), Spec: spec, Badges: t.Badges}
		for part, given := range t.parts {
			spec.Parts[part] = tile.TrackGraphics{Graphics: given.set, Environment: given.file.published}
			if env := given.file.published; env != nil && (typ.Environment == nil || env.File > typ.Environment.File) {
				typ.Environment = env
			}
		}
		if t.Label.Uint32() != 0 {
			b.Types = append(b.Types, typ)
		}
	}
	railNames := map[resolve.TrackID]string{plainRail: "Railway", electricRail: "Electrified railway", monorail: "Monorail", maglev: "Maglev"}
	families := map[resolve.TrackID]tile.RailFamily{monorail: tile.Monorail, maglev: tile.Maglev}
	for i := range l.rail.types {
		t, id := &l.rail.types[i], resolve.TrackID(i)
		add(t, railNames[id], &tile.Track{Kind: tile.KindRail, Family: families[id], Fallback: t.fallback, WholeJunctions: t.wholeJunctions})
	}
	roadNames := map[resolve.TrackID]string{plainRoad: "Road", plainTram: "Tramway"}
	for i := range l.road.types {
		t := &l.road.types[i]
		spec := &tile.Track{Kind: tile.KindRoad, PavedInDesert: l.features&desertPavement != 0}
		if t.Tram {
			spec.Kind = tile.KindTram
		}
		add(t, roadNames[resolve.TrackID(i)], spec)
	}
}
