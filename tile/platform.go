package tile

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// RailStation is the [Spec] of platforms, or of a waypoint for trains. The zero value is the game's own station.
//
// Each of its tiles is built with a tile number, which is even along X and odd along Y, and picks one of its
// Layouts. The Type's Graphics give the sprites that their Parts count from. To show how much cargo waits, they switch on
// [cargoset.VarLoading], which is 1 above the Threshold, and then on [cargoset.VarStage].
type RailStation struct {
	Waypoint bool
	// Layouts come in pairs. A nil one is the game's own with that number, of which there are eight. With none, those serve.
	Layouts []*cargoset.Layout
	// Plans give the tile numbers, for each platform from north to south. The last that
	// has the size serves, and otherwise the game's own arrangement.
	Plans [][][]uint8
	// Tiles has the flags for each tile number. Those that it lacks have pylons if they are below 4.
	Tiles []PlatformFlags
	// These have a bit for each count or length of platforms that is not allowed, from 1 to 8 or more.
	BarredCounts, BarredLengths uint8
	Flags                       StationFlags
	// Threshold is the most cargo that counts as a little.
	Threshold uint16
	WaitingCargo
	// Sprites, if set, has all that its Layouts count through, ascending, so that they can step over gaps in a file's numbers.
	Sprites []spriteset.SpriteID

	stopSpec
	foundations *eval.Graph
}

// StationFlags are the format's.
type StationFlags uint8

// The StationFlags.
const (
	// StationGroundApart has Graphics walked for the ground's sprites with variable 10 at 1.
	StationGroundApart StationFlags = 1 << 0
	// StationSpreadsCargo divides the cargo by the width plus the length of the Station's platforms.
	StationSpreadsCargo StationFlags = 1 << 1
	// StationFoundations has Graphics walked for foundations with variable 10 at 2. They come in
	// eight parts or, with StationWholeFoundations too, in one piece for each of ten slopes.
	StationFoundations      StationFlags = 1 << 3
	StationWholeFoundations StationFlags = 1 << 4
)

// PlatformFlags tell a host what it may put on a tile.
type PlatformFlags uint8

// The PlatformFlags.
const (
	// PlatformPylons and PlatformNoWires are for catenary.
	PlatformPylons PlatformFlags = 1 << iota
	PlatformNoWires
	// PlatformBlocked keeps trains out.
	PlatformBlocked
)

var railStations = behaviour{
	kind: KindStation, class: feature.StationClass, table: feature.StationTable, animation: feature.StationAnimation,
	draw: keepingStill(drawPlatform), tileLoop: loopStop, remove: removeFromStation, ownerChanged: repaintStation,
	stores: [...]storage{cargoset.Parent: inTown},
}

func (*RailStation) behaviour() *behaviour { return &railStations }

func (r *RailStation) prepare(p *preparation, e *entry) (err error) {
	if len(r.Layouts)%2 != 0 {
		return fmt.Errorf("it has %d Layouts, and they come in pairs", len(r.Layouts))
	}
	for _, plan := range r.Plans {
		if len(plan) == 0 || slices.ContainsFunc(plan, func(platform []uint8) bool { return len(platform) != len(plan[0]) }) {
			return errors.New("one of its Plans has no platforms, or some of unlike lengths")
		}
	}
	own := *r
	own.stopSpec, err = r.WaitingCargo.prepare(p, e, r.Waypoint)
	own.custom = own.custom || len(r.Layouts) > 0
	own.foundations = &eval.Graph{Root: e.built.other.Root, Table: e.table, Stacks: true}
	e.Spec = &own
	own.prepareLayouts(e)
	return err
}

func (e *entry) railStation() *RailStation { return e.Spec.(*RailStation) }

// Allows reports whether it can be built with so many platforms of a length.
func (r *RailStation) Allows(count, length int) bool {
	switch {
	case count < 1 || length < 1:
		return false
	case r.Waypoint:
		return length == 1
	}
	return r.BarredCounts>>min(count-1, 7)&1 == 0 && r.BarredLengths>>min(length-1, 7)&1 == 0
}

// The Views of platforms.
const (
	AlongX uint8 = iota
	AlongY
)

// Platforms says how to build a [RailStation]. Their View is AlongX or AlongY.
type Platforms struct {
	Placement
	// Count is how many lie side by side, each Length tiles long; 0 means 1.
	Count, Length int
	Track         resolve.TrackID
	// Join is the Station that they are added to. With none they make a new one, unless they are built over one.
	Join Station
}

// tile returns the one that is so far along a platform.
func (p *Platforms) tile(platform, along int) Point {
	if p.View == AlongY {
		return p.At.Add(platform, along)
	}
	return p.At.Add(along, platform)
}

// A platform's shape has its tile number and, above that, its section: a number that only the
// tiles that were built with it have in its Station, or 0 for the game's own. Its counter is 1 while it is reserved.

const platformRandomBits = 0xF

func (t *site) tileNumber() uint8 { return uint8(t.shape) }

func (t *site) axis() uint8 { return uint8(t.shape & 1) }

func (t *site) section() uint8 { return uint8(t.shape >> 8) }

// BuildStation builds platforms or a waypoint: on free land, over straight track that runs their way, or over others of the same Station.
func (m *Map) BuildStation(id TypeID, p Platforms) (Station, error) {
	e, err := m.catalog.entry(id, KindStation)
	if err != nil {
		return Station{}, err
	}
	p.Count, p.Length = cmp.Or(p.Count, 1), cmp.Or(p.Length, 1)
	b, to, err := m.checkPlatforms(e, &p)
	if err != nil {
		return Station{}, err
	}
	if _, err := m.catalog.checkTrack(resolve.Train, p.Track); err != nil {
		return Station{}, fmt.Errorf("cannot build %v: %w", e, err)
	}
	section, err := freeSection(e, to)
	if err != nil {
		return Station{}, err
	}
	m.extend(to, b)
	// Sets see the Station grow tile by tile, but at its full size.
	to.set(feature.StationFacilities, 0, 0, to.values.get(feature.StationFacilities, 0, 0)|hasPlatforms)
	to.setSize(to.Area())
	plan := e.railStation().plan(p.Count, p.Length)
	state := siteState{rail: uint8(p.Track) + 1}
	for platform := range p.Count {
		for along := range p.Length {
			number := plan(platform, along)&^1 | p.View
			if !b.isWaypoint() {
				state.random = uint8(m.randomBits() & platformRandomBits)
				number = m.chooseTileNumber(b, &p, platform, along, number)
			}
			state.shape = uint16(section)<<8 | uint16(number)
			t := m.place(e, to, p.tile(platform, along), state)
			if !b.isWaypoint() {
				m.signalStop(t, stationBuilt)
			}
		}
	}
	Station{to}.survey()
	return Station{to}, nil
}

// checkPlatforms returns a new Building for them, and the one that they are to be part of.
func (m *Map) checkPlatforms(e *entry, p *Platforms) (b, to *Building, err error) {
	spec := e.railStation()
	if err := checkView(e, "view", p.View, int(AlongY)+1); err != nil {
		return nil, nil, err
	}
	switch {
	case p.Count < 0 || p.Length < 0 || !p.Unchecked && !spec.Allows(p.Count, p.Length):
		return nil, nil, fmt.Errorf("cannot build %v with %d platforms of length %d: it does not come in that size", e, p.Count, p.Length)
	case !m.contains(p.At) || !m.contains(p.tile(p.Count-1, p.Length-1)):
		return nil, nil, misfit(e, p.At, "it would run off the map")
	}
	b, err = m.newBuilding(e, Area{p.At, p.tile(p.Count-1, p.Length-1)}, p.Placement)
	if err != nil {
		return nil, nil, err
	}
	to = p.Join.Building
	for at := range b.Area().Points() {
		switch t := m.site(at); {
		case t != nil && t.kind == KindStation && cmp.Or(to, t.building) == t.building:
			to = t.building
		case t != nil && t.railPieces() == RailX<<p.View:
		default:
			if err := m.checkFree(e, at); err != nil {
				return nil, nil, err
			}
		}
	}
	to = cmp.Or(to, b)
	if err := m.checkJoin(b, to); err != nil || p.Unchecked {
		return b, to, err
	}
	for at := range b.Area().Points() {
		if err := m.checkPlatformSlope(b, p, at); err != nil {
			return nil, nil, err
		}
	}
	if spec.Waypoint {
		return b, to, nil
	}
	return b, to, m.inMenu(e.id, p.View, p.Owner).checkOffered()
}

func (m *Map) checkPlatformSlope(b *Building, p *Platforms, at Point) error {
	e, level := b.entry, m.top(p.At)
	if b.isWaypoint() {
		level = m.top(at)
	}
	if err := cmp.Or(m.checkLevel(e, at, level), m.checkEntrances(e, at, tileEdges[p.View], tileEdges[p.View+2])); err != nil || b.isWaypoint() {
		return err
	}
	slope, _ := m.Slope(at)
	alongTrack, along, across := slope, at.X-p.At.X, at.Y-p.At.Y
	if p.View == AlongY {
		alongTrack, along, across = slope&^(RaisedWest|RaisedEast)|slope&RaisedWest<<2|slope&RaisedEast>>2, across, along
	}
	s := m.planPlatform(b, at)
	s.self.shape = hasAxis | uint16(p.View)
	answer := s.ask(feature.StationSlopeCheck, uint32(slope<<4|alongTrack), uint32(p.Count<<24|p.Length<<16|across<<8|along), noSlot)
	if answer == cargoset.Failed {
		return nil
	}
	return slopeRefusal(e, at, answer)
}

// hasAxis is in the shape of a platform that is not yet built, while its slope is checked.
const hasAxis = 1 << 8

// planPlatform makes the subject a tile that has no Station yet, and so belongs to the nearest town.
func (m *Map) planPlatform(b *Building, at Point) *subject {
	s := &m.subject
	s.planned.building = Building{entry: b.entry, town: m.nearestTown(at), buildingState: b.buildingState}
	return s.plan(b.entry, &s.planned.building, at)
}

// freeSection returns the number for new tiles. Only when a Station has run out do they share one with others of their Type.
func freeSection(e *entry, b *Building) (uint8, error) {
	if !e.railStation().custom {
		return 0, nil
	}
	var users [0x100]*entry
	for t := range b.sites {
		if t.kind == KindStation {
			users[t.section()] = t.entry
		}
	}
	for _, user := range [...]*entry{nil, e} {
		if i := slices.Index(users[1:0xFF], user); i >= 0 {
			return uint8(i + 1), nil
		}
	}
	return 0, fmt.Errorf("cannot build %v: the station has as many parts as it can, 254", e)
}

// plan returns what gives the tile numbers for a size.
func (r *RailStation) plan(count, length int) func(platform, along int) uint8 {
	for _, plan := range slices.Backward(r.Plans) {
		if len(plan) == count && len(plan[0]) == length {
			return func(platform, along int) uint8 { return plan[platform][along] }
		}
	}
	const bare, building, farRoof, nearRoof = 0, 2, 4, 6
	return func(platform, along int) uint8 {
		// Roofs span two platforms, so an odd one out stands alone, with the building in its middle.
		alone := platform == 0 && count%2 == 1
		switch {
		case length == 1 && platform == (count-1)/2, length > 1 && alone && along == (length-1)/2:
			return building
		case length == 1, alone, length > 4 && (along == 0 || along == length-1):
			return bare
		case (count-platform)%2 == 0:
			return farRoof
		}
		return nearRoof
	}
}

// chooseTileNumber lets a set replace the planned one.
func (m *Map) chooseTileNumber(b *Building, p *Platforms, platform, along int, planned uint8) uint8 {
	info := uint32(planned) << 24
	for i, n := range [...]int{along, p.Length - along - 1, platform, p.Count - platform - 1, p.Length, p.Count} {
		info |= uint32(min(n, 0xF)) << (4 * i)
	}
	if answer := m.planPlatform(b, p.tile(platform, along)).ask(feature.StationTileType, info, 0, noSlot); answer <= 0xFF {
		return uint8(answer)&^1 | p.View
	}
	return planned
}

// Platform describes one tile of a [RailStation].
type Platform struct {
	// Number is its tile number, which is odd if it runs along Y.
	Number   uint8
	Flags    PlatformFlags
	Track    resolve.TrackID
	Reserved bool
}

// Platform describes a tile, and reports whether it is one.
func (m *Map) Platform(at Point) (Platform, bool) {
	t := m.site(at)
	if t == nil || t.kind != KindStation {
		return Platform{}, false
	}
	return Platform{t.tileNumber(), t.platformFlags(), resolve.TrackID(t.rail - 1), t.counter != 0}, true
}

// SetReserved says whether a train has reserved a platform's tile, if there is one. Sets can see that.
func (m *Map) SetReserved(at Point, reserved bool) {
	if t := m.site(at); t != nil && t.kind == KindStation {
		state := t.siteState
		state.counter = uint8(feature.Bit(reserved))
		m.update(t, state)
	}
}

func (t *site) platformFlags() PlatformFlags {
	const firstRoof = 4
	switch tiles, n := t.railStation().Tiles, t.tileNumber(); {
	case int(n) < len(tiles):
		return tiles[n] & (PlatformPylons | PlatformNoWires | PlatformBlocked)
	case n < firstRoof:
		return PlatformPylons
	}
	return 0
}

// platformThrough returns the tiles that a train can reach from one without leaving its Station.
func (m *Map) platformThrough(t *site) Area {
	tracks := m.catalog.game.Tracks(resolve.Train)
	north, south := m.line(t, t.axis(), func(next *site) bool {
		rolls := next.rail == t.rail || tracks[next.rail-1].Compatible.Has(resolve.TrackID(t.rail-1))
		return rolls && next.axis() == t.axis() && next.platformFlags()&PlatformBlocked == 0 && !t.building.isWaypoint()
	})
	x, y := int(1-t.axis()), int(t.axis())
	return Area{t.point().Add(-north*x, -north*y), t.point().Add(south*x, south*y)}
}

// line counts the platform tiles of the same Station that follow one each way along an axis, for as long as they pass a test.
func (m *Map) line(t *site, axis uint8, test func(*site) bool) (north, south int) {
	count := func(step int) (n int) {
		for {
			next := m.site(t.point().Add((n+1)*step*int(1-axis), (n+1)*step*int(axis)))
			if next == nil || next.building != t.building || next.kind != KindStation || !test(next) {
				return n
			}
			n++
		}
	}
	return count(-1), count(1)
}

// ofLine is for the quantities that take a [feature.PlatformLine].
func ofLine(read func(north, south int) int) reader {
	return func(s *subject, _ place, in *feature.Input) uint32 {
		t, line := s.self, feature.PlatformLine(in.Param)
		return uint32(read(s.m.line(t, t.axis()^uint8(line&feature.AcrossPlatforms), func(next *site) bool {
			return (line&feature.WithinSection == 0 || next.section() == t.section()) && (line&feature.WithinAxis == 0 || next.axis() == t.axis())
		})))
	}
}

// shownAmount returns how much waits of the cargo that a platform shows.
func (r *RailStation) shownAmount(k *stock) uint32 {
	amount := k.waiting[bits.TrailingZeros64(uint64(r.shown&k.waits))]
	if amount == 0 && r.NoCargo == nil {
		amount = k.total
	}
	if r.Flags&StationSpreadsCargo != 0 {
		amount /= max(k.size, 1)
	}
	return min(amount, feature.ShownAmount.Most)
}

// A platform's programs find what they read most of its Station in these slots of a Machine.
const stationRandomSlot, shownCargoSlot, shownAmountSlot = 3, 4, 5

func loadPlatform(t *site, m *compile.Machine) {
	spec, k := t.railStation(), t.building.stocked()
	m.Slots[stationRandomSlot], m.Slots[shownCargoSlot], m.Slots[shownAmountSlot] = uint32(t.building.random), k.shownCargo(spec.shown), spec.shownAmount(k)
}

// railFor returns the pieces of track that trains can use on a tile.
func railFor(t *site) RailPieces {
	if t.kind == KindStation && t.platformFlags()&PlatformBlocked == 0 {
		return RailX << t.axis()
	}
	return t.railPieces()
}

func init() {
	provide(map[*feature.Quantity]reader{
		feature.IsPlatform:  ofSite(func(t *site) uint32 { return feature.Bit(t.kind == KindStation) }),
		feature.StationTile: ofSite((*site).tileNumber),
		feature.AlongY:      ofSite((*site).axis),
		feature.IsCustom:    ofSite(func(t *site) uint32 { return feature.Bit(t.stop() != nil && t.stop().custom) }),
		feature.HasAxis:     ofSite(func(t *site) uint32 { return feature.Bit(!t.is(isUnbuilt) || t.shape&hasAxis != 0) }),
		feature.Reserved:    ofSite(func(t *site) uint8 { return min(t.counter, 1) }),
		feature.HasRail: func(_ *subject, at place, in *feature.Input) uint32 {
			return feature.Bit(at.site != nil && uint32(railFor(at.site))&in.Param != 0)
		},
		feature.RailNumber: func(s *subject, _ place, _ *feature.Input) uint32 {
			return uint32(uint8(s.self.trackNumber(s.rail())))
		},

		feature.LineFromNorth:  ofLine(func(north, _ int) int { return min(north, 0xF) }),
		feature.LineFromSouth:  ofLine(func(_, south int) int { return min(south, 0xF) }),
		feature.LineLength:     ofLine(func(north, south int) int { return min(north+1+south, 0xF) }),
		feature.LineFromMiddle: ofLine(func(north, south int) int { return min(max(north-(north+1+south)/2, -8), 7) & 0xF }),

		feature.ShownAmount:    ofSite(func(t *site) uint32 { return t.railStation().shownAmount(t.building.stocked()) }),
		feature.CargoThreshold: ofSite(func(t *site) uint16 { return t.railStation().Threshold }),
	})
}
