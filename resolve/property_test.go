package resolve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// changing has a variable for each way in which a running game changes.
var changing = []cargoset.Variable{
	0x00, 0x01, 0x02, 0x09, 0x0A, 0x10, 0x23, 0x24, 0x40, 0x41, 0x42, 0x43, 0x44, 0x45, 0x46, 0x47, 0x49, 0x4A, 0x4B, 0x4C, 0x4D,
	0x98, 0x5F, 0x60, 0x62, 0x63, 0x7F, 0x8A, 0x92, 0x9A, 0x9D, 0x9E, 0x9F, 0xB2, 0xB4, 0xB5, 0xBA, 0xBC, 0xBD, 0xC0, 0xC1, 0xC2,
	0xC4, 0xC6, 0xC8, 0xCE, 0xCF, 0xE2, 0xF2, 0xF3, 0xFA, 0xFB, 0xFE, 0xFF, 0xB7, 0xDC, 0xF4, cargoset.VarLoading, cargoset.VarStage,
}

const typeCount = 4

// arbitraryCatalog has three rail vehicles and one of any kind. Its graphs read mostly one variable, to test it hard.
func arbitraryCatalog(t *rapid.T, mostly cargoset.Variable) *resolve.Catalog {
	other := rapid.Uint8().Filter(func(n uint8) bool { return n != 0x7B && n != 0x7E }).Draw(t, "other variable")
	variables := []cargoset.Variable{mostly, rapid.SampledFrom(changing).Draw(t, "variable"), cargoset.Variable(other)}
	b := resolve.Builder{
		Settings:  resolve.Settings{Version: resolve.Version(rapid.IntRange(13, 15).Draw(t, "version")), CacheSize: 3},
		Cargoes:   []resolve.Cargo{{Label: "PASS", Classes: 1}, {Label: "COAL", Classes: 16, Weight: 16}},
		RailTypes: []resolve.TrackType{{Label: "RAIL", Powered: 3, Compatible: 3}, {Label: "ELRL", Powered: 2, Compatible: 3, Catenary: true}},
	}
	env := &resolve.Environment{Params: []uint32{5, 1}}
	for _, vt := range []resolve.VehicleType{
		{Tracks: 2, WagonPower: 100},
		{Wagon: true},
		{DualHeaded: true},
		{Kind: resolve.Kind(3 - rapid.IntRange(0, 3).Draw(t, "kind")), Helicopter: true},
	} {
		vt.Environment, vt.Capacity, vt.Refits = env, 30, 3
		vt.Cost, vt.Power, vt.Weight = resolve.PriceOf(50), 60, 3
		vt.Flags = resolve.Flags(rapid.SampledFrom([]uint8{0x80, 0x82, 0}).Draw(t, "flags"))
		vt.Callbacks = rapid.SampledFrom([]resolve.CallbackMask{0, resolve.AnswersRecolour}).Draw(t, "callbacks")
		vt.BuiltIn.Front = resolve.BuiltInSprites{Empty: spriteset.Subset{First: 100, Count: 4}, Full: 20}
		b.AddVehicleType(vt, thresholds(t, variables))
	}
	b.AddOverride(override.For(1, arbitrary.Graph(t, variables)).Behind(0))
	b.AddOverride(override.For(1, arbitrary.Graph(t, variables)).Carrying(1))
	b.AddOverride(override.For(3, thresholds(t, variables)).Behind(3))
	catalog, err := b.Build()
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// thresholds draws either any graph, or one whose look is sure to follow a variable's low bits.
func thresholds(t *rapid.T, variables []cargoset.Variable) cargoset.CargoSet {
	if rapid.IntRange(0, 2).Draw(t, "any graph") == 2 {
		return arbitrary.Graph(t, variables)
	}
	read := cargoset.Term{
		Op: arith.Replace, Variable: variables[0], Param: rapid.SampledFrom([]uint32{1, 0xFF, 3}).Draw(t, "param"),
		Shift: rapid.SampledFrom([]uint8{0, 0, 3, 8}).Draw(t, "shift"), Mask: rapid.SampledFrom([]uint32{0xFF, 7, 0xF0}).Draw(t, "mask"),
	}
	s := &cargoset.Switch{Scope: cargoset.Scope(rapid.IntRange(0, 1).Draw(t, "scope")), Terms: []cargoset.Term{read}}
	if offset := rapid.SampledFrom([]int32{0, 0, 0, 1, -1, 2, -2}).Draw(t, "neighbour"); offset != 0 {
		read.Variable, read.Param = feature.VarNeighbour, uint32(read.Variable)
		s.Terms = []cargoset.Term{cargoset.Constant(arith.Add, uint32(offset)), cargoset.Constant(arith.Store, feature.RegisterNeighbour), read}
	}
	for i, high := range []uint32{0, 1, 2, 5, 20, 31, 70, 200, 255} {
		s.Cases = append(s.Cases, cargoset.Case{High: high, Set: sprites(spriteset.SpriteID(10_000 + 100*i))})
	}
	return s
}

func sprites(first spriteset.SpriteID) *cargoset.Sprites {
	return cargoset.Stages(spriteset.Subset{First: first, Count: 8}, spriteset.Subset{First: first + 8, Count: 8})
}

// game drives a Fleet, and keeps what a host that followed its change lists would show.
type trial struct {
	*resolve.Fleet
	plain    *resolve.Resolver
	pickType func() resolve.VehicleTypeID
	step     uint64
	vehicles []*resolve.Vehicle
	shown    map[*resolve.Vehicle][]resolve.Layer
}

func (g *trial) buy() *resolve.Consist {
	c := must(g.Buy(g.pickType()))
	for _, v := range c.Vehicles() {
		g.vehicles = append(g.vehicles, v)
	}
	return c
}

// changes lists every call by which a host changes a game. Those that fail are meant to change nothing.
func (g *trial) changes(v *resolve.Vehicle, n int) []func() {
	c, on, at := v.Consist(), n%2 == 1, v.Position()
	return []func(){
		func() { g.SetDate(g.Date() + resolve.Date(n)) },
		func() { g.SetDate(g.Date() + resolve.Date(1-n%3)) },
		func() { g.SetTick(g.Tick() + uint16(n-2)) },
		func() { _ = g.SetVariable(0x09, uint32(n)) },
		func() { c.SetSpeed(uint16(n)) },
		func() { c.SetSpeed(c.Speed() + uint16(n%3-1)) },
		func() { c.AddMotion(uint16(n)) },
		func() { c.SetMotion(uint32(n)) },
		func() { c.Move(int32(n), 256) },
		func() { c.SetLoading(on) },
		func() { c.SetReversed(on) },
		func() {
			c.SetLivery(resolve.Livery{Company: uint8(n % 3), First: resolve.Colour(n), Second: resolve.Colour(n / 2)})
		},
		func() { g.SetSchemeLivery(v.Scheme(), resolve.Livery{First: resolve.Colour(n)}) },
		func() { g.ClearSchemeLivery(v.Scheme(), 0) },
		func() { v.SetDirection(spriteset.Direction(n)) },
		func() { v.SetLoad(uint16(n)) },
		func() { v.SetCapacity(uint16(n)) },
		func() { v.SetPosition(resolve.Position{X: at.X + int32(n), Y: at.Y + 100, Z: int32(n)}) },
		func() { v.SetPosition(resolve.Position{X: at.X, Y: at.Y, Z: at.Z + 256}) },
		func() { v.SetRandom(uint16(n * 77)) },
		func() { v.SetBuilt(1900 + n) },
		func() { v.SetAge(n) },
		func() { v.SetMaxAge(n) },
		func() { v.SetServiced(g.Date() - resolve.Date(n)) },
		func() { v.SetHidden(on) },
		func() { v.SetStopped(on) },
		func() { v.SetUnloading(on) },
		func() { v.SetRolling(on) },
		func() { v.SetCrashed(on) },
		func() { _ = v.SetTrack(resolve.TrackID(n % 3)) },
		func() { v.SetMovement(resolve.Movement(n)) },
		func() { v.SetFrame(n) },
		func() { _ = v.SetVariable(0xCE, 0, uint32(n*50)) },
		func() { v.SetInView(n%3 != 0) },
		func() { _ = v.SetFlipped(on) },
		func() { v.ForceFlipped(on) },
		func() { v.Trigger(1 << (n % 5)) },
		func() { _ = v.Refit(resolve.CargoType(n%2), uint8(n/2)) },
		func() { _ = v.ForceRefit(resolve.CargoType(n%2), uint8(n/2)) },
		func() { _ = c.Insert(n%(c.Len()+1), g.buy()) },
		func() { _ = c.Append(g.vehicles[n%len(g.vehicles)].Consist()) },
		func() { _, _ = c.Split(v) },
		func() { _, _ = c.Uncouple(v) },
		func() { _ = g.Add(c) },
		func() { _ = g.Add(g.vehicles[n%len(g.vehicles)].Consist()) },
		func() { g.Remove(c) },
	}
}

func (g *trial) change(t *rapid.T) {
	// A generator of our own evens out rapid's liking for small numbers.
	even := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "change"), g.step))
	g.step++
	changes := g.changes(g.vehicles[even.IntN(len(g.vehicles))], even.IntN(1+even.IntN(400)))
	changes[even.IntN(len(changes))]()
	for v := range g.shown {
		if v.Consist().Number() < 0 {
			delete(g.shown, v)
		}
	}
}

func (g *trial) checkLayers(t *rapid.T) {
	for i, v := range g.vehicles {
		want := g.plain.Look(nil, v, resolve.OnMap)
		if got := g.Layers(nil, v); !slices.Equal(want, got) {
			t.Fatalf("vehicle %d (-walk +fleet):\n%s%v", i, cmp.Diff(want, got), v.Program())
		}
	}
}

func (g *trial) update(t *rapid.T) {
	listed := map[*resolve.Vehicle]int{}
	for v := range g.Update().All() {
		listed[v]++
	}
	var want, got []int
	for i, v := range g.vehicles {
		for range listed[v] {
			got = append(got, i)
		}
		if v.Consist().Number() < 0 || !v.InView() || v.Role() == resolve.Shadow {
			continue
		}
		look := g.plain.Look(nil, v, resolve.OnMap)
		if old, known := g.shown[v]; !known || !slices.Equal(old, look) {
			want, g.shown[v] = append(want, i), look
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("vehicles listed (-want +got):\n%s", diff)
	}
}

func newGame(t *rapid.T, mostly cargoset.Variable) *trial {
	g := &trial{Fleet: arbitraryCatalog(t, mostly).NewFleet(), shown: map[*resolve.Vehicle][]resolve.Layer{}}
	g.plain = g.NewPlainResolver(nil)
	if rapid.IntRange(0, 2).Draw(t, "compiling") < 2 {
		g.CompileAtOnce()
	}
	g.pickType = func() resolve.VehicleTypeID {
		return resolve.VehicleTypeID(rapid.IntRange(0, typeCount-1).Draw(t, "type"))
	}
	for range 2 {
		c := g.buy()
		for range 2 {
			_ = c.Append(g.buy()) // only trains couple
		}
		if err := g.Add(c); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestFleetAgreesWithFreshWalks(t *testing.T) {
	for _, variable := range changing {
		t.Run(fmt.Sprintf("%02X", variable), func(t *testing.T) {
			arbitrary.Check(t, "10", func(t *rapid.T) {
				g := newGame(t, variable)
				for range 100 {
					for range rapid.IntRange(1, 3).Draw(t, "changes") {
						g.change(t)
					}
					g.checkLayers(t)
					g.update(t)
				}
				g.checkLayers(t)
			})
		})
	}
}

func TestCompiledAgreesWithPlainInEveryView(t *testing.T) {
	views := []resolve.View{resolve.OnMap, resolve.InDepotView, resolve.InDetails, resolve.InList, resolve.InPreview}
	arbitrary.Check(t, "300", func(t *rapid.T) {
		g := newGame(t, rapid.SampledFrom(changing).Draw(t, "mostly"))
		for range 20 {
			g.change(t)
			view := rapid.SampledFrom(views).Draw(t, "view")
			for id := range resolve.VehicleTypeID(typeCount) {
				if want, got := g.plain.PurchaseLook(nil, id, view, 6), g.PurchaseLook(nil, id, view, 6); !slices.Equal(want, got) {
					t.Fatalf("type %d (-walk +compiled):\n%s", id, cmp.Diff(want, got))
				}
			}
			for i, v := range g.vehicles {
				if want, got := g.plain.Look(nil, v, view), g.Look(nil, v, view); !slices.Equal(want, got) {
					t.Fatalf("vehicle %d (-walk +compiled):\n%s", i, cmp.Diff(want, got, cmpopts.EquateEmpty()))
				}
			}
		}
	})
}
