package tile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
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

// StationFlags are the format's property 13, which says how a set's Graphics are walked.
type StationFlags uint8

const (
	// stationGroundApart has Graphics walked for the ground's sprites with variable 10 at 1.
	stationGroundApart StationFlags = 1 << 0
	// stationSpreadsCargo divides the cargo by the width plus the length of the Station's platforms.
	stationSpreadsCargo StationFlags = 1 << 1
	// stationFoundations has Graphics walked for foundations with variable 10 at 2. They come in
	// eight parts or, with stationWholeFoundations too, in one piece for each of ten slopes.
	stationFoundations      StationFlags = 1 << 3
	stationWholeFoundations StationFlags = 1 << 4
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

// Allows reports whether the station can be built with so many platforms of a length.
func (r *RailStation) Allows(count, length int) bool {
	switch {
	case count < 1 || length < 1:
		return false
	case r.Waypoint:
		return length == 1
	}
	return r.BarredCounts>>min(count-1, 7)&1 == 0 && r.BarredLengths>>min(length-1, 7)&1 == 0
}

// A platform's shape has its tile number and, above that, its section: a number that only the
// tiles that were built with it have in its Station, or 0 for the game's own. Its counter is 1 while it is reserved.

const platformRandomBits = 0xF

func (t *site) tileNumber() uint8 { return uint8(t.shape) }

func (t *site) axis() uint8 { return uint8(t.shape & 1) }

func (t *site) section() uint8 { return uint8(t.shape >> 8) }

// Platform describes one tile of a [RailStation].
type Platform struct {
	// Number is its tile number, which is odd if it runs along Y.
	Number   uint8
	Flags    PlatformFlags
	Track    resolve.TrackID
	Reserved bool
}

// Platform describes a tile of a [RailStation], and reports whether there is one.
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
