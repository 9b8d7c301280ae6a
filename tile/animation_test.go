package tile

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/eval"
)

func TestSpeedFollowsTheFrame(t *testing.T) {
	frame := cargoset.Term{Variable: 0x43, Mask: 0xFF}
	for name, c := range map[string]struct {
		speeds cargoset.CargoSet
		want   []uint16
	}{
		"chosen":             {cargoset.On(frame, cargoset.Answer(2), cargoset.Case{Set: cargoset.Answer(3)}), []uint16{0, 4, 8, 12}},
		"failed":             {cargoset.On(frame, nil, cargoset.Case{Set: cargoset.Answer(3)}), []uint16{0, 2, 4, 6}},
		"with a sound":       {cargoset.On(frame, cargoset.Answer(0x101), cargoset.Case{Set: cargoset.Answer(3)}), []uint16{0, 2, 4, 6}},
		"computed":           {&cargoset.Switch{Terms: []cargoset.Term{frame, cargoset.Constant(arith.Add, 2)}, Size: arith.Dword}, []uint16{0, 8, 16, 32}},
		"computed past 0xFF": {&cargoset.Switch{Terms: []cargoset.Term{frame, cargoset.Constant(arith.Multiply, 0xFF), cargoset.Constant(arith.Add, 3)}, Size: arith.Dword}, []uint16{0, 4, 6, 7}},
	} {
		object := Type{Spec: &Object{}, Graphics: c.speeds, Animation: Animation{LastFrame: 4, Speed: 1, Starts: true}}
		object.Callbacks = object.Spec.behaviour().animation.Speed.Mask
		m := mapOf(t, 4, object)
		m.subject.evaluator.Compiles = eval.AtOnce
		must[*Building](t)(m.BuildObject(0, Placement{}))
		var ticks []uint16
		for tick := range uint16(40) {
			before := m.Frame(Point{})
			m.Tick()
			if m.Frame(Point{}) != before {
				ticks = append(ticks, tick)
			}
		}
		if diff := cmp.Diff(c.want, ticks); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
