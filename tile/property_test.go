package tile

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/rules"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// testedFeature adds a feature's Types to a Builder, and returns what draws its edits.
// Each feature's test file appends one to testedFeatures.
type testedFeature func(d drawer, b *Builder) func() edit

var testedFeatures []testedFeature

// edit is applied to two Maps, so it must draw nothing itself. It may be refused.
type edit func(m *Map) error

// drawer draws the parts of a case.
type drawer struct{ *rapid.T }

const testEdge = 6

func (d drawer) below(n int) int { return rapid.IntRange(0, n-1).Draw(d.T, "n") }

func (d drawer) point() Point { return Point{d.below(testEdge), d.below(testEdge)} }

func (d drawer) owner() resolve.Livery {
	return resolve.Livery{Company: uint8(d.below(2) * NoCompany), First: resolve.Colour(d.below(16)), Second: resolve.Colour(d.below(16))}
}

func (d drawer) placement(views int) Placement {
	return Placement{At: d.point(), View: uint8(d.below(views)), Owner: d.owner(), Unchecked: d.below(4) > 0}
}

// graph reads any variable of a Table or its Parent.
func (d drawer) graph(table *feature.Table) cargoset.CargoSet {
	variables := []cargoset.Variable{0x00, 0x02, 0x0A, 0x10, 0x18, 0x20, 0x24}
	for v := cargoset.Variable(0x40); v <= cargoset.VarRandomOf; v++ {
		// The later ones are many, and much alike.
		if table.Variable(v) != nil && v < 0x80 {
			variables = append(variables, v, v, v)
		}
		if table.Variable(v) != nil || table.Parent.Variable(v) != nil && (v < 0x83 || d.below(8) == 0) {
			variables = append(variables, v)
		}
	}
	return arbitrary.TileGraph(d.T, variables)
}

// tileType returns one with any graph, callbacks and animation.
func (d drawer) tileType(spec Spec) Type {
	return Type{
		Spec: spec, Graphics: d.graph(spec.behaviour().table), Callbacks: uint16(d.below(1 << 16)),
		Animation: Animation{
			LastFrame: uint8(d.below(5)), Loops: d.below(3) > 0, Speed: uint8(d.below(3)), Starts: d.below(2) > 0,
			Triggers: uint16(d.below(1 << 10)), Random: d.below(2) > 0,
		},
	}
}

// onBuilding applies a change to the Building on some tile, if there is one.
func (d drawer) onBuilding(change func(*Building)) edit {
	at := d.point()
	return func(m *Map) error {
		if b := m.Building(at); b != nil {
			change(b)
		}
		return nil
	}
}

func always(change func(*Map)) edit {
	return func(m *Map) error {
		change(m)
		return nil
	}
}

func (d drawer) commonEdit() edit {
	at, n, owner := d.point(), d.below(256), d.owner()
	ground := Ground{Cover(d.below(int(Void))), uint8(n % 4), uint8(n % 5), Zone(n % 3), HostThing(n / 100)}
	edits := []edit{
		func(m *Map) error { return m.SetHeight(at, uint8(n%4)) },
		func(m *Map) error { return m.SetGround(at, ground) },
		always(func(m *Map) {
			for range 1 + n%3*n%5 {
				m.Tick()
			}
		}),
		always(func(m *Map) { m.SetTick(uint16(n)) }),
		always(func(m *Map) { m.TileLoop(at) }),
		always(func(m *Map) { m.Remove(at) }),
		always(func(m *Map) { m.SetFrame(at, uint8(n)) }),
		always(func(m *Map) { m.SetRandom(at, uint8(n)) }),
		always(func(m *Map) { m.SetAnimated(at, n%4 > 0) }),
		always(func(m *Map) { m.SetDate(m.Date() + resolve.Date(n*n/100)) }),
		always(func(m *Map) { m.SetSnowLine(uint8(n % 3)) }),
		func(m *Map) error {
			_, err := m.AddTown(at)
			return err
		},
		always(func(m *Map) {
			town := m.nearestTown(at)
			town.SetPopulation(uint32(n))
			town.SetZones([5]uint32{9, uint32(n % 16), 0, uint32(n % 5), 1})
			town.SetStored("", uint8(n%3), int32(n))
		}),
		d.onBuilding(func(b *Building) { b.SetColour(uint8(n)) }),
		d.onBuilding(func(b *Building) { b.SetOwner(owner) }),
		d.onBuilding(func(b *Building) { b.SetBuilt(resolve.DefaultDate - resolve.Date(n*9)) }),
		d.onBuilding(func(b *Building) { b.SetRandom(uint16(n * 257)) }),
	}
	return edits[d.below(len(edits))]
}

// catalog returns one with some of the features, and what draws edits for it.
func (d drawer) catalog() (*Catalog, func() edit) {
	game, err := (&resolve.Builder{
		Settings:  resolve.Settings{Climate: resolve.Climate(d.below(3)), Rules: rules.Rules{SnowLine: 1}},
		Cargoes:   []resolve.Cargo{{Label: "PASS"}, {Label: "COAL"}},
		RailTypes: []resolve.TrackType{{Label: "RAIL"}, {Label: "ELRL"}},
		RoadTypes: []resolve.TrackType{{Label: "ROAD"}, {Label: "ELRL", Tram: true}},
	}).Build()
	if err != nil {
		d.Fatal(err)
	}
	b := &Builder{Game: game}
	edits := []func() edit{d.commonEdit, d.commonEdit}
	first := d.below(len(testedFeatures))
	for i, add := range testedFeatures {
		if i == first || d.below(4) == 0 {
			edits = append(edits, add(d, b))
		}
	}
	catalog, err := b.Build()
	if err != nil {
		d.Fatal(err)
	}
	return catalog, func() edit { return edits[d.below(len(edits))]() }
}

func (d drawer) newMap(c *Catalog, compiles eval.Policy) *Map {
	m, err := c.NewMap(Options{Width: testEdge, Height: testEdge})
	if err != nil {
		d.Fatal(err)
	}
	m.subject.evaluator.Compiles = compiles
	return m
}

// restored returns a Map that has been saved and read back.
func (d drawer) restored(m *Map) *Map {
	var first, second bytes.Buffer
	if err := m.Save(&first); err != nil {
		d.Fatal(err)
	}
	again, err := m.catalog.RestoreMap(bytes.NewReader(first.Bytes()))
	if err != nil {
		d.Fatal(err)
	}
	if err := again.Save(&second); err != nil || !bytes.Equal(first.Bytes(), second.Bytes()) {
		d.Fatalf("a restored Map saves differently, with the error %v", err)
	}
	again.subject.evaluator.Compiles = m.subject.evaluator.Compiles
	return again
}

type looks map[Point]Look

// freshLooks keeps nothing from before.
func freshLooks(m *Map) looks {
	for t := range m.allSites {
		m.forget(t)
	}
	return allLooks(m)
}

func allLooks(m *Map) looks {
	all := looks{}
	for at := range m.Area().Points() {
		all[at] = m.Look(nil, at)
	}
	return all
}

func (l looks) mustEqual(d drawer, what string, want looks) {
	for at, look := range want {
		if got := l[at]; got.hash() != look.hash() {
			d.Fatalf("%s at %v (-want +got):\n%s", what, at, cmp.Diff(look, got))
		}
	}
}

// A Map that compiles, keeps programs and tracks changes must agree with one that takes fresh plain walks, and is often saved and restored.
func TestMapAgreesWithPlainWalks(t *testing.T) {
	arbitrary.Check(t, "300", func(t *rapid.T) {
		d := drawer{t}
		catalog, nextEdit := d.catalog()
		fast, plain := d.newMap(catalog, eval.Policy(d.below(2))), d.newMap(catalog, eval.Never)
		shown := allLooks(fast)
		for range fast.Changed() {
			t.Fatal("a tile of an empty map has changed")
		}
		for range 20 + d.below(40) {
			for range 1 + d.below(2) {
				change := nextEdit()
				if got, want := change(fast), change(plain); (got == nil) != (want == nil) {
					t.Fatalf("an edit gave the error %v, and with plain walks %v", got, want)
				}
			}
			if d.below(8) == 0 {
				plain = d.restored(plain)
			}
			want := freshLooks(plain)
			for at, look := range fast.Changed() {
				if before := shown[at]; before.hash() == look.hash() {
					t.Fatalf("%v is said to have changed, but has not", at)
				}
				look.Layout = append(look.Layout[:0:0], look.Layout...)
				shown[at] = look
			}
			shown.mustEqual(d, "the last change", want)
			if d.below(4) == 0 {
				allLooks(fast).mustEqual(d, "Look", want)
			}
		}
	})
}
