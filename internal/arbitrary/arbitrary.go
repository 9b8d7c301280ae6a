// Package arbitrary draws random CargoSet graphs for property tests.
package arbitrary

import (
	"flag"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Check runs a property on the same cases every time, unless -rapid.seed picks
// others. It runs so many of them, unless -rapid.checks says otherwise.
func Check(t *testing.T, cases string, property func(*rapid.T)) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": cases, "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
			defer f.Value.Set(f.DefValue) //nolint:errcheck // its default is a value that it takes
		}
	}
	rapid.Check(t, property)
}

// Number draws a value, mostly small or at the edge of a size.
var Number = rapid.OneOf(
	rapid.Uint32Range(0, 4),
	rapid.Uint32Range(0, 300),
	rapid.SampledFrom([]uint32{0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0xFFFF, 1 << 31, math.MaxInt32, math.MaxUint32 - 1, math.MaxUint32}),
	rapid.Uint32(),
)

var (
	mask     = rapid.OneOf(rapid.SampledFrom([]uint32{1, 3, 7, 0xFF, 0xFFFF, math.MaxUint32}), Number)
	shift    = rapid.OneOf(rapid.Just[uint8](0), rapid.SampledFrom([]uint8{0, 1, 4, 8, 16, 24}), rapid.Uint8Range(0, 31))
	register = rapid.SampledFrom([]uint32{
		0, 1, cargoset.RegisterResult, feature.RegisterNeighbour, feature.RegisterNeighbourParam, cargoset.Registers,
	})
	size  = rapid.SampledFrom([]arith.Size{arith.Dword, arith.Word, arith.Byte})
	scope = rapid.SampledFrom([]cargoset.Scope{cargoset.Self, cargoset.Parent})
)

// Graph draws a graph whose Terms read these variables, as well as constants, registers and procedures.
func Graph(t *rapid.T, variables []cargoset.Variable) cargoset.CargoSet {
	g := graph{t: t, variables: variables, nodes: []cargoset.CargoSet{nil, cargoset.Answer(Number.Draw(t, "answer") & 0x7FFF)}}
	for i := range 4 {
		g.nodes = append(g.nodes, g.sprites(spriteset.SpriteID(1000*(i+1))))
	}
	return g.grow()
}

// grow adds some decisions, and returns the last.
func (g *graph) grow() cargoset.CargoSet {
	for range rapid.IntRange(1, 7).Draw(g.t, "nodes") {
		if g.oneIn(6) {
			g.nodes = append(g.nodes, g.random())
		} else {
			g.nodes = append(g.nodes, g.switchSet())
		}
	}
	return g.nodes[len(g.nodes)-1]
}

type graph struct {
	t         *rapid.T
	variables []cargoset.Variable
	nodes     []cargoset.CargoSet
}

func (g *graph) below(n int) int { return rapid.IntRange(0, n-1).Draw(g.t, "choice") }

func (g *graph) oneIn(n int) bool { return g.below(n) == n-1 }

// earlier favours the latest nodes, so that graphs grow deep.
func (g *graph) earlier() cargoset.CargoSet { return g.nodes[len(g.nodes)-1-g.below(len(g.nodes))] }

func (g *graph) target() cargoset.CargoSet {
	if g.oneIn(10) {
		return cargoset.Computed{}
	}
	return g.earlier()
}

func (g *graph) sprites(first spriteset.SpriteID) *cargoset.Sprites {
	stages := func() (list []spriteset.Subset) {
		for range (g.below(4) + 1) % 4 {
			list = append(list, spriteset.Subset{First: first, Count: uint16(8 - g.below(8))})
			first += 10
		}
		return list
	}
	return &cargoset.Sprites{SpriteSet: spriteset.SpriteSet{Loading: stages(), Loaded: stages()}}
}

func (g *graph) random() *cargoset.Random {
	r := &cargoset.Random{
		Scope: scope.Draw(g.t, "scope"), From: cargoset.Anchor(g.below(5)), Distance: uint8(g.below(3)),
		FirstBit: shift.Draw(g.t, "bit"), Triggers: cargoset.Trigger(g.below(32)), NeedsAll: g.oneIn(4),
	}
	for range (g.below(5) + 2) % 5 {
		r.Choices = append(r.Choices, g.earlier())
	}
	return r
}

func (g *graph) switchSet() *cargoset.Switch {
	s := &cargoset.Switch{Scope: scope.Draw(g.t, "scope"), Size: size.Draw(g.t, "size"), Default: g.target()}
	s.Terms = append(s.Terms, g.term(arith.Add))
	for range g.below(5) {
		s.Terms = append(s.Terms, g.term(arith.Op(g.below(int(arith.ShiftRightSigned)+2))))
	}
	if g.oneIn(3) {
		s.Terms = append(s.Terms, cargoset.Constant(arith.Store, register.Draw(g.t, "register")))
	}
	if g.oneIn(5) {
		stack := cargoset.Constant(arith.Replace, cargoset.MoreLayers|uint32(g.below(3)))
		s.Terms = append([]cargoset.Term{stack, cargoset.Constant(arith.Store, cargoset.RegisterResult)}, s.Terms...)
		s.Terms[2].Op = arith.Replace
	}
	for range (g.below(5) + 1) % 5 {
		low := Number.Draw(g.t, "low")
		s.Cases = append(s.Cases, cargoset.Case{Low: low, High: low + Number.Draw(g.t, "width"), Set: g.target()})
	}
	return s
}

func (g *graph) term(op arith.Op) cargoset.Term {
	term := cargoset.Term{Op: op, Shift: shift.Draw(g.t, "shift"), Mask: mask.Draw(g.t, "mask")}
	variable := func() cargoset.Variable { return rapid.SampledFrom(g.variables).Draw(g.t, "variable") }
	switch g.below(12) {
	case 4, 5, 6:
		return cargoset.Constant(op, Number.Draw(g.t, "constant"))
	case 7:
		term.Variable, term.Param = cargoset.VarRegister, register.Draw(g.t, "register")
	case 8:
		term.Variable, term.Procedure = cargoset.VarProcedure, g.earlier()
	case 9:
		term.Variable = cargoset.VarLastValue
	case 10:
		term.Variable, term.Param = cargoset.VarIndirect, uint32(variable())
	case 11:
		term.Variable, term.Param = feature.VarNeighbour, uint32(variable())
	default:
		term.Variable, term.Param = variable(), rapid.SampledFrom([]uint32{1, 0xFF, 0, 2}).Draw(g.t, "param")
	}
	if g.oneIn(6) {
		term.Division = arith.Division{Keep: arith.Part(1 + g.below(2)), Add: Number.Draw(g.t, "add"), By: Number.Draw(g.t, "by")}
	}
	return term
}
