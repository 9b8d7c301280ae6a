package resolve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// mirror leaves every quantity of a vehicle that runs unknown, or gives its Twin, and notes the real values.
type mirror struct {
	t       *rapid.T
	reader  *feature.Reader
	subject feature.Subject
	values  map[any]uint32
}

func (m *mirror) Read(in feature.Input) symbolic.Expr {
	value, q := m.subject.Read(&in), in.Quantity
	switch {
	case value > q.Most:
		m.t.Fatalf("%v is %d, above its Most", in, value)
	case q.IsSteady():
		return symbolic.Constant(value)
	case q.Twin != nil:
		return m.reader.Twin(in)
	}
	m.values[in] = value
	return m.reader.Input(in, symbolic.Range{High: q.Most})
}

func (m *mirror) Register(uint32) symbolic.Expr { return symbolic.Constant(1) }

func (m *mirror) Refuse() { m.t.Fatal("a row was refused") }

func TestEveryRowHasTheSameValueOnUnknownsAsOnNumbers(t *testing.T) {
	var ones [cargoset.Registers]uint32
	copy(ones[:], slices.Repeat([]uint32{1}, len(ones)))
	arbitrary.Check(t, "40", func(t *rapid.T) {
		g := newGame(t, 0x40)
		for range 60 {
			g.change(t)
		}
		for scheme := range resolve.SchemeFreightTram + 1 {
			g.ClearSchemeLivery(scheme, 0) // the Twins of colours are for a game with none
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for _, v := range g.vehicles[:min(len(g.vehicles), 8)] {
			d := must(g.Catalog().Decisions(override.Key{Vehicle: v.TypeID(), Engine: override.NoEngine, Cargo: v.Cargo()}, false))
			reader := &feature.Reader{Table: d.Graph.Table, Version: uint8(g.Catalog().Settings().Version), Pool: symbolic.NewPool(1 << 30)}
			m := &mirror{t, reader, d.Of(v), map[any]uint32{}}
			reader.Unknowns = m
			for variable := range cargoset.VarRandomOf + 1 {
				in := cargoset.Input{Variable: variable, Scope: cargoset.Scope(random.IntN(2)), Registers: &ones}
				in.Param = []uint32{0, 1, 2, 0x45, 0xFF}[random.IntN(5)]
				want, available := g.Read(v, in)
				e, ok := reader.Read(symbolic.Read{Variable: variable, Scope: in.Scope, Param: symbolic.Constant(in.Param), Bits: ^uint32(0)}, m)
				got := e.BoundsWhen(func(n *symbolic.Node) (symbolic.Range, bool) {
					return symbolic.Range{Low: m.values[n.Label], High: m.values[n.Label]}, n.Kind == symbolic.Input
				})
				if ok != available || got != (symbolic.Range{Low: want, High: want}) {
					t.Fatalf("%v of vehicle %d: %v comes to %v (%v), want %d (%v)", in, v.Index(), e, got, ok, want, available)
				}
			}
		}
	})
}

func TestAnyFieldHasTheSameValueAloneAsInItsWholeVariable(t *testing.T) {
	arbitrary.Check(t, "20", func(t *rapid.T) {
		g := newGame(t, 0x40)
		for range 60 {
			g.change(t)
		}
		v := g.vehicles[rapid.IntRange(0, len(g.vehicles)-1).Draw(t, "vehicle")]
		for variable := range cargoset.VarStage + 1 {
			whole, _ := g.Read(v, cargoset.Input{Variable: variable, Param: 1})
			for bit := range 32 {
				alone, _ := g.Read(v, cargoset.Input{Variable: variable, Param: 1, Bits: 1 << bit})
				if (alone^whole)>>bit&1 != 0 {
					t.Fatalf("bit %d of variable %02X differs: %#x and %#x", bit, variable, alone, whole)
				}
			}
		}
	})
}
