package resolve

import (
	"io"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/game"
)

// Save writes all that [Catalog.RestoreFleet] needs to go on where the Fleet is
// now: its World, and each consist that has been added, with its Number and the
// whole state of its vehicles. The same state always gives the same bytes.
//
// The state of the random bits is saved too, unless it is the host's own: a
// host that has called [World.SetRandomSource] must do so again after restoring.
func (f *Fleet) Save(w io.Writer) error {
	own := f.catalog.stableNames()
	s := saver{types: nameList{all: own.types}, cargoes: nameList{all: own.cargoes}, tracks: nameList{all: own.tracks}}
	next := 0
	for c := range f.Consists() {
		for ; next < c.Number(); next++ {
			s.Put(uint16(0))
		}
		s.putConsist(c)
		next++
	}

	var body encoder
	body.putWorld(f.World)
	body.putNames(stableNames{s.types.used, s.cargoes.used, s.tracks.used})
	return saveFormat.Write(w, append(body.Encoder, s.Encoder...))
}

func (e *encoder) putWorld(w *World) {
	e.Put(savedWorld{int32(w.Date()), w.Tick(), w.Livery().saved()})
	e.PutRandom(w.random)
	e.PutCount(len(w.now.Supplied))
	for _, variable := range slices.Sorted(maps.Keys(w.now.Supplied)) {
		e.Put(savedVariable{Variable: uint16(variable), Value: w.now.Supplied[variable]})
	}
	schemes := w.schemes.saved()
	e.PutCount(len(schemes))
	e.Put(schemes)
}

func (l Livery) saved() savedLivery { return savedLivery{l.Company, uint8(l.First), uint8(l.Second)} }

func (l *schemeLiveries) saved() (list []savedScheme) {
	if l == nil {
		return nil
	}
	for company := range l {
		for scheme, own := range l[company] {
			if own.isSet {
				list = append(list, savedScheme{uint8(scheme), own.saved()})
			}
		}
	}
	return list
}

// saver encodes consists, and collects the names that they use.
type saver struct {
	encoder
	types, cargoes, tracks nameList
}

type nameList struct {
	all, used []listedName
	// places maps a place in all to one in used.
	places map[int]uint16
}

func (l *nameList) place(inAll int) uint16 {
	place, ok := l.places[inAll]
	if !ok {
		if l.places == nil {
			l.places = map[int]uint16{}
		}
		place = uint16(len(l.used))
		l.places[inAll], l.used = place, append(l.used, l.all[inAll])
	}
	return place
}

func (s *saver) putConsist(c *Consist) {
	s.Put(uint16(c.Len()))
	s.Put(savedConsist{c.Livery().saved(), c.Speed(), c.Motion(), c.Loading(), c.Reversed()})
	for _, v := range c.Vehicles() {
		s.putVehicle(v)
	}
}

func (s *saver) putVehicle(v *Vehicle) {
	part, at := v.Part(), v.Position()
	history := &part.History
	s.Put(&savedVehicle{
		Type:  s.types.place(int(part.Type)),
		Cargo: s.cargoes.place(int(part.Cargo)),
		Track: s.tracks.place(int(v.Type().Kind)*game.MaxTracks + int(history.Track)),

		Role: uint8(part.Role), Subtype: part.Subtype, Length: part.Length, UserData: part.UserData,
		Capacity: part.Capacity, Flipped: part.Flipped, Mirrored: part.Mirrored, Powered: history.Powered,

		Built: history.Built, Born: int32(history.Born), Serviced: int32(history.Serviced),
		MaxAge: history.MaxAge, Random: history.Random, Triggers: uint8(history.Triggers), TopSpeed: history.TopSpeed,

		X: at.X, Y: at.Y, Z: at.Z, Load: v.Load(), Direction: uint8(v.Direction()), Movement: uint8(v.Movement()),
		Hidden: v.Hidden(), Stopped: v.Stopped(), Unloading: v.Unloading(), Rolling: v.is(rollingField()), Crashed: v.Crashed(), InView: v.InView(),
	})
	supplied := v.suppliedValues()
	s.PutCount(len(supplied))
	for _, value := range supplied {
		s.Put(savedVariable{uint16(value.variable), value.param, value.value})
	}
}
