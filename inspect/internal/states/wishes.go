package states

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
)

// wishes are what a path asks of the rest of the train.
type wishes struct {
	// sides are ahead and behind.
	sides  [2]sideWishes
	engine solve.Set
	places []placeWishes
	// ordinary is set if the train must be one that a player can make, by the year latest.
	ordinary bool
	latest   uint32
}

type sideWishes struct {
	// run is nil if it does not matter.
	length, run solve.Set
	counts      []countWish
}

type countWish struct {
	localID uint32
	values  solve.Set
}

// placeWishes hold for the vehicle at a Place, if there is one. A nil Set allows anything.
type placeWishes struct {
	place Place
	of    [Fill - Type + 1]solve.Set
}

// The most wishes that a search can keep track of.
const (
	mostCounts = 16
	mostPlaces = 64
)

func (x *Explorer) wishes() *wishes {
	w := &wishes{engine: x.Values(x.term(Engine)), ordinary: x.ordinary}
	w.sides[0].length, w.sides[1].length = x.Values(x.term(Ahead)), x.Values(x.term(Behind))
	if x.ordinary {
		w.latest = x.Values(x.term(Year)).Hull().High
	}
	for _, knob := range x.touched() {
		switch k, values := knob.Label.(Knob), x.Values(knob); {
		case k.Kind == RunAhead || k.Kind == RunBehind:
			w.sides[k.Kind-RunAhead].run = values
		case k.Kind == CountAhead || k.Kind == CountBehind:
			side := &w.sides[k.Kind-CountAhead]
			side.counts = append(side.counts, countWish{k.Number, values})
		case k.Kind >= Type && x.shapesTrain(k):
			i := slices.IndexFunc(w.places, func(p placeWishes) bool { return p.place == k.Place })
			if i < 0 {
				i, w.places = len(w.places), append(w.places, placeWishes{place: k.Place})
			}
			w.places[i].of[k.Kind-Type] = values
		}
	}
	return w
}

func (w *wishes) tooMany() bool {
	return len(w.places) > mostPlaces || max(len(w.sides[0].counts), len(w.sides[1].counts)) > mostCounts
}

func (w *wishes) String() string {
	return fmt.Sprint(w.sides, w.engine, w.places, w.ordinary, w.latest)
}

func allows(values solve.Set, value uint32) bool { return values == nil || values.Has(value) }

// suits returns a bit for each of the places at which a part of a vehicle could stand.
func (w *wishes) suits(u *Unit, i int) (places uint64) {
	part, t := u.Parts[i], u.bought.Vehicle(i).Type()
	for n, p := range w.places {
		of := func(kind Kind) solve.Set { return p.of[kind-Type] }
		if !allows(of(Type), uint32(part.Type)) {
			continue
		}
		// To a set, a mirrored part looks like a flipped one.
		faces := allows(of(Flipped), bit(part.Mirrored)) || !part.Mirrored && u.flips()
		holds := t.Carries() || allows(of(Subtype), 0) && allows(of(Fill), 0)
		carries := allows(of(Cargo), uint32(part.Cargo)) || len(of(Cargo).Intersect(cargoSet(t.Cargoes()))) > 0
		offered := !w.ordinary || allows(of(Subtype), 0) || of(Subtype)[0].Low < u.mostSubtypes()
		if faces && holds && carries && offered {
			places |= 1 << n
		}
	}
	return places
}

// at returns the bit for a Place, or 0 if nothing is asked of it.
func (w *wishes) at(p Place) uint64 {
	if i := slices.IndexFunc(w.places, func(wish placeWishes) bool { return wish.place == p }); i >= 0 {
		return 1 << i
	}
	return 0
}

// candidate is a vehicle, with all that the wishes can tell about it.
type candidate struct {
	unit  *Unit
	parts []partTraits
	// pulls is set if it can be the nearest engine ahead, and leads if it can be the front.
	pulls, leads bool
}

type partTraits struct {
	suits uint64
	// counted has a bit for each of a side's counts that the part adds to, and runs whether it continues that side's run.
	counted [2]uint16
	runs    [2]bool
}

// candidates returns one vehicle of each sort that the wishes tell apart.
// Unless byLength is set, those that differ only in their number of parts are of one sort.
func (y *yard) candidates(w *wishes, runTypes [2]resolve.VehicleTypeID, byLength bool, banned []*Unit) (sorts []*candidate) {
	type sort struct {
		engine, dual, pulls, leads bool
		parts                      string
	}
	seen := map[sort]bool{}
	var traits []partTraits
	var key []byte
	for n, u := range append([]*Unit{y.unit}, y.stock.trains...) {
		if n > 0 && u == y.unit || slices.Contains(banned, u) || w.ordinary && u.year() > w.latest {
			continue
		}
		traits, key = traits[:0], key[:0]
		for i := range u.Parts {
			t := w.traitsOf(u, i, runTypes)
			if traits = append(traits, t); byLength || i == 0 || t != traits[i-1] {
				key = t.appendTo(key)
			}
		}
		s := sort{engine: u.isEngine(), dual: u.isDual(), parts: string(key)}
		if s.engine {
			s.pulls, s.leads = w.engine.Has(uint32(u.ID)), !w.ordinary || y.follows(u)
		}
		if !seen[s] {
			seen[s], sorts = true, append(sorts, &candidate{u, slices.Clone(traits), s.pulls, s.leads})
		}
	}
	return sorts
}

func (w *wishes) traitsOf(u *Unit, i int, runTypes [2]resolve.VehicleTypeID) partTraits {
	t := partTraits{suits: w.suits(u, i)}
	for s, side := range w.sides {
		t.runs[s] = side.run != nil && u.Parts[i].Type == runTypes[s]
		for n, count := range side.counts {
			t.counted[s] |= uint16(bit(uint32(u.bought.Vehicle(i).Type().LocalID) == count.localID)) << n
		}
	}
	return t
}

func (t partTraits) appendTo(key []byte) []byte {
	key = binary.LittleEndian.AppendUint64(key, t.suits)
	return binary.LittleEndian.AppendUint64(key, uint64(t.counted[0])|uint64(t.counted[1])<<16|uint64(bit(t.runs[0]))<<32|uint64(bit(t.runs[1]))<<33)
}
