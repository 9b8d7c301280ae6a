package tile

import (
	"errors"
	"io"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/savefile"
	"github.com/newgrf-go/newgrf/resolve"
)

// The body of a saved Map has these, in the terms of package savefile:
//
//	savedMap, and a text with the state of the random generator
//	a list of the Types in use: each a savedType and its name
//	lists of the rail types and of the road types: each a label, and whether it is a tram's
//	a list of the names of quantities
//	a list of savedLand
//	a list of savedValue for where there is no town, then a list of towns: each a savedPoint and such a list
//	a list of buildings: each a savedBuilding and a list of savedValue
//	a list of savedSite
//	a list of the savedPoint of each animated tile, in their order
var saveFormat = savefile.Format{Magic: "NGRFTILE", Version: 1, Bytes: limits.SavedMapBytes, Damaged: ErrDamagedSave, Newer: ErrNewerSave}

// Errors from [Catalog.RestoreMap] wrap one of these, unless they are the Reader's.
var (
	ErrDamagedSave = errors.New("the saved map is damaged")
	ErrNewerSave   = errors.New("the map was saved by a newer version of this library")
	ErrMissing     = errors.New("the saved map needs what is not loaded")
)

type savedMap struct {
	Width, Height uint16
	OwnTileLoop   bool
	Date          int32
	Tick          uint16
	SnowLine      uint8
}

type savedType struct {
	Kind    uint8
	GRFID   uint32
	LocalID uint16
}

type savedPoint struct{ X, Y uint16 }

// savedLand is 16 by 16 tiles, row by row. Those that are left out are flat grass.
type savedLand struct {
	North   savedPoint
	Heights [256]uint8
	Grounds [256]uint16
}

type savedValue struct {
	// Quantity is a place in the list of names.
	Quantity, Param uint16
	Label, Value    uint32
}

type savedBuilding struct {
	// Type is a place in the list of Types. Town counts from 1, and is 0 for none.
	Type, Town   uint32
	North, South savedPoint
	Built        int32
	Random       uint16

	Company, First, Second, View, Colour, Triggers uint8
}

type savedSite struct {
	At savedPoint
	// Building counts from 1, as do Rail, Road and Tram in their lists. 0 is for none.
	Type, Building uint32
	Shape          uint16

	Frame, Random, Triggers, Stage, Counter, Rail, Road, Tram uint8
	Moving                                                    bool
}

// Save writes all that [Catalog.RestoreMap] needs to go on where the Map is now. The same state always gives the same bytes.
//
// The state of the random bits is saved too, unless it is the host's own: a
// host that has called [Map.SetRandomSource] must do so again after restoring.
func (m *Map) Save(w io.Writer) error {
	var s saver
	s.putLand(m)
	s.putTowns(m)
	s.putBuildings(m)
	s.putSites(m)

	var body savefile.Encoder
	body.Put(savedMap{uint16(m.width), uint16(m.height), m.periodic == nil, int32(m.Date()), m.game.Tick, m.snowLine})
	body.PutRandom(m.random)
	body.PutCount(len(s.types.used))
	for _, e := range s.types.used {
		body.Put(savedType{uint8(e.kind), e.name.grfid, e.name.localID})
		body.PutText(e.Name)
	}
	for _, kind := range [...]resolve.Kind{resolve.Train, resolve.Road} {
		tracks := m.catalog.game.Tracks(kind)
		body.PutCount(len(tracks))
		for _, track := range tracks {
			body.PutText(string(track.Label))
			body.Put(track.Tram)
		}
	}
	body.PutCount(len(s.quantities.used))
	for _, q := range s.quantities.used {
		body.PutText(q.Name)
	}
	return saveFormat.Write(w, append(body, s.Encoder...))
}

// saver encodes what is on a Map, and collects the names that it uses.
type saver struct {
	savefile.Encoder
	types      numbered[*entry]
	quantities numbered[*feature.Quantity]
	// firstOfType is how many buildings are saved before those of each Type.
	firstOfType []uint32
}

// numbered gives things their places in the order that they are met.
type numbered[T comparable] struct {
	used   []T
	places map[T]uint32
}

func (n *numbered[T]) place(thing T) uint32 {
	place, ok := n.places[thing]
	if !ok {
		if n.places == nil {
			n.places = map[T]uint32{}
		}
		place = uint32(len(n.used))
		n.places[thing], n.used = place, append(n.used, thing)
	}
	return place
}

func (s spot) saved() savedPoint { return savedPoint{s.x, s.y} }

func (s *saver) putLand(m *Map) {
	var shaped []int
	for i, c := range m.chunks {
		if c.land != nil && *c.land != (land{}) {
			shaped = append(shaped, i)
		}
	}
	s.PutCount(len(shaped))
	for _, i := range shaped {
		land := m.chunks[i].land
		saved := savedLand{North: savedPoint{uint16(i % m.columns * chunkEdge), uint16(i / m.columns * chunkEdge)}, Heights: land.heights}
		for j, ground := range land.grounds {
			saved.Grounds[j] = uint16(ground)
		}
		s.Put(&saved)
	}
}

func (s *saver) putValues(all values) {
	count := 0
	for _, v := range all {
		count += int(feature.Bit(v.value != v.key.quantity().Default))
	}
	s.PutCount(count)
	for _, v := range all {
		if q := v.key.quantity(); v.value != q.Default {
			s.Put(savedValue{uint16(s.quantities.place(q)), v.key.param(), v.key.label(), v.value})
		}
	}
}

func (s *saver) putTowns(m *Map) {
	s.putValues(m.countryside.values)
	s.PutCount(len(m.towns))
	for _, t := range m.towns {
		s.Put(spotOf(t.centre).saved())
		s.putValues(t.values)
	}
}

func (s *saver) putBuildings(m *Map) {
	count := 0
	for _, list := range m.buildings {
		s.firstOfType = append(s.firstOfType, uint32(count))
		count += len(list)
	}
	s.PutCount(count)
	for b := range m.Buildings() {
		town := uint32(b.town.index + 1)
		if b.town == m.countryside {
			town = 0
		}
		s.Put(&savedBuilding{
			Type: s.types.place(b.entry), Town: town, North: b.north.saved(), South: b.south.saved(), Built: int32(b.built), Random: b.random,
			Company: b.owner.Company, First: uint8(b.owner.First), Second: uint8(b.owner.Second), View: b.view, Colour: b.colour, Triggers: b.triggers,
		})
		s.putValues(b.values)
	}
}

func (s *saver) putSites(m *Map) {
	count := 0
	for range m.allSites {
		count++
	}
	s.PutCount(count)
	for t := range m.allSites {
		var building uint32
		if b := t.building; b != nil {
			building = s.firstOfType[b.entry.id] + b.inType
		}
		s.Put(&savedSite{
			At: t.at.saved(), Type: s.types.place(t.entry), Building: building, Shape: t.shape, Frame: t.frame, Random: t.random,
			Triggers: t.triggers, Stage: t.stage, Counter: t.counter, Rail: t.rail, Road: t.road, Tram: t.tram, Moving: t.is(isMoving),
		})
	}
	s.PutCount(len(m.animated))
	for _, a := range m.animated {
		s.Put(a.site.at.saved())
	}
}
