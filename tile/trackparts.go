package tile

import (
	"math"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// TrackSite is where the host is to put one of a type's sprites.
type TrackSite struct {
	At      Point
	Setting TrackSetting
	// Built is the date of a depot, and Level the height of a bridge's deck.
	Built resolve.Date
	Level uint8
}

// TrackSetting is what a set can know of a [TrackSite] that the Map does not.
type TrackSetting uint8

// The TrackSettings.
const (
	OnPlainTrack TrackSetting = iota
	OnUpperHalf               // of a tile where a foundation raises one corner's rail
	OnCrossing
	OnBarredCrossing
	OnBridge
	InDepot
	InMenu
)

// RailSprites returns a run of a rail type's sprites. If its sets give none, builtIn is set and the
// run is the base set's, or empty. Those for crossings, tunnels and bridges then include their ground.
func (m *Map) RailSprites(track resolve.TrackID, part TrackPart, where TrackSite) (run spriteset.Subset, builtIn bool) {
	return m.trackSprites(m.catalog.railType(uint8(track)+1), part, where, feature.Question{})
}

// RoadSprites is [Map.RailSprites] for a road or a tramway.
func (m *Map) RoadSprites(track resolve.TrackID, part TrackPart, where TrackSite) (run spriteset.Subset, builtIn bool) {
	return m.trackSprites(m.catalog.roadType(uint8(track)+1), part, where, feature.Question{})
}

// Signal is a railway signal. The zero value is an electric block signal at red.
type Signal struct {
	Type             SignalType
	Semaphore, Green bool
	// Facing is 0 to 7, for south-west, north-east, south-east, north-west, east, west, south and north.
	Facing uint8
}

// SignalType is what a [Signal] does.
type SignalType uint8

// The SignalTypes.
const (
	BlockSignal SignalType = iota
	EntrySignal
	ExitSignal
	ComboSignal
	PathSignal
	OneWayPathSignal
)

// SignalSprite returns a Signal's sprite, from its rail type's sets or else, with builtIn set, from the base set.
func (m *Map) SignalSprite(track resolve.TrackID, signal Signal, where TrackSite) (sprite spriteset.SpriteID, builtIn bool) {
	const firstOriginal = 1275
	kind, facing := uint32(min(signal.Type, OneWayPathSignal)), uint32(signal.Facing%8)
	semaphore, green := feature.Bit(signal.Semaphore), feature.Bit(signal.Green)
	q := signal.question(where.Setting == InMenu)
	if run, builtIn := m.trackSprites(m.catalog.railType(uint8(track)+1), TrackSignals, where, q); !builtIn {
		return run.First + spriteset.SpriteID(facing), false
	}
	// There are 16 of each sort: the first four types with lights, and with arms, and then path signals likewise.
	sort := kind%4 + 4*semaphore + 8*(kind/4)
	if sort == 0 {
		return spriteset.SpriteID(firstOriginal + 2*facing + green), true
	}
	return game.Signals.Sprite(int(16*(sort-1) + 2*facing + green)), true
}

func (s Signal) question(inMenu bool) feature.Question {
	const menu = 0x10
	kind := uint32(min(s.Type, OneWayPathSignal))
	return feature.Question{Param1: menu * feature.Bit(inMenu), Param2: kind<<16 | feature.Bit(s.Semaphore)<<8 | feature.Bit(s.Green)}
}

func (m *Map) trackSprites(t *trackType, part TrackPart, where TrackSite, q feature.Question) (run spriteset.Subset, builtIn bool) {
	if t == nil || part >= trackParts {
		return run, true
	}
	if t.parts[part] != nil {
		if !m.contains(where.At) {
			where.Setting = InMenu
		}
		var under *site
		if where.Setting != InMenu {
			under = m.site(where.At)
		}
		s := &m.subject
		s.standIn(t, part, under, where)
		run = s.sprites(&t.parts[part].built.other, q, noSlot)
	}
	if run.Count == 0 {
		return t.builtIn(part), true
	}
	return run, false
}

// builtIn returns the base set's sprites for a part.
func (t *trackType) builtIn(part TrackPart) spriteset.Subset {
	run := func(first spriteset.SpriteID, count uint16) spriteset.Subset {
		return spriteset.Subset{First: first, Count: count}
	}
	family, rail := spriteset.SpriteID(t.Family), t.Kind == KindRail
	switch {
	case rail && part == TrackWires:
		return run(game.Catenary.Sprite(0), 28)
	case rail && part == TrackPylons:
		return run(game.Catenary.Sprite(28), 8)
	case rail && part == TrackFences:
		return run(1301, 8)
	case rail && part == TrackDepot:
		return run(1063+game.FamilySprites*spriteset.SpriteID(t.Fallback), 6)
	case rail && part == TrackCrossing:
		return run(1370+12*family, 12)
	case rail && part == TrackTunnel:
		return run(2365+8*family, 8)
	case rail && part == TrackBridge:
		return run(game.BridgeDecks.Sprite(6*int(t.Family)), 6)
	case rail:
	case part == TrackTunnel:
		return run(2389, 8)
	case part == TrackOneWay:
		return run(game.OneWayArrows.Sprite(0), 18)
	case part == TrackCatenaryFront || part == TrackCatenaryBack:
		return run(game.Tramways.Sprite(55), 25)
	case t.Kind == KindRoad && part == TrackDepot:
		return run(1408, 6)
	case t.Kind == KindRoad && part == TrackBridge:
		return run(game.BridgeDecks.Sprite(18), 6)
	case part == TrackDepot && t.usesOverlays():
		return run(game.Tramways.Sprite(113), 6)
	case part == TrackDepot:
		return run(game.Tramways.Sprite(49), 6)
	case part == TrackBridge:
		return run(game.Tramways.Sprite(107), 6)
	}
	return spriteset.Subset{}
}

// trackQuery is the subject of a question to a type of track. It stands in for
// the tile, which may be a station's or have nothing built on it.
type trackQuery struct {
	site
	TrackSite
	track *trackType
	under *site
}

// standIn makes a part of some track the subject. under is what is built there, or nil.
func (s *subject) standIn(t *trackType, part TrackPart, under *site, where TrackSite) {
	q := &s.track
	q.entry, q.at, q.TrackSite, q.track, q.under = t.parts[part], spotOf(where.At), where, t, under
	q.nearest = 0
	if under != nil {
		q.nearest = under.nearest
	}
	s.self = &q.site
}

// trackSprite returns the first sprite of a part of the subject's track, or 0.
func (s *subject) trackSprite(t *trackType, part TrackPart, in slot) uint32 {
	return s.trackSpriteOn(OnPlainTrack, t, part, in)
}

func (s *subject) trackSpriteOn(setting TrackSetting, t *trackType, part TrackPart, in slot) uint32 {
	if t.parts[part] == nil {
		return 0
	}
	self, kept := s.self, s.kept(in)
	if p := *kept; p != nil && p.IsConstant {
		return firstOf(s.m.catalog.subsets[p.Only.Number])
	}
	under := self
	if self.is(isInMenu) {
		under, setting = nil, InMenu
	}
	s.standIn(t, part, under, TrackSite{At: self.point(), Setting: setting})
	result := s.evaluator.Result(&t.parts[part].built.other, feature.Question{}, kept)
	s.self, self.nearest = self, s.track.nearest
	if self.building != nil && s.needs&feature.WithTown != 0 {
		s.needs |= feature.NearestTownZone.Changes // the track's town need not be the station's
	}
	return firstOf(s.m.catalog.subsets[result.Number])
}

func firstOf(run spriteset.Subset) uint32 { return uint32(run.First) * feature.Bit(run.Count > 0) }

func init() {
	of := func(read func(q *trackQuery, m *Map) uint32) reader {
		return func(s *subject, _ place, _ *feature.Input) uint32 { return read(&s.track, s.m) }
	}
	provide(map[*feature.Quantity]reader{
		feature.TrackTerrain:   of((*trackQuery).terrain),
		feature.TrackRandom:    of((*trackQuery).randomBits),
		feature.CrossingBarred: of(func(q *trackQuery, _ *Map) uint32 { return feature.Bit(q.Setting == OnBarredCrossing) }),
		feature.InDepot:        of(func(q *trackQuery, _ *Map) uint32 { return feature.Bit(q.Setting == InDepot) }),
		feature.DepotBuilt:     of(func(q *trackQuery, _ *Map) uint32 { return uint32(game.NearestDate(q.Built)) }),
		feature.TrackSeesTown: of(func(q *trackQuery, _ *Map) uint32 {
			return feature.Bit(q.Setting == InDepot || q.Setting == OnCrossing || q.Setting == OnBarredCrossing || q.Setting != InMenu && q.track.Kind != KindRail)
		}),
		feature.TrackOnTile: func(s *subject, _ place, in *feature.Input) uint32 {
			return s.track.numberOf([...]Kind{KindRoad, KindTram, KindRail}[in.Param], s.m.catalog)
		},
	})
}

func (q *trackQuery) terrain(m *Map) uint32 {
	var snowy bool
	switch under := q.under; {
	case q.Setting == InMenu:
		return 0
	case m.game.Climate != game.Arctic:
		return uint32(m.terrain(q.At, under))
	case q.Setting == OnBridge:
		snowy = q.Level > m.snowLine
	case q.Setting == OnUpperHalf && under != nil && under.kind == KindRail:
		_, snowy = m.snowOnRail(under)
	case under != nil || m.Ground(q.At).Host == Crossing:
		snowy = m.isSnowy(q.At, under)
	default:
		snowy = m.top(q.At) > int(m.snowLine)
	}
	return snowyTerrain * feature.Bit(snowy)
}

// randomBits counts the bits of a hash of the tile's number, which in the menu is the greatest.
func (q *trackQuery) randomBits(m *Map) uint32 {
	width := uint32(m.width)
	index := uint32(q.At.Y)*width + uint32(q.At.X)
	if q.Setting == InMenu {
		index = math.MaxUint32
	}
	return uint32(bits.OnesCount32(index+16*(index%width+index/width)) % 4)
}

// numberOf returns a [feature.TrackOnTile].
func (q *trackQuery) numberOf(kind Kind, c *Catalog) uint32 {
	const none, unlisted = 0xFF, 0xFE
	var t *trackType
	switch {
	case kind == q.track.Kind:
		t = q.track
	case q.under == nil:
	case kind == KindRoad:
		t = c.roadType(q.under.road)
	case kind == KindTram:
		t = c.roadType(q.under.tram)
	default:
		t = c.railType(q.under.rail)
	}
	if t == nil {
		return none
	}
	return min(uint32(q.trackNumber(t)), unlisted)
}
