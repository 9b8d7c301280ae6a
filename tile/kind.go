package tile

import (
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
)

// Kind is a kind of thing that stands on the map.
type Kind uint8

// The Kinds. Saved Maps hold these numbers.
const (
	KindObject Kind = iota + 1
	KindRail
	KindRoad
	KindTram
	KindHouse
	KindIndustry
	KindIndustryTile
	KindStation
	KindRoadStop
	KindAirport
	KindAirportTile
)

var kindNames = []string{"none", "object", "rail", "road", "tram", "house", "industry", "industry-tile", "station", "road-stop", "airport", "airport-tile"}

func (k Kind) String() string { return game.NameOf(kindNames, k) }

// MarshalText returns the Kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a Kind's name, in any case.
func (k *Kind) UnmarshalText(text []byte) error {
	return game.ParseName(kindNames, "kind of tile", text, k)
}

// behaviour is all that the Map knows of a Kind. Only kind, table and draw are needed.
type behaviour struct {
	kind Kind
	// draw adds the subject's Pieces to its Look, on the map or in the menu.
	draw  func(s *subject)
	table *feature.Table
	// class is the [feature.TileClass] of its tiles. classOf, if set, takes its place.
	class     uint8
	classOf   func(t *site) uint8
	animation feature.Animation
	// description is the callback for its text in the build menu.
	description feature.TileCallback
	// foundation returns the one under the subject, whose ground is not flat. If nil, it is levelled.
	foundation func(s *subject, slope Slope) foundation
	// snowy reports whether a tile counts as under snow. If nil, it does when its top is above the snow line.
	snowy func(m *Map, t *site) bool
	// tileLoop runs every 256 ticks, for entries that are periodic.
	tileLoop func(m *Map, t *site)
	// remove takes away what [Map.Remove] is asked to. If nil, that is the tile's whole Building.
	remove func(m *Map, t *site)
	// ownerChanged follows [Building.SetOwner].
	ownerChanged func(b *Building)
	// tally follows the coming, with 1, and the going, with -1, of a Building.
	tally func(b *Building, change int)
	// stores says, for each Scope, whose registers permanent storage is.
	stores [2]storage
}
