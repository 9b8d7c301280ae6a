package tile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
)

// Track is the [Spec] of a type of railway, road or tramway. A Catalog has one for each
// of its game's: those that a Builder lacks are added, with the base set's sprites.
type Track struct {
	// Kind is KindRail, KindRoad or KindTram; 0 means KindRail.
	Kind Kind
	// Label names one of the game's types of track, and [Builder.Build] fills in its ID.
	Label resolve.Label
	ID    resolve.TrackID
	// Parts give its own sprites. Without a [TrackUnderlay], plain track is the base set's.
	Parts map[TrackPart]TrackGraphics

	// Family is that of the base set's track, and Fallback that of its platforms and depots.
	Family, Fallback RailFamily
	// WholeJunctions draws level rail from [TrackComplete].
	WholeJunctions bool
	// PavedInDesert has a road show its pavement there.
	PavedInDesert bool
}

// RailFamily is one of the base set's three looks for a railway.
type RailFamily uint8

// The RailFamilies.
const (
	Conventional RailFamily = iota
	Monorail
	Maglev
)

// TrackGraphics gives the sprites of one [TrackPart].
type TrackGraphics struct {
	Graphics cargoset.CargoSet
	// Environment is that of the set which gives them, since several may share a type. It may be nil.
	Environment *resolve.Environment
}

// TrackPart names a run of a type's sprites. Their order within it is the format's.
type TrackPart uint8

// The TrackParts.
const (
	TrackIcons TrackPart = iota
	TrackOverlay
	TrackUnderlay
	TrackTunnel
	TrackBridge
	TrackDepot
	// These are for rail.
	TrackWires
	TrackPylons
	TrackCrossing
	TrackFences
	TrackPortal
	TrackSignals
	TrackComplete
	// These are for roads and tramways.
	TrackCatenaryFront
	TrackCatenaryBack
	TrackStop
	TrackOneWay

	trackParts
)

var trackPartNames = []string{
	"icons", "overlay", "underlay", "tunnel", "bridge", "depot", "wires", "pylons", "crossing", "fences", "portal", "signals", "complete",
	"catenary-front", "catenary-back", "stop", "one-way",
}

func (p TrackPart) String() string { return game.NameOf(trackPartNames, p) }

// trackType is a Track with what a Catalog has worked out for it.
type trackType struct {
	Track
	entry *entry
	// parts have an entry each, for their Environments.
	parts [trackParts]*entry
}

func (t *trackType) usesOverlays() bool { return t.parts[TrackUnderlay] != nil }

func (t *Track) behaviour() *behaviour {
	switch t.Kind {
	case KindRoad:
		return &roads
	case KindTram:
		return &tramways
	}
	return &railways
}

// vehicles returns those whose list of tracks the type is in.
func (t *Track) vehicles() resolve.Kind {
	if t.Kind == KindRoad || t.Kind == KindTram {
		return resolve.Road
	}
	return resolve.Train
}

func (t *Track) is(other resolve.TrackType) bool {
	return other.Label == t.Label && other.Tram == (t.Kind == KindTram)
}

func (t *Track) prepare(p *preparation, e *entry) error {
	id := slices.IndexFunc(p.game.Tracks(t.vehicles()), t.is)
	switch {
	case t.Kind != 0 && t.Kind != e.kind:
		return fmt.Errorf("a Track cannot be of the Kind %v", t.Kind)
	case id < 0 || t.Label == "":
		return fmt.Errorf("the game has no %v with the label %q", e.kind, t.Label)
	case max(t.Family, t.Fallback) > Maglev:
		return errors.New("the base set has no such RailFamily")
	}
	own := &trackType{Track: *t, entry: e}
	own.Kind, own.ID = e.kind, resolve.TrackID(id)
	for _, part := range slices.Sorted(maps.Keys(t.Parts)) {
		if part >= trackParts {
			return fmt.Errorf("there is no TrackPart %d", part)
		}
		given := t.Parts[part]
		drawn := &entry{behaviour: e.behaviour, Type: Type{Environment: given.Environment}, set: setOf(given.Environment)}
		drawn.built.init(given.Graphics, e.table, nil)
		own.parts[part], e.more = drawn, append(e.more, &drawn.built.other)
	}
	e.Spec, p.tracks[t.vehicles()][id+1] = &own.Track, own
	return nil
}

// defaultGame has the plainest types of track, and then those of some Types.
func defaultGame(types []Type) (*resolve.Catalog, error) {
	b := resolve.Builder{
		RailTypes: []resolve.TrackType{{Label: "RAIL"}},
		RoadTypes: []resolve.TrackType{{Label: "ROAD"}, {Label: "ELRL", Tram: true}},
	}
	lists := [...]*[]resolve.TrackType{resolve.Train: &b.RailTypes, resolve.Road: &b.RoadTypes}
	for _, t := range types {
		if track, ok := t.Spec.(*Track); ok && !slices.ContainsFunc(*lists[track.vehicles()], track.is) {
			list := lists[track.vehicles()]
			*list = append(*list, resolve.TrackType{Label: track.Label, Tram: track.Kind == KindTram})
		}
	}
	return b.Build()
}

// plainTracks returns a Type for each of the game's types of track that has none.
func plainTracks(game *resolve.Catalog, types []Type) (plain []Type) {
	has := map[typeName]bool{{kind: KindRail}: true, {kind: KindRoad}: true, {kind: KindTram}: true} // unused slots
	for _, t := range types {
		if track, ok := t.Spec.(*Track); ok {
			has[track.name()] = true
		}
	}
	add := func(track *Track) {
		if !has[track.name()] {
			has[track.name()], plain = true, append(plain, Type{Name: track.Label.String(), Spec: track})
		}
	}
	for _, rail := range game.Tracks(resolve.Train) {
		add(&Track{Label: rail.Label})
	}
	for _, road := range game.Tracks(resolve.Road) {
		add(&Track{Label: road.Label, Kind: KindRoad + Kind(feature.Bit(road.Tram))})
	}
	return plain
}

// name has the label in place of a GRFID, since sets share types of track by that.
func (t *Track) name() typeName { return typeName{kind: t.behaviour().kind, grfid: t.Label.Uint32()} }

// railType and roadType take what a siteState holds, and return nil if that is none.
func (c *Catalog) railType(laid uint8) *trackType { return c.tracks[resolve.Train][laid] }
func (c *Catalog) roadType(laid uint8) *trackType { return c.tracks[resolve.Road][laid] }

// trackNumber returns the number by which a Type's set knows a type of track, or -1 if its table lacks that.
func (e *entry) trackNumber(t *trackType) int {
	var table []resolve.Label
	switch env := e.Environment; {
	case env == nil:
	case t.Kind == KindRoad:
		table = env.RoadTable
	case t.Kind == KindTram:
		table = env.TramTable
	default:
		table = env.RailTable
	}
	if len(table) == 0 {
		return int(t.ID)
	}
	return slices.Index(table, t.Label)
}

// checkTrack returns a type of track that the host has named.
func (c *Catalog) checkTrack(vehicles resolve.Kind, id resolve.TrackID) (*trackType, error) {
	if t := c.tracks[vehicles][uint8(id)+1]; t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("the game has no type of track %d for a %v", id, vehicles)
}

// checkTrackSite refuses a tile unless it is free land, or already has track of the same class.
func (m *Map) checkTrackSite(e *entry, at Point) error {
	if t := m.site(at); t != nil && t.building == nil && t.class == e.class {
		return nil
	}
	if m.isOpenWater(at) {
		return cmp.Or(m.checkFree(e, at), misfit(e, at, needsLand))
	}
	return m.checkFree(e, at)
}

// isFreshlyLaid reports whether track lies on bare earth, which neither snow nor pavement has covered yet.
func (g Ground) isFreshlyLaid() bool { return g.Cover == Grass && g.Thin == 3 && g.Snow == 0 }

// trackGround returns the land under the subject. In the menu that is grass.
func (s *subject) trackGround() Ground {
	if s.self.is(isInMenu) {
		return Ground{}
	}
	return s.m.Ground(s.self.point())
}

// isDesert reports whether track on some Ground is drawn on sand.
func (m *Map) isDesert(g Ground) bool {
	return m.game.Climate == game.Tropic && g.Zone == DesertZone && !g.isFreshlyLaid()
}
