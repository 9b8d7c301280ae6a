package inspect_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/newgrf-go/newgrf/internal/arith"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func TestExplainEndsInWhatIsDrawn(t *testing.T) {
	for _, name := range []string{"demo", "tangle", "procedures", "operators", "stages", "recolours", "random", "overrides", "shapes"} {
		set, err := grf.Load(grf.Options{}, grf.Path("../../testdata/grf/"+name+".grf"))
		if err != nil {
			t.Fatal(err)
		}
		defer set.Close()
		for _, id := range choose.Own(set.Catalog) {
			world := set.Catalog.NewWorld()
			consist, err := world.Buy(id)
			if err != nil {
				t.Fatal(err)
			}
			for _, v := range consist.Vehicles() {
				v.SetLoad(v.Capacity() / 2)
				if diff := cmp.Diff(world.Look(nil, v, resolve.OnMap), explainedLayers(inspect.Explain(set, world, v, resolve.OnMap))); diff != "" {
					t.Errorf("%s, %s (-drawn +explained):\n%s", name, v.Type().Name, diff)
				}
			}
			want := world.PurchaseLook(nil, id, resolve.InPurchase, spriteset.West)
			if diff := cmp.Diff(want, explainedLayers(inspect.Explain(set, world, consist.Front(), resolve.InPurchase))); diff != "" {
				t.Errorf("%s, %s in the purchase list (-drawn +explained):\n%s", name, consist.Front().Type().Name, diff)
			}
		}
	}
}

// explainedLayers leaves out any sprite that is not in the Subset which the walk ended in.
func explainedLayers(e *inspect.Explanation) (layers []resolve.Layer) {
	for _, layer := range e.Layers {
		if s := layer.Sprite; s != nil && (s.Count == 0 || s.First <= s.Number && s.Number < s.First+s.Count) {
			layers = append(layers, s.Layer)
		}
	}
	return layers
}

// explainGraph returns the steps for a lone vehicle built in 1950, a line each.
func explainGraph(t *testing.T, root cargoset.CargoSet) (lines []string) {
	t.Helper()
	var b resolve.Builder
	id := b.AddVehicleType(resolve.VehicleType{}, root)
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	world := catalog.NewWorld()
	consist, err := world.Buy(id)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range inspect.Explain(&grf.Set{Catalog: catalog}, world, consist.Front(), resolve.OnMap).Layers[0].Steps {
		lines = append(lines, fmt.Sprintf("%s%v → %s", strings.Repeat("> ", step.Depth), step.Test, step.Branch))
		for _, working := range step.Workings {
			lines = append(lines, strings.Repeat("> ", step.Depth)+"  "+working.String())
		}
	}
	return lines
}

func TestExplainReadsLikeNML(t *testing.T) {
	type terms = []cargoset.Term
	by := cargoset.Constant
	with := func(op arith.Op, term cargoset.Term) cargoset.Term {
		term.Op = op
		return term
	}
	load := func(op arith.Op, register uint32) cargoset.Term {
		return cargoset.Term{Op: op, Variable: cargoset.VarRegister, Param: register, Mask: math.MaxUint32}
	}
	year, place := resolve.TermFor("build_year"), resolve.TermFor("position_in_consist")
	procedure := &cargoset.Switch{Terms: terms{year, by(arith.Subtract, 1900)}, Origin: cargoset.Origin{Sprite: 7}}

	for name, test := range map[string]struct {
		terms terms
		want  []string
	}{
		"a variable": {terms{year}, []string{"build_year = 1950 → default: nothing"}},
		"less than": {
			terms{year, by(arith.CompareSigned, 1960), by(arith.MinSigned, 1), by(arith.Xor, 1)},
			[]string{"build_year < 1960 = 1 → case 1..60: return 5", "  build_year = 1950"},
		},
		"two conditions": {
			terms{
				place, by(arith.CompareSigned, 0), by(arith.And, 1), by(arith.Store, 0x80),
				with(arith.Replace, year), by(arith.CompareSigned, 1950), by(arith.Subtract, 1), by(arith.MaxSigned, 0), load(arith.And, 0x80),
			},
			[]string{"(build_year > 1950) && (position_in_consist == 0) = 0 → default: nothing", "  position_in_consist = 0", "  build_year = 1950"},
		},
		"a choice": {
			terms{
				place, by(arith.MinUnsigned, 1), by(arith.Store, 0x80), by(arith.Xor, 1), by(arith.Store, 0x81),
				by(arith.Replace, 3), load(arith.Multiply, 0x81), by(arith.Store, 0x82),
				with(arith.Replace, year), load(arith.Multiply, 0x80), load(arith.Add, 0x82),
			},
			[]string{"(position_in_consist != 0) ? build_year : 3 = 3 → case 1..60: return 5", "  position_in_consist = 0", "  build_year = 1950"},
		},
		"a signed variable": {
			terms{{Variable: 0x45, Mask: 0xF}, by(arith.Xor, 8), by(arith.Subtract, 8)},
			[]string{"curv_info_prev_cur = 0 (straight) → default: nothing"},
		},
		"a store that outlives the switch": {
			terms{year, by(arith.Store, 3), load(arith.Subtract, 3)},
			[]string{"build_year - LOAD_TEMP(3) = 0 → default: nothing", "  register 3 ← build_year = 1950", "  LOAD_TEMP(3) = 1950"},
		},
		"a procedure": {
			terms{{Variable: cargoset.VarProcedure, Procedure: procedure, Mask: math.MaxUint32}},
			[]string{"procedure_7() = 50 → case 1..60: return 5", "> build_year - 1900 = 50 → return it", ">   build_year = 1950"},
		},
		"a variable that is not there": {
			terms{year, {Variable: 0x5E, Mask: 0xFF}},
			[]string{"var[0x5E, 0, 0xFF] is not available → the first case: return 5", "  build_year = 1950"},
		},
	} {
		root := &cargoset.Switch{Terms: test.terms, Cases: []cargoset.Case{{Low: 1, High: 60, Set: cargoset.Answer(5)}}}
		if diff := cmp.Diff(test.want, explainGraph(t, root)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestExplainKeepsLinesShort(t *testing.T) {
	// Each round doubles the formula that the register stands for.
	root := &cargoset.Switch{Terms: []cargoset.Term{resolve.TermFor("build_year")}}
	for range 500 {
		root.Terms = append(root.Terms, cargoset.Constant(arith.Store, 0x80),
			cargoset.Term{Op: arith.CompareSigned, Variable: cargoset.VarRegister, Param: 0x80, Mask: math.MaxUint32})
	}
	for _, line := range explainGraph(t, root) {
		if len(line) > 1000 {
			t.Fatalf("a line has %d bytes", len(line))
		}
	}
}
