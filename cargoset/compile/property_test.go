package compile

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
)

// The variables of the test world.
const (
	varGauge cargoset.Variable = 0x40 + iota
	varStored
	varCalled
	varFixed
	varMissing
)

const (
	gaugeSlot  = 0
	storedSlot = Gauges
	fixedValue = 7
)

// world answers both evaluators.
type world struct{ gauge, stored, called uint32 }

func (w *world) Read(in *cargoset.Input) (uint32, bool) {
	switch in.Variable {
	case varGauge:
		return w.gauge, true
	case varStored:
		return w.stored >> 4 & 0xFFFF, true
	case varFixed:
		return fixedValue, true
	case varMissing:
		return 0, false
	}
	value := w.called + in.Param + 3*in.Offset + uint32(in.Scope)
	if in.Variable == cargoset.VarNeighbour && cargoset.Variable(in.Param).TakesParam() {
		value ^= in.NeighbourParam
	}
	return value, true
}

func (*world) Bind(in cargoset.Input, _ Late, _ int) Binding {
	switch in.Variable {
	case varGauge:
		return Binding{Source: Stored, Slot: gaugeSlot, Mask: allBits}
	case varStored:
		return Binding{Source: Stored, Slot: storedSlot, Shift: 4, Mask: 0xFFFF, Needs: 1, Steady: true}
	case varFixed:
		return Binding{Source: Fixed, Value: fixedValue}
	case varMissing:
		return Binding{Source: Unavailable}
	}
	return Binding{Source: Called, Mask: allBits, Steady: in.Variable == 0x60}
}

// number names Sprites by the first sprite that arbitrary.Graph gave them.
func number(s *cargoset.Sprites) uint32 {
	for _, subset := range slices.Concat(s.Loading, s.Loaded) {
		return uint32(subset.First)
	}
	return 1
}

func (w *world) run(m *Machine, p *Program, want Want) []Layer {
	m.Watch()
	m.Inputs, m.Slots[gaugeSlot], m.Slots[storedSlot] = w, w.gauge, w.stored
	n := m.Run(p)
	if want == WantAnswer {
		n = 1
	}
	return m.Layers[:n]
}

func (w *world) walk(root cargoset.CargoSet, opts Options) []Layer {
	walker := cargoset.Walker{PassFailure: opts.PassFailure}
	result := walker.Walk(root, w)
	sprites, ok := result.End.(*cargoset.Sprites)
	switch {
	case opts.Want == WantAnswer:
		return []Layer{{Value: uint32(result.Answer)}}
	case !ok:
		return nil
	case opts.Want == WantSprites:
		return []Layer{{Number: number(sprites)}}
	case result.Register&cargoset.MoreLayers == 0:
		return []Layer{{number(sprites), result.Register}}
	}
	// Nothing here tells the layers apart.
	return slices.Repeat([]Layer{{number(sprites), result.Register}}, MaxLayers)
}

func TestProgramAgreesWithWalkWhereverItSaysThatItHolds(t *testing.T) {
	variables := []cargoset.Variable{varGauge, varStored, varGauge, varCalled, varFixed, cargoset.VarRegister, 0x60, varMissing}
	m, settler := new(Machine), new(Settler)
	arbitrary.Check(t, "1500", func(t *rapid.T) {
		root := arbitrary.Graph(t, variables)
		w := new(world)
		opts := Options{Binder: w, Number: number, Want: Want(rapid.IntRange(0, 2).Draw(t, "want")), PassFailure: rapid.Bool().Draw(t, "old")}
		program, err := Compile(root, opts)
		if errors.Is(err, ErrDynamic) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for range 6 {
			*w = world{arbitrary.Number.Draw(t, "gauge"), arbitrary.Number.Draw(t, "stored") << 4, arbitrary.Number.Draw(t, "called")}
			got := w.run(m, program, opts.Want)
			holds, needs := m.Holds[gaugeSlot], m.Needs
			if opts.Want != WantAnswer {
				w.checkSettled(t, settler.Settle(program, m), root, opts)
			}
			if needs == 0 {
				w.stored = ^w.stored
			}
			for _, w.gauge = range []uint32{w.gauge, holds.Low, holds.High, holds.Low/2 + holds.High/2 + holds.Low%2} {
				if want := w.walk(root, opts); !slices.Equal(want, got) {
					t.Fatalf("in %+v, holding for %v (-walk +program):\n%s\n%v", *w, holds, cmp.Diff(want, got), program)
				}
			}
		}
	})
}

// checkSettled holds a settled program to the walk, after a change to what is not steady.
func (w world) checkSettled(t *rapid.T, settled *Program, root cargoset.CargoSet, opts Options) {
	w.gauge = arbitrary.Number.Draw(t, "later gauge")
	if want, got := w.walk(root, opts), w.run(new(Machine), settled, opts.Want); !slices.Equal(want, got) {
		t.Fatalf("in %+v (-walk +settled):\n%s\n%v", w, cmp.Diff(want, got), settled)
	}
}

func TestBoundsHoldEveryResult(t *testing.T) {
	arbitrary.Check(t, "10000", func(t *rapid.T) {
		size := rapid.SampledFrom([]cargoset.Size{cargoset.Byte, cargoset.Word, cargoset.Dword}).Draw(t, "size")
		operand := func() (Range, uint32) {
			a, b := size.Cut(arbitrary.Number.Draw(t, "a")), size.Cut(arbitrary.Number.Draw(t, "b"))
			r := Range{min(a, b), max(a, b)}
			return r, rapid.Uint32Range(r.Low, r.High).Draw(t, "value")
		}
		form := Form{
			Kind: rapid.SampledFrom([]Kind{Operation, Operation, Operation, Field, Answered}).Draw(t, "kind"), Size: size,
			Op:    cargoset.Op(rapid.IntRange(0, int(cargoset.ShiftRightSigned)).Draw(t, "op")),
			Shift: rapid.Uint8Range(0, 31).Draw(t, "shift"), Value: arbitrary.Number.Draw(t, "mask"),
		}
		as, a := operand()
		bs, b := operand()
		if bounds, got := form.BoundsFor(as, bs), form.Apply(a, b); got < bounds.Low || got > bounds.High {
			t.Fatalf("%+v of %d in %v and %d in %v is %d, outside %v", form, a, as, b, bs, got, bounds)
		}
	})
}
