package resolve_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// computes answers with the value of some Terms.
func computes(scope cargoset.Scope, terms ...cargoset.Term) cargoset.CargoSet {
	return &cargoset.Switch{Scope: scope, Terms: terms, Default: cargoset.Computed{}}
}

func refusalIn(err error) (refusal *resolve.Refusal) {
	errors.As(err, &refusal)
	return refusal
}

func TestAnswersThatAllowCouplingAndStarting(t *testing.T) {
	for _, test := range []struct {
		version        resolve.Version
		format         uint8
		answer         uint32
		couples, start bool
	}{
		{resolve.Version15, 8, 0, false, false},
		{resolve.Version15, 8, 0xFF, false, false},
		{resolve.Version15, 8, 0x400, true, true},
		{resolve.Version15, 8, 0x401, true, false},
		{resolve.Version15, 8, 0x402, false, false},
		{resolve.Version15, 8, 0xFFFF, false, false},
		{resolve.Version13, 8, 0xFFFF, true, true},
		{resolve.Version15, 7, 0xFD, false, false},
		{resolve.Version15, 7, 0xFE, true, false},
		{resolve.Version15, 7, 0xFF, true, true},
		{resolve.Version15, 7, 0x1FF, true, true},
		{resolve.Version15, 7, 0x402, true, true},
	} {
		y := newYard(test.version)
		answer := computes(cargoset.Self, cargoset.Constant(arith.Add, test.answer))
		graph := onCallback(feature.CanAttach, answer, onCallback(feature.CanStart, answer, nil))
		engine := y.add(resolve.VehicleType{Environment: &resolve.Environment{Format: test.format}}, graph)
		wagon := y.add(resolve.VehicleType{Wagon: true}, nil)
		f := y.fleet()
		c := train(f, engine)
		equal(t, fmt.Sprintf("%+v", test), [2]bool{test.couples, test.start}, [2]bool{c.CanAppend(train(f, wagon)) == nil, c.CanStart() == nil})
	}
}

func TestCouplingShowsTheJoinerAloneAndTheTrainSoFar(t *testing.T) {
	const position, localID, parameter = 0x40, 0xC6, 0x7F
	for name, test := range map[string]struct {
		scope cargoset.Scope
		term  cargoset.Term
		want  cargoset.Answer
	}{
		"the joiner's type":     {cargoset.Self, cargoset.Term{Variable: localID, Mask: 0xFF}, 2},
		"the joiner's place":    {cargoset.Self, cargoset.Term{Variable: position, Mask: 0x3FF}, 0},
		"the head's type":       {cargoset.Parent, cargoset.Term{Variable: localID, Mask: 0xFF}, 0},
		"the train behind it":   {cargoset.Parent, resolve.PlaceFromEnd, 2},
		"the head's parameters": {cargoset.Self, cargoset.Term{Variable: parameter, Mask: 0xFF}, 7},
	} {
		y := newYard(0)
		forVans := cargoset.On(cargoset.Term{Variable: localID, Mask: 0xFF}, nil, is(2, computes(test.scope, test.term)))
		engine := y.add(resolve.VehicleType{Environment: &resolve.Environment{Params: []uint32{7}}}, onCallback(feature.CanAttach, forVans, nil))
		wagon := y.add(resolve.VehicleType{Wagon: true}, nil)
		van := y.add(resolve.VehicleType{Wagon: true, Environment: &resolve.Environment{Params: []uint32{9}}}, nil)
		f := y.fleet()
		c, other := train(f, engine, wagon, wagon), train(f, wagon, van, wagon)

		err := c.CanInsert(2, other)
		refusal := refusalIn(err)
		if !strings.Contains(fmt.Sprint(err), "cannot couple") || refusal == nil || refusal.Vehicle != other.Vehicle(1) {
			t.Fatalf("%s: got %v", name, err)
		}
		equal(t, name, test.want, refusal.Answer)
		for _, consist := range []*resolve.Consist{c, other} {
			for i, v := range consist.Vehicles() {
				if v.Consist() != consist || v.Index() != i {
					t.Errorf("%s: asking moved vehicle %d", name, i)
				}
			}
		}
	}
}

func TestCouplingPicksTheHeadsGraphByTheJoinersCargo(t *testing.T) {
	y := newYard(0)
	engine := y.add(resolve.VehicleType{}, nil)
	y.Overrides = append(y.Overrides, override.CargoOverride{Vehicle: engine, Cargo: coal, HasCargo: true, Set: cargoset.Answer(5)})
	coach, hopper := y.add(resolve.VehicleType{Wagon: true}, nil), y.add(resolve.VehicleType{Wagon: true, Cargo: coal}, nil)
	f := y.fleet()
	equal(t, "coach", nil, train(f, engine).CanAppend(train(f, coach)))
	equal(t, "no engine", nil, train(f, coach).CanAppend(train(f, hopper)))
	equal(t, "hopper", `cannot couple: the engine's set refuses vehicle type 2 ("") (answer 0x5)`, fmt.Sprint(train(f, engine).CanAppend(train(f, hopper))))
}

func TestCouplingNeedsATrackInCommon(t *testing.T) {
	y := newYard(0)
	y.RailTypes = []resolve.TrackType{{Label: "RAIL", Powered: 0b011, Compatible: 0b011}, {Label: "ELRL", Powered: 0b010, Compatible: 0b011}, {Label: "MONO"}}
	electric := y.add(resolve.VehicleType{Tracks: 0b010}, nil)
	wagon, monorail := y.add(resolve.VehicleType{Wagon: true}, nil), y.add(resolve.VehicleType{Wagon: true, Tracks: 0b100}, nil)
	f := y.fleet()
	equal(t, "rail", nil, train(f, electric).CanAppend(train(f, wagon)))
	if err := train(f, electric).CanAppend(train(f, monorail)); refusalIn(err) == nil || refusalIn(err).Callback != 0 {
		t.Errorf("monorail: got %v", err)
	}
}

func TestSubtypesOnOffer(t *testing.T) {
	texts := func(answers ...cargoset.Answer) cargoset.CargoSet {
		s := &cargoset.Switch{Terms: []cargoset.Term{resolve.TermFor("cargo_subtype")}, Default: cargoset.Answer(0x400)}
		for subtype, answer := range answers {
			s.Cases = append(s.Cases, is(uint32(subtype), answer))
		}
		return onCallback(feature.SubtypeText, s, nil)
	}
	y := newYard(0)
	lists := resolve.VehicleType{Callbacks: resolve.AnswersSubtypeText}
	long, short := y.add(lists, texts(1, 2, 1, 3, 4, 0x400, 5)), y.add(lists, texts(1, 9, 1, 3))
	unasked := y.add(resolve.VehicleType{}, texts(1, 2))
	f := y.fleet()
	for name, test := range map[string]struct {
		parts []resolve.VehicleTypeID
		cargo resolve.CargoType
		want  []uint8
	}{
		"each text once, up to a gap": {[]resolve.VehicleTypeID{long}, coal, []uint8{0, 1, 3, 4}},
		"no refit":                    {[]resolve.VehicleTypeID{long}, passengers, nil},
		"those that parts agree on":   {[]resolve.VehicleTypeID{long, unasked, short}, coal, []uint8{0, 3}},
		"the first part lists none":   {[]resolve.VehicleTypeID{unasked, long}, coal, nil},
	} {
		parts := []resolve.Part{{Type: test.parts[0], Subtype: 1}}
		for _, id := range test.parts[1:] {
			parts = append(parts, resolve.Part{Type: id, Role: resolve.Articulated})
		}
		v := must(f.Assemble(parts...)).Front()
		before := v.Part()
		equal(t, name, test.want, v.Subtypes(test.cargo))
		equal(t, name+": the vehicle", before, v.Part())
	}
}
