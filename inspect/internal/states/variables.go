package states

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file gives each vehicle variable in terms of knobs. Where it can, it
// reads the values off a real vehicle. A mistake here cannot give a wrong
// state, since each is looked up before it is offered.

const (
	varGRFID        cargoset.Variable = 0x25
	varCargoDetails cargoset.Variable = 0x47
	varStatus       cargoset.Variable = 0xB2
	varCargo        cargoset.Variable = 0xB9
	varLocalID      cargoset.Variable = 0xC6
	varModifiers    cargoset.Variable = 0xFE

	prototypeBit = 10 // of varModifiers
)

// highBytes are the variables that are the upper byte of the one before.
var highBytes = []cargoset.Variable{0x93, 0x9B, 0x9D, 0xB3, 0xB5, 0xBB, 0xBD, 0xC1, 0xC3, 0xC7, 0xFF}

type variableKey struct {
	place       Place
	in          cargoset.Input
	leads, west bool
}

// variable returns a variable of the vehicle at a Place, supposing that there is one.
func (r *reader) variable(p Place, in cargoset.Input) *solve.Term {
	key := variableKey{p, in, r.now.leads, r.now.Rotor && r.now.View != resolve.OnMap}
	t := r.variables[key]
	if t != nil {
		return t
	}
	if slices.Contains(highBytes, in.Variable) {
		t = r.Field(r.variable(p, cargoset.Input{Variable: in.Variable - 1, Bits: in.Bits << 8}), 8, 0xFF)
	}
	for _, model := range []func(Place, cargoset.Input) *solve.Term{r.ofTrain, r.ofMakeUp, r.ofHistory, r.ofJourney} {
		if t == nil {
			t = model(p, in)
		}
	}
	if t == nil {
		k := Knob{Kind: Observed, Place: p, Input: in}
		if r.isSuppliable(in.Variable) {
			k.Kind = Supplied
		}
		t = r.bitsOf(k)
	}
	r.variables[key] = t
	return t
}

func (r *reader) isSuppliable(variable cargoset.Variable) bool {
	c, err := r.twin.Catalog.NewWorld().Assemble(r.unit.Parts[0])
	return err == nil && c.Front().SetVariable(variable, 0, 0) == nil
}

// readOff returns an input of one of the vehicle's own parts, after a change to it.
func (r *reader) readOff(p Place, in cargoset.Input, change func(*resolve.Vehicle)) uint32 {
	world, c := r.probe()
	v := c.Vehicle(r.first + p.Offset)
	change(v)
	value, _ := world.Read(v, in)
	return value & in.Bits
}

// fixed returns an input that no knob changes.
func (r *reader) fixed(p Place, in cargoset.Input) *solve.Term {
	return r.Constant(r.readOff(p, in, func(*resolve.Vehicle) {}))
}

// ofMakeUp covers what is settled by buying, refitting and turning a vehicle.
func (r *reader) ofMakeUp(p Place, in cargoset.Input) *solve.Term {
	switch in.Variable {
	case varGRFID, varLocalID, 0x7A, 0x80, 0xC2:
		if r.Owns(p) {
			return r.fixed(p, in)
		}
		return r.table(r.Term(Knob{Kind: Type, Place: p}), func(id uint32) uint32 {
			return r.readOffPart(resolve.Part{Type: r.twin.typeFor(resolve.VehicleTypeID(id))}, in)
		})
	case varCargoDetails, varCargo:
		return r.table(r.Term(Knob{Kind: Cargo, Place: p}), func(refit uint32) uint32 {
			part := resolve.Part{Type: r.self.Type, Cargo: r.cargoInTwin(resolve.CargoType(refit))}
			if r.Owns(p) {
				part.Cargo = r.cargoOf(r.partAt(p), refit)
			}
			return r.readOffPart(part, in)
		})
	case 0xF2:
		return r.subtype(p)
	case 0xC8:
		return r.image(p)
	case 0xBA:
		return r.capacity(p)
	case 0xBC:
		return r.share(r.fill(p), r.capacity(p))
	case cargoset.VarStage:
		return r.stage(p, min(in.Param, math.MaxUint16))
	}
	return nil
}

// readOffPart returns an input of a vehicle that is just this one part.
func (r *reader) readOffPart(part resolve.Part, in cargoset.Input) uint32 {
	if in.Variable == varLocalID { // by far the commonest, and asked of every type
		return uint32(r.twin.Catalog.VehicleType(part.Type).LocalID) & in.Bits
	}
	world, _ := r.probe()
	c, err := world.Assemble(part)
	if err != nil {
		return 0
	}
	value, _ := world.Read(c.Front(), in)
	return value & in.Bits
}

func (r *reader) cargoInTwin(cargo resolve.CargoType) resolve.CargoType {
	if label := r.Stock.Catalog.Cargo(cargo).Label; r.twin.Catalog.Cargo(cargo).Label != label {
		cargo, _ = r.twin.Catalog.FindCargo(label)
	}
	return cargo
}

// takes reports whether a refit of the whole vehicle changes one of its parts.
func (r *reader) takes(part resolve.Part, refit uint32) bool {
	t := r.twin.Catalog.VehicleType(part.Type)
	return part.Role < resolve.Shadow && t.Refits != 0 && t.Cargoes().Has(r.cargoInTwin(resolve.CargoType(refit)))
}

// cargoOf returns what a part carries once the whole vehicle has been refitted.
func (r *reader) cargoOf(part resolve.Part, refit uint32) resolve.CargoType {
	if r.takes(part, refit) {
		return r.cargoInTwin(resolve.CargoType(refit))
	}
	return part.Cargo
}

func (r *reader) subtype(p Place) *solve.Term {
	subtype := r.Term(Knob{Kind: Subtype, Place: p})
	if !r.Owns(p) {
		return subtype
	}
	return r.Op(cargoset.Multiply, r.table(r.term(Cargo), func(refit uint32) uint32 { return bit(r.takes(r.partAt(p), refit)) }), subtype)
}

func (r *reader) carries(p Place) bool {
	return !r.Owns(p) || r.twin.Catalog.VehicleType(r.partAt(p).Type).Carries()
}

func (r *reader) fill(p Place) *solve.Term {
	return r.Op(cargoset.Multiply, r.Constant(bit(r.carries(p))), r.Term(Knob{Kind: Fill, Place: p}))
}

func (r *reader) capacity(p Place) *solve.Term {
	return r.Op(cargoset.Multiply, r.Constant(bit(r.carries(p))), r.Term(Knob{Kind: Capacity, Place: p}))
}

// image is variable C8, by which sets tell that a vehicle is turned round.
func (r *reader) image(p Place) *solve.Term {
	in, flipped := cargoset.Input{Variable: 0xC8, Bits: 0xFF}, r.Term(Knob{Kind: Flipped, Place: p})
	image := func(part resolve.Part, flipped uint32) uint32 {
		return r.readOffPart(resolve.Part{Type: part.Type, Mirrored: part.Mirrored, Flipped: flipped != 0}, in)
	}
	if r.Owns(p) {
		return r.table(flipped, func(flipped uint32) uint32 { return image(r.partAt(p), flipped) })
	}
	byType := func(flipped uint32) *solve.Term {
		return r.table(r.Term(Knob{Kind: Type, Place: p}), func(id uint32) uint32 {
			return image(resolve.Part{Type: r.twin.typeFor(resolve.VehicleTypeID(id))}, flipped)
		})
	}
	upright := r.Op(cargoset.Xor, flipped, r.Constant(1))
	return r.Op(cargoset.Or, r.Op(cargoset.Multiply, upright, byType(0)), r.Op(cargoset.Multiply, flipped, byType(1)))
}

// ofHistory covers what a vehicle has come by since it was built.
func (r *reader) ofHistory(p Place, in cargoset.Input) *solve.Term {
	knob := func(kind Kind) *solve.Term { return r.Term(Knob{Kind: kind, Place: p}) }
	switch in.Variable {
	case 0x43:
		return r.livery(in)
	case 0x49:
		return knob(Built)
	case 0xC4:
		return r.yearsSince1920(knob(Built))
	case 0xC0:
		return knob(Age)
	case 0x4B:
		return knob(Serviced)
	case 0x92:
		return r.shortDate(knob(Serviced))
	case cargoset.VarRandom:
		return r.pack(in.Bits, append(r.bytes(8, 2, Knob{Kind: Random, Place: p}), r.observed(0, 5, p, in))...)
	case 0xFA:
		return r.pack(in.Bits, r.bytes(0, 2, Knob{Kind: Random, Place: p})...)
	}
	return nil
}

// ofJourney covers what changes as a vehicle runs.
func (r *reader) ofJourney(p Place, in cargoset.Input) *solve.Term {
	flag := func(at uint8, kind Kind) field { return r.dial(at, 1, Knob{Kind: kind, Place: p}) }
	switch in.Variable {
	case cargoset.VarLoading:
		return r.term(Loading)
	case 0xB4:
		return r.speed(p)
	case 0x46:
		if r.Owns(p) && r.readOff(p, cargoset.Input{Variable: 0x46, Bits: 1}, func(v *resolve.Vehicle) { v.Consist().SetMotion(1) }) == 0 {
			return r.Constant(0)
		}
		return r.pack(in.Bits, r.bytes(0, 4, Knob{Kind: Motion})...)
	case 0x9F:
		if r.now.Rotor && r.now.View != resolve.OnMap {
			return r.Constant(uint32(spriteset.West))
		}
		return r.Field(r.Op(cargoset.Add, r.term(Direction), r.Term(Knob{Kind: Turn, Place: p})), 0, spriteset.Directions-1)
	case 0x9A, 0x9C:
		if p == r.Self() {
			return r.pack(in.Bits, r.bytes(0, 2, Knob{Kind: X + Kind(bit(in.Variable == 0x9C))})...)
		}
	case 0xE2:
		return r.Term(Knob{Kind: Movement, Place: p})
	case 0x4A, 0x63, 0x65:
		return r.byTrack(p, in)
	case varStatus:
		steady := field{3, 1, func() *solve.Term { return r.Constant(1) }} // it is drawn in company colours
		return r.pack(in.Bits, flag(0, Hidden), flag(1, Stopped), steady, flag(7, Crashed))
	case varModifiers:
		return r.modifiers(p, in, flag(1, Unloading), flag(prototypeBit, Prototype))
	}
	return nil
}

func (r *reader) speed(p Place) *solve.Term {
	if p != r.front() {
		if p.From == FirstPart && p.Offset < 0 {
			return r.Op(cargoset.Multiply, r.isFront(p), r.term(Speed))
		}
		return r.Constant(0)
	}
	if r.Unit.Type.Kind != resolve.Aircraft {
		return r.term(Speed)
	}
	return r.Apply(solve.Function{Name: "airspeed", Rising: true, Apply: func(speed, _ uint32) uint32 {
		return r.readOff(p, cargoset.Input{Variable: 0xB4, Bits: math.MaxUint32}, func(v *resolve.Vehicle) { v.Consist().SetSpeed(uint16(speed)) })
	}}, r.term(Speed), nil)
}

// isFront returns 1 if the vehicle at a Place leads the consist.
func (r *reader) isFront(p Place) *solve.Term {
	if p.From != FirstPart || p.Offset >= 0 {
		return r.Constant(bit(p == r.front()))
	}
	return r.Field(r.Op(cargoset.CompareUnsigned, r.ahead(Ahead), r.Constant(uint32(-p.Offset))), 0, 1)
}

// byTrack returns an input that depends on the track alone.
func (r *reader) byTrack(p Place, in cargoset.Input) *solve.Term {
	if !r.Owns(p) {
		return r.bitsOf(Knob{Kind: Observed, Place: p, Input: in})
	}
	kind := r.Unit.Type.Kind
	return r.table(r.term(Track), func(id uint32) uint32 {
		track := resolve.TrackID(id)
		if tracks := r.Stock.Catalog.Tracks(kind); int(id) < len(tracks) {
			track, _ = r.twin.Catalog.FindTrack(kind, tracks[id].Label)
		}
		return r.readOff(p, in, func(v *resolve.Vehicle) { _ = v.SetTrack(track) }) // an empty slot is no track to be on
	})
}

func (r *reader) modifiers(p Place, in cargoset.Input, flags ...field) *solve.Term {
	const powerBits = 3 << 5
	power := r.observed(5, 2, p, in)
	// A wagon's power comes from the engine that overrides it.
	if r.Owns(p) && (r.Unit.isEngine() || !hasWagonOverride(r.twin.Catalog, r.partAt(p).Type)) {
		power.value = func() *solve.Term {
			return r.byTrack(p, cargoset.Input{Variable: in.Variable, Bits: in.Bits & powerBits})
		}
	}
	if in.Bits&powerBits != 0 {
		flags = append(flags, power)
	}
	reversed := field{8, 1, func() *solve.Term { return r.Op(cargoset.Multiply, r.isFront(p), r.term(Reversed)) }}
	return r.pack(in.Bits, append(flags, reversed)...)
}
