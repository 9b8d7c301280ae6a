package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

func couplingYard() (f *resolve.Fleet, unit, steam, wagon resolve.VehicleTypeID) {
	y := newYard(0)
	unit = y.add(resolve.VehicleType{Name: "unit", DualHeaded: true}, nil)
	wagon = y.add(resolve.VehicleType{Name: "wagon", Wagon: true}, nil)
	tender := cargoset.On(cargoset.Term{Variable: 0x10, Mask: 0xFF}, nil, is(1, cargoset.Answer(wagon)))
	steam = y.add(resolve.VehicleType{Name: "steam", Callbacks: resolve.AnswersArticulation}, onCallback(feature.Articulation, tender, nil))
	return y.fleet(), unit, steam, wagon
}

func TestSecondHeadsFollowTheirWagonsAndStayWithTheirEngines(t *testing.T) {
	f, unit, steam, wagon := couplingYard()
	c := train(f, unit, wagon, wagon, steam, wagon)
	equal(t, "coupled", "unit:engine wagon:wagon wagon:wagon unit:rear_head steam:engine wagon:articulated wagon:wagon", makeUp(c))

	rear := must(c.Split(c.Vehicle(2)))
	equal(t, "front portion", "unit:engine wagon:wagon unit:rear_head", makeUp(c))
	equal(t, "rear portion", "wagon:wagon steam:engine wagon:articulated wagon:wagon", makeUp(rear))
	equal(t, "its number in the fleet", 1, rear.Number())

	equal(t, "uncoupled by its tender", "steam:engine wagon:articulated", makeUp(must(rear.Uncouple(rear.Vehicle(2)))))
	check(c.Insert(1, rear))
	equal(t, "inserted", "unit:engine wagon:wagon wagon:wagon wagon:wagon unit:rear_head", makeUp(c))
	equal(t, "the emptied consist", [2]int{0, -1}, [2]int{rear.Len(), rear.Number()})
}

func TestCouplingKeepsPositions(t *testing.T) {
	f, _, steam, wagon := couplingYard()
	c, other := train(f, steam), train(f, wagon)
	v := other.Front()
	c.Move(100, 0)
	other.Move(5, 7)
	check(c.Append(other))
	c.Move(1, 1)
	equal(t, "position", resolve.Position{X: 6, Y: 8}, v.Position())
}

func TestImpossibleCouplingsChangeNothing(t *testing.T) {
	f, _, steam, wagon := couplingYard()
	elsewhere, _, _, _ := couplingYard()
	c := train(f, steam)
	_, whole := c.Split(c.Vehicle(1))
	_, stranger := c.Uncouple(train(f, wagon).Front())
	for i, err := range []error{c.Append(c), c.Append(train(elsewhere, wagon)), c.Insert(1, train(f, wagon)), c.Insert(3, train(f, wagon)), whole, stranger} {
		if !strings.Contains(fmt.Sprint(err), "cannot couple") {
			t.Errorf("%d: got %v, want: cannot couple", i, err)
		}
	}
	equal(t, "make-up", "steam:engine wagon:articulated", makeUp(c))
}

func TestRefitCoversAllPartsAndScalesCapacity(t *testing.T) {
	f, _, steam, wagon := couplingYard()
	c := train(f, steam, wagon)
	c.Vehicle(1).SetLoad(9)
	check(c.Vehicle(1).Refit(coal, 3))
	var got [][4]int
	for _, v := range c.Vehicles() {
		got = append(got, [4]int{int(v.Cargo()), int(v.Subtype()), int(v.Capacity()), int(v.Load())})
	}
	equal(t, "cargo, subtype, capacity and load", [][4]int{{1, 3, 10, 0}, {1, 3, 10, 0}, {0, 0, 40, 0}}, got)
	if err := c.Refit(7, 0); !strings.Contains(fmt.Sprint(err), "unknown cargo") {
		t.Errorf("got %v, want: unknown cargo", err)
	}
}

func TestRefitLeavesAPartWithNoRefitsAlone(t *testing.T) {
	y := newYard(0)
	flexible, fixed := y.add(resolve.VehicleType{}, nil), y.AddVehicleType(resolve.VehicleType{Wagon: true, Capacity: 4}, nil)
	c := train(y.fleet(), flexible, fixed)
	check(c.Refit(passengers, 2))
	equal(t, "subtypes", [2]uint8{2, 0}, [2]uint8{c.Vehicle(0).Subtype(), c.Vehicle(1).Subtype()})
	check(c.Vehicle(1).Refit(passengers, 0))
	if err := c.Vehicle(1).Refit(passengers, 2); !strings.Contains(fmt.Sprint(err), "cannot be refitted") {
		t.Errorf("got %v, want: cannot be refitted", err)
	}
}

func TestAssembleChecksItsParts(t *testing.T) {
	f, _, steam, _ := couplingYard()
	for want, parts := range map[string][]resolve.Part{
		"a consist needs at least one vehicle":                              nil,
		"part 0: unknown vehicle type 9: the catalog has 3":                 {{Type: 9}},
		"part 0: a consist of kind train cannot have role articulated here": {{Type: steam, Role: resolve.Articulated}},
		"part 1: a second head with no dual-headed engine before it":        {{Type: steam}, {Role: resolve.RearHead}},
		"part 1: length 9: the most is 8":                                   {{}, {Length: 9}},
		"past the limit of 4096 vehicles in a consist":                      make([]resolve.Part, 4097),
	} {
		if _, err := f.Assemble(parts...); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSetsFlipNewVehiclesFromVersion14(t *testing.T) {
	for version, want := range map[resolve.Version]bool{13: false, 14: true} {
		y := newYard(version)
		id := y.add(resolve.VehicleType{}, onCallback(feature.BuildChance, cargoset.Answer(100), nil))
		equal(t, "flipped", want, train(y.fleet(), id).Front().Flipped())
	}
}

func TestASeedGivesTheSameBitsEverywhere(t *testing.T) {
	f, _, _, wagon := couplingYard()
	f.Seed(42)
	equal(t, "bits", [2]uint16{43423, 40932}, [2]uint16{train(f, wagon).Front().Part().History.Random, train(f, wagon).Front().Part().History.Random})
}

// counter is a random source whose draws can be told apart.
type counter uint64

func (c *counter) Uint64() uint64 {
	*c++
	return uint64(*c)
}

func TestTriggersSpreadAsInTheGame(t *testing.T) {
	for name, test := range map[string]struct {
		version        resolve.Version
		listens, event cargoset.Trigger
		all            bool
		at             int
		want           []uint16
	}{
		"each vehicle draws its own for the depot": {listens: cargoset.TriggerDepot, event: cargoset.TriggerDepot, want: []uint16{0xF1, 0xF2, 0xFF, 0xF4}},
		"all take the front's when emptied":        {listens: cargoset.TriggerEmptied, event: cargoset.TriggerEmptied, want: []uint16{0xF1, 0xF1, 0xFF, 0xF1}},
		"new cargo is for one vehicle":             {listens: cargoset.TriggerNewCargo, event: cargoset.TriggerNewCargo, at: 1, want: []uint16{0xFF, 0xF1, 0xFF, 0xFF}},
		"and all hear of it":                       {listens: cargoset.TriggerAnyNewCargo, event: cargoset.TriggerNewCargo, at: 1, want: []uint16{0xF1, 0xF1, 0xFF, 0xF1}},
		"the periodic one does not spread":         {listens: cargoset.TriggerPeriodic, event: cargoset.TriggerPeriodic, want: []uint16{0xF1, 0xFF, 0xFF, 0xFF}},
		"one of two that are needed is not enough": {listens: 6, all: true, event: cargoset.TriggerDepot, want: []uint16{0xFF, 0xFF, 0xFF, 0xFF}},
		"before 15 a vehicle with no look blocks":  {version: 14, listens: cargoset.TriggerDepot, event: cargoset.TriggerDepot, want: []uint16{0xF1, 0xF2, 0xFF, 0xFF}},
	} {
		random := &cargoset.Random{Triggers: test.listens, NeedsAll: test.all}
		for range 16 {
			random.Choices = append(random.Choices, sprites(100))
		}
		y := newYard(test.version)
		listener, blank := y.add(resolve.VehicleType{}, random), y.add(resolve.VehicleType{}, nil)
		f := y.fleet()
		c := train(f, listener, listener, blank, listener)
		for _, v := range c.Vehicles() {
			v.SetRandom(0xFF)
		}
		f.SetRandomSource(new(counter))
		c.Vehicle(test.at).Trigger(test.event)
		var got []uint16
		for _, v := range c.Vehicles() {
			got = append(got, v.Part().History.Random)
		}
		equal(t, name, test.want, got)
	}
}
