package vehicles_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const (
	loco resolve.VehicleTypeID = iota
	twin
	wagon
	pair // an articulated wagon, whose second part is a wagon
	badged
)

func picture(n spriteset.SpriteID) *cargoset.Sprites {
	return cargoset.Stages(spriteset.Subset{First: 10_000 + 8*n, Count: 8})
}

func when(value uint32, then, otherwise cargoset.CargoSet, terms ...cargoset.Term) *cargoset.Switch {
	return &cargoset.Switch{Terms: terms, Cases: []cargoset.Case{{Low: value, High: value, Set: then}}, Default: otherwise}
}

func ofNeighbour(offset int32, read cargoset.Term) []cargoset.Term {
	return []cargoset.Term{
		cargoset.Constant(arith.Replace, read.Param), cargoset.Constant(arith.Store, feature.RegisterNeighbourParam),
		cargoset.Constant(arith.Replace, uint32(offset)), cargoset.Constant(arith.Store, feature.RegisterNeighbour),
		{Op: arith.Replace, Variable: feature.VarNeighbour, Param: uint32(read.Variable), Shift: read.Shift, Mask: read.Mask},
	}
}

// railway returns a Catalog in which every type has one graph for its sprites.
func railway(t interface{ Fatal(...any) }, sprites cargoset.CargoSet) *resolve.Catalog {
	b := resolve.Builder{
		Cargoes:   []resolve.Cargo{{Label: "PASS", Classes: 1}, {Label: "COAL", Classes: 16, Weight: 16}},
		RailTypes: []resolve.TrackType{{Label: "RAIL", Powered: 3, Compatible: 3}, {Label: "ELRL", Powered: 2, Compatible: 3, Catenary: true}},
	}
	callback := cargoset.Term{Variable: 0x0C, Mask: 0xFFFF}
	parts := when(1, cargoset.Answer(wagon), nil, cargoset.Term{Variable: 0x10, Mask: 0xFF})
	graph := when(0, sprites, when(uint32(feature.Articulation), parts, nil, callback), callback)
	env := &resolve.Environment{BadgeTable: []string{"other", "badge"}}
	for _, vt := range []resolve.VehicleType{
		{TopSpeed: 90}, {DualHeaded: true}, {Wagon: true}, {Wagon: true, Callbacks: resolve.AnswersArticulation},
		{Wagon: true, Badges: []string{"badge"}, UserData: 4},
	} {
		vt.Capacity, vt.Refits, vt.Tracks, vt.Environment = 30, 3, 1, env
		b.AddVehicleType(vt, graph)
	}
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// seek returns what comes of looking for a state in which a part shows a picture.
func seek(catalog *resolve.Catalog, id resolve.VehicleTypeID, part int, wanted *cargoset.Sprites) (outcome subject.Outcome) {
	stock := vehicles.NewStock(catalog)
	s := stock.NewSession().Subjects(stock.Unit(id))[part]
	x := subject.Explore(s, false, 20_000)
	isWanted := func(end subject.End) bool { return end.Subset == wanted.Loaded[0] }
	hunt := solve.NewHunt(func(end subject.End) bool {
		return outcome != subject.Shown && (isWanted(end) || end.Is == subject.Unknown)
	})
	x.Given(func() {
		x.Walk(s.Graphs(subject.Before)[0], hunt, func(any) {
			outcome = max(outcome, x.Witness(func(w subject.Witness) bool { return isWanted(w.See().Ends[0]) }))
		})
	}, x.InViews(solve.Of(uint32(resolve.OnMap))))
	if x.Spent() {
		return max(outcome, subject.Unsure)
	}
	return outcome
}

func anyState(t *rapid.T) (s state.State) {
	upTo := func(q *feature.Quantity, most uint32) state.Setting {
		return state.Setting{Quantity: q, Value: rapid.Uint32Range(0, most).Draw(t, q.Name)}
	}
	s.Settings = []state.Setting{
		{Quantity: feature.Year, Value: rapid.Uint32Range(1990, 2030).Draw(t, "year")}, upTo(feature.DayOfYear, 364), upTo(feature.Speed, 300),
		upTo(feature.Motion, 1<<20), upTo(feature.Tick, 999), upTo(feature.Loading, 1), upTo(feature.Reversed, 1), upTo(feature.Direction, 7),
	}
	for _, id := range rapid.SliceOfN(rapid.SampledFrom([]resolve.VehicleTypeID{loco, twin, wagon, pair, badged}), 1, 5).Draw(t, "types") {
		v := state.Vehicle{Type: id, Settings: []state.Setting{
			upTo(feature.CargoSlot, 1), upTo(feature.Subtype, 3), upTo(feature.Load, 30), upTo(feature.Built, 1990), upTo(feature.Age, 999),
			upTo(state.SinceService, 999), upTo(feature.Track, 1), upTo(feature.Hidden, 1), upTo(feature.Stopped, 1), upTo(feature.Movement, 0x80),
			upTo(feature.Turn, 7), upTo(state.MoveX, 9), upTo(state.MoveZ, 9),
		}}
		if id != twin && id != pair {
			v.Settings = append(v.Settings, upTo(state.Flipped, 1))
		}
		s.Vehicles = append(s.Vehicles, v)
	}
	return s
}

// The knobs must allow whatever any row of the table reads in a real train, so a new row is tried here unasked.
func TestNoRealValueIsRuledOut(t *testing.T) {
	var fields []feature.Field
	for number := range cargoset.Variable(0x100) {
		if row := feature.Vehicles[feature.Trains].Variable(number); row != nil {
			fields = append(fields, row.Fields...)
		}
	}
	var tried, shown int
	arbitrary.Check(t, "1500", func(t *rapid.T) {
		f := fields[rapid.Uint64().Draw(t, "field")*0x9E3779B97F4A7C15>>32%uint64(len(fields))]
		read := cargoset.Term{Variable: f.Variable.Number, Param: rapid.SampledFrom([]uint32{1, 2, 0xFF}).Draw(t, "param"), Shift: f.Shift, Mask: f.Bits >> f.Shift}
		test := when(0, picture(1), picture(0), read)
		test.Scope = cargoset.Scope(rapid.IntRange(0, 1).Draw(t, "scope"))
		if offset := rapid.SampledFrom([]int32{0, 1, -1, 2}).Draw(t, "offset"); offset != 0 && !feature.IsGlobal(read.Variable) {
			test.Terms = ofNeighbour(offset, read)
		}
		world, train, err := anyState(t).Build(railway(t, test))
		if err != nil {
			t.Fatal(err)
		}
		v, seen := train.Vehicle(rapid.IntRange(0, train.Len()-1).Draw(t, "index")), lastValue{of: test}
		world.NewPlainResolver(&seen).GetCustomVehicleSprite(nil, v, resolve.OnMap)
		part := 0
		for v.Parts()[part] != v {
			part++
		}
		wanted := picture(1)
		test = &cargoset.Switch{Scope: test.Scope, Terms: test.Terms, Cases: []cargoset.Case{{Low: seen.value, High: seen.value, Set: wanted}}, Default: picture(0)}
		outcome := seek(railway(t, test), v.Parts()[0].TypeID(), part, wanted)
		if outcome == subject.Impossible {
			t.Fatalf("variable %02X, %q, is %d in a real train", uint16(read.Variable), f.Name, seen.value)
		}
		tried++
		if outcome == subject.Shown {
			shown++
		}
	})
	if shown < tried*9/10 {
		t.Errorf("a state was found for only %d of %d values", shown, tried)
	}
}

// lastValue notes what one Switch comes to.
type lastValue struct {
	of    *cargoset.Switch
	value uint32
}

func (*lastValue) Enter(cargoset.CargoSet, int)      {}
func (*lastValue) Read(cargoset.Input, uint32, bool) {}
func (*lastValue) Chose(*cargoset.Random, int)       {}

func (l *lastValue) Term(set *cargoset.Switch, _ int, _, soFar uint32) {
	if set == l.of {
		l.value = soFar
	}
}

// badgeChain returns a procedure that counts the badged vehicles next to this one, a Switch for each.
func badgeChain(step int32) cargoset.Term {
	const deepest = 127
	var chain cargoset.CargoSet = cargoset.Answer(deepest)
	for n := int32(deepest); n > 0; n-- {
		chain = when(1, chain, cargoset.Answer(n-1), ofNeighbour(step*n, cargoset.Term{Variable: 0x7A, Param: 1, Mask: 1})...)
	}
	return cargoset.Term{Variable: cargoset.VarProcedure, Procedure: chain, Mask: math.MaxUint16}
}

func TestLongChainsOfNeighboursAreSolved(t *testing.T) {
	rare, never := picture(1), picture(2)
	tooFewAhead := when(3, never, rare, cargoset.Term{Variable: 0x40, Mask: 0xFF})
	catalog := railway(t, when(7, when(40, tooFewAhead, picture(0), badgeChain(-1), badgeChain(1)), picture(0), badgeChain(-1)))
	if got := seek(catalog, wagon, 0, rare); got != subject.Shown {
		t.Errorf("7 ahead and 33 behind: got %v", got)
	}
	if got := seek(catalog, wagon, 0, never); got != subject.Impossible {
		t.Errorf("7 of 3 ahead: got %v", got)
	}
}

func TestWhatIsParticularToATypeIsNotShared(t *testing.T) {
	byType := when(uint32(wagon), picture(1), picture(2), cargoset.Term{Variable: 0xC6, Mask: 0xFFFF})
	stock := vehicles.NewStock(railway(t, when(0, byType, picture(0), cargoset.Term{Variable: 0x5F, Shift: 8, Mask: 1})))
	session := stock.NewSession()
	for _, id := range []resolve.VehicleTypeID{wagon, badged} {
		s := session.Subjects(stock.Unit(id))[0]
		isWagons := func(end subject.End) bool { return end.Subset == picture(1).Loaded[0] }
		if got := subject.MayEnd(s, s.Graphs(subject.Before).Layers(), isWagons); got != (id == wagon) {
			t.Errorf("type %d: got %v", id, got)
		}
	}
}
