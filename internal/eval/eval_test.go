package eval_test

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/spriteset"
)

// The variables that the tests read, and how a thing keeps each.
const (
	varMotion cargoset.Variable = 0x46 // a gauge
	varRandom cargoset.Variable = 0xFA // stored
	varBuilt  cargoset.Variable = 0x49 // asked for
	varPlace  cargoset.Variable = 0x40 // steady

	motionGauge, needsRandom = 1, 1
)

// thing is a Subject whose other quantities are 1.
type thing struct{ motion, random, built, ahead uint32 }

func (t *thing) Read(in *feature.Input) uint32 {
	switch in.Quantity {
	case feature.Motion:
		return t.motion
	case feature.Random:
		return t.random
	case feature.Built:
		return t.built + uint32(in.Place.Offset)&1
	case feature.Ahead:
		return t.ahead
	}
	return 1
}

func (t *thing) Load(m *compile.Machine) { m.Slots[0], m.Slots[1] = t.motion, t.random<<4|0xF }

func (*thing) Locate(in *feature.Input) compile.Location {
	at := compile.Location{Most: in.Quantity.Most}
	switch in.Quantity {
	case feature.Motion:
		at.Stored, at.Gauge = true, motionGauge
	case feature.Random:
		at.Stored, at.Slot, at.Shift, at.Needs = true, 1, 4, needsRandom
	}
	return at
}

// Number names Sprites by their first sprite.
func (*thing) Number(s *cargoset.Sprites) uint32 {
	for _, subset := range slices.Concat(s.Loading, s.Loaded) {
		return uint32(subset.First)
	}
	return 1
}

func (*thing) Numbering() uint32 { return 1 }

func newEvaluator(subject *thing, version uint8, policy eval.Policy) *eval.Evaluator {
	e := &eval.Evaluator{Compiles: policy}
	e.Init(&eval.Rules{Version: version}, subject)
	return e
}

func graphOf(root cargoset.CargoSet) *eval.Graph {
	return &eval.Graph{Root: root, Table: feature.Vehicles[feature.Trains], Stacks: true}
}

func TestAProgramAgreesWithTheWalkWhereverItSaysThatItHolds(t *testing.T) {
	variables := []cargoset.Variable{varMotion, varRandom, varMotion, varBuilt, varPlace, cargoset.VarRegister, 0x10, 0x60, 0x50}
	arbitrary.Check(t, "1500", func(t *rapid.T) {
		var now thing
		g, version := graphOf(arbitrary.Graph(t, variables)), rapid.Uint8Range(14, 15).Draw(t, "version")
		q := feature.Question{Callback: rapid.SampledFrom([]feature.Callback{0, feature.Recolour}).Draw(t, "callback")}
		fast, plain := newEvaluator(&now, version, eval.AtOnce), newEvaluator(&now, version, eval.Never)
		for range 6 {
			number := func(what string) uint32 { return arbitrary.Number.Draw(t, what) }
			now = thing{number("motion"), number("random") & 0xFFFF, number("built") % 3000, number("ahead") % 3}
			m := &fast.Machine
			m.Watch()
			got, program := fast.Ask(g, q)
			slack := compile.Slack{Down: now.motion, Up: math.MaxUint32 - now.motion}
			if m.Gauged>>motionGauge&1 != 0 {
				slack = m.Slacks[motionGauge]
			}
			if m.Needs&needsRandom == 0 {
				now.random ^= 0xFFFF
			}
			for _, now.motion = range []uint32{now.motion, now.motion - slack.Down, now.motion + slack.Up, now.motion + slack.Up/2} {
				want, _ := plain.Ask(g, q)
				if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
					t.Fatalf("in %+v, with %+v (-walk +program):\n%s\n%v", now, slack, diff, program)
				}
			}
		}
	})
}

func look(n spriteset.SpriteID) cargoset.CargoSet {
	return cargoset.Stages(spriteset.Subset{First: n, Count: 1})
}

func read(op arith.Op, variable cargoset.Variable) cargoset.Term {
	return cargoset.Term{Op: op, Variable: variable, Mask: 0xFFFF}
}

// ifZero goes to yes if the terms come to 0, and otherwise to no.
func ifZero(yes, no cargoset.CargoSet, terms ...cargoset.Term) *cargoset.Switch {
	return &cargoset.Switch{Terms: terms, Cases: []cargoset.Case{{Set: yes}}, Default: no}
}

func TestListings(t *testing.T) {
	one, two := look(1), look(2)
	random, built := read(arith.Add, varRandom), read(arith.Add, varBuilt)
	every := func(step uint32) *cargoset.Switch {
		at := func(n uint32) cargoset.Case { return cargoset.Case{Low: n * step, High: n * step, Set: one} }
		return cargoset.On(random, two, at(0), at(2), at(4))
	}
	more := []cargoset.Term{cargoset.Constant(arith.Add, cargoset.MoreLayers|5), cargoset.Constant(arith.Store, cargoset.RegisterResult)}
	first := ifZero(one, two, random)
	for name, test := range map[string]struct {
		root cargoset.CargoSet
		code string
	}{
		"the make-up folds away":  {ifZero(one, two, cargoset.Term{Variable: varPlace, Mask: 0xFF}), "0: end #1"},
		"a dead store is dropped": {ifZero(one, one, built, cargoset.Constant(arith.Store, 1)), "0: end #1"},
		"a procedure is inlined": {
			ifZero(one, two, cargoset.Term{Variable: cargoset.VarProcedure, Procedure: ifZero(cargoset.Answer(4), cargoset.Answer(0), built), Mask: 0xFF}), `
			0: s9 = built
			1: search s9&0xffff | <=0 -> 3 | else -> 2
			2: end #1
			3: end #2`,
		},
		"many close cases make a table": {every(1), `
			0: table s1>>4&0xffff | <=0 -> 2 | <=1 -> 1 | <=2 -> 2 | <=3 -> 1 | <=4 -> 2 | else -> 1
			1: end #2
			2: end #1`,
		},
		"many far ones make a tree": {every(1000), `
			0: search s1>>4&0xffff | <=0 -> 4 | <=2000 -> 1 | <=3999 -> 3 | else -> 2
			1: search s1>>4&0xffff | <=1999 -> 3 | else -> 4
			2: search s1>>4&0xffff | <=4000 -> 4 | else -> 3
			3: end #2
			4: end #1`,
		},
		"a layer does not test again what the one below has": {
			ifZero(ifZero(first, first, more...), ifZero(look(3), look(4), random), cargoset.Term{Variable: 0x10, Shift: 8, Mask: 0xFF}), `
			0: search s1>>4&0xffff | <=0 -> 2 | else -> 1
			1: end #2 with 5, more at 3
			2: end #1 with 5, more at 4
			3: end #4
			4: end #3`,
		},
	} {
		_, p := newEvaluator(new(thing), 15, eval.AtOnce).Ask(graphOf(test.root), feature.Question{})
		lines := func(s string) []string {
			return strings.Split(strings.ReplaceAll(strings.TrimSpace(s), "\t", ""), "\n")
		}
		if diff := cmp.Diff(lines(test.code), lines(p.String())); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestMakeUpsShareAProgramWhereTheyCan(t *testing.T) {
	var now thing
	e := newEvaluator(&now, 15, eval.AtOnce)
	g := graphOf(ifZero(look(1), look(2), cargoset.Term{Variable: varPlace, Mask: 0xFF}))
	programs := map[*compile.Program][]uint32{}
	for _, now.ahead = range []uint32{0, 1, 2, 0, 1} {
		_, p := e.Ask(g, feature.Question{})
		programs[p] = append(programs[p], now.ahead)
	}
	if len(programs) != 2 {
		t.Errorf("got programs for %v, want one for the front and one for the rest", programs)
	}
}

// wide nests so many Switches on one variable, each of which has cases of its own.
func wide(switches uint32) (root cargoset.CargoSet) {
	for i := range switches {
		s := &cargoset.Switch{Terms: []cargoset.Term{{Variable: varMotion, Mask: math.MaxUint32}}, Default: root}
		for j := range uint32(30) {
			s.Cases = append(s.Cases, cargoset.Case{Low: 60*i + 2*j, High: 60*i + 2*j, Set: look(spriteset.SpriteID(1 + j%2))})
		}
		root = s
	}
	return root
}

func TestWhatIsTooLargeToCompileIsWalkedInBoundedMemory(t *testing.T) {
	// The smaller passes the limit on the way back up, and the larger on the way down.
	for _, switches := range []uint32{1000, 4000} {
		e, g := newEvaluator(&thing{motion: 62}, 15, eval.AtOnce), graphOf(wide(switches))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range 10 {
			got, program := e.Ask(g, feature.Question{})
			if diff := cmp.Diff([]compile.Result{{Number: 2}}, got); diff != "" || program != nil {
				t.Fatalf("%d Switches, with program %v (-want +got):\n%s", switches, program, diff)
			}
		}
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 100<<20 {
			t.Errorf("%d Switches took %d MiB", switches, used>>20)
		}
	}
}

func TestCompilingWaitsUntilWalksHavePaidForIt(t *testing.T) {
	e, root := newEvaluator(new(thing), 15, eval.WhenItPays), wide(3)
	var graphs []*eval.Graph
	for range 200 {
		graphs = append(graphs, graphOf(root))
	}
	compiled := func() (n int) {
		for _, g := range graphs {
			if _, p := e.Ask(g, feature.Question{}); p != nil {
				n++
			}
		}
		return n
	}
	if n := compiled(); n == 0 || n > len(graphs)/10 {
		t.Errorf("%d were compiled at their first lookup, want a few", n)
	}
	for range 4000 {
		compiled()
	}
	if n := compiled(); n != len(graphs) {
		t.Errorf("only %d were compiled in the end", n)
	}
}
