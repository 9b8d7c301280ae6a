package tile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func mapOf(t testing.TB, edge int, types ...Type) *Map {
	t.Helper()
	var b Builder
	for _, one := range types {
		b.Add(one)
	}
	return must[*Map](t)(must[*Catalog](t)(b.Build()).NewMap(Options{Width: edge, Height: edge}))
}

// showing returns an object whose box has the sprite 1000 plus a variable.
func showing(scope cargoset.Scope, variable cargoset.Variable, param uint32) Type {
	layout := cargoset.Pieces(spriteset.Piece{Sprite: 1}, spriteset.Piece{Kind: spriteset.Box, Sprite: 1000})
	layout.Parts[1].AddSprite = cargoset.Use(0)
	terms := []cargoset.Term{{Variable: variable, Param: param, Mask: 0xFF}, cargoset.Constant(arith.Store, 0)}
	return Type{Spec: &Object{}, Graphics: &cargoset.Switch{Scope: scope, Terms: terms, Cases: []cargoset.Case{{Set: layout}}, Default: layout}}
}

func spinning() Type {
	t := showing(cargoset.Self, 0x43, 0)
	t.Animation = Animation{LastFrame: 7, Loops: true, Starts: true}
	return t
}

func saved(t testing.TB, m *Map) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func drain(m *Map) (n int) {
	for range m.Changed() {
		n++
	}
	return n
}

func TestRefusalChangesNothing(t *testing.T) {
	picky := Type{Spec: &Object{}, Graphics: cargoset.Answer(0), Callbacks: 1, LocalID: 9, Environment: &resolve.Environment{
		Texts: resolve.PlainTexts{resolve.FirstText: "Only by the pier"},
	}}
	m := mapOf(t, 16, Type{Spec: &Object{Width: 3, Length: 2}}, Type{Spec: &Object{Flags: ObjectNotOnLand}}, picky)
	must[*Building](t)(m.BuildObject(0, Placement{At: Point{2, 1}}))
	if err := errors.Join(m.SetGround(Point{2, 5}, Ground{Cover: Sea}), m.SetHeight(Point{12, 12}, 1)); err != nil {
		t.Fatal(err)
	}
	drain(m)
	before := saved(t, m)
	for _, c := range []struct {
		id   TypeID
		at   Point
		want string
	}{
		{0, Point{0, 0}, `at (2, 1): object type 0 ("") is in the way`},
		{0, Point{14, 0}, "at (16, 0): that is off the map"},
		{0, Point{-1, 1 << 30}, "that is off the map"},
		{0, Point{0, 4}, "at (2, 5): it cannot stand in water"},
		{0, Point{9, 10}, "at (11, 11): it needs level land"},
		{1, Point{8, 8}, "it must stand in water"},
		{2, Point{8, 8}, `its set says "Only by the pier"`},
	} {
		_, err := m.BuildObject(c.id, Placement{At: c.at})
		if !errors.Is(err, ErrDoesNotFit) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("at %v: got %v, want %q", c.at, err, c.want)
		}
	}
	if drain(m) != 0 || !bytes.Equal(before, saved(t, m)) {
		t.Error("a refusal has changed the Map")
	}
}

func TestLandscapeCanBeSetInAnyOrder(t *testing.T) {
	arbitrary.Check(t, "50", func(r *rapid.T) {
		d, model, copied := drawer{r}, mapOf(t, testEdge), mapOf(t, testEdge)
		for range 6 {
			if err := errors.Join(model.SetHeight(d.point(), uint8(d.below(9))), copied.SetHeight(d.point(), uint8(d.below(9)))); err != nil {
				r.Fatal(err)
			}
		}
		var corners []Point
		for at := range areaOf(Point{}, testEdge+1, testEdge+1).Points() {
			corners = append(corners, at)
		}
		for _, at := range rapid.Permutation(corners).Draw(r, "order") {
			if err := copied.SetHeight(at, model.Height(at)); err != nil {
				r.Fatal(err)
			}
		}
		// Restoring refuses cliffs.
		if diff := cmp.Diff(allLooks(d.restored(model)), allLooks(copied)); diff != "" {
			r.Fatal(diff)
		}
	})
}

// A change must not make the Map look again at tiles that did not read it.
func TestChangeReachesOnlyItsReaders(t *testing.T) {
	const neighboursFrame, population = 0x63, 0x82
	pair := showing(cargoset.Self, neighboursFrame, 1)
	pair.Spec = &Object{Width: 2}
	m := mapOf(t, 64, pair, showing(cargoset.Parent, population, 0), showing(cargoset.Self, 0x62, 2), showing(cargoset.Self, 0x24, 0))
	near := must[*Town](t)(m.AddTown(Point{0, 0}))
	must[*Town](t)(m.AddTown(Point{40, 40}))
	for id, at := range []Point{{0, 0}, {3, 0}, {8, 0}, {16, 0}} {
		must[*Building](t)(m.BuildObject(TypeID(id), Placement{At: at}))
		must[*Building](t)(m.BuildObject(TypeID(id), Placement{At: at.Add(40, 40)}))
	}
	for _, c := range []struct {
		name   string
		change func()
		want   int
	}{
		{"a frame", func() { m.SetFrame(Point{1, 0}, 3) }, 2},
		{"a town", func() { near.SetPopulation(7) }, 1},
		{"the land two tiles away", func() { _ = m.SetGround(Point{10, 0}, Ground{Cover: Sea}) }, 1},
		{"the land three tiles away", func() { _ = m.SetGround(Point{11, 0}, Ground{Cover: Sea}) }, 0},
		{"a tick", m.Tick, 0},
		{"a day", func() { m.SetDate(m.Date() + 1) }, 0},
		{"a year", func() { m.SetDate(m.Date() + 365) }, 2},
	} {
		drain(m)
		c.change()
		if got := len(m.tracking.dirty); got != c.want {
			t.Errorf("%s reaches %d tiles, want %d", c.name, got, c.want)
		}
	}
}

func TestLookupsAndTicksAllocateNothing(t *testing.T) {
	m := mapOf(t, 8, spinning(), showing(cargoset.Self, 0x0A, 0))
	if err := m.SetHeight(Point{3, 3}, 1); err != nil {
		t.Fatal(err)
	}
	for at := range m.Area().Points() {
		must[*Building](t)(m.BuildObject(TypeID(at.X%2), Placement{At: at}))
	}
	layout := make(spriteset.Layout, 0, 8)
	for _, policy := range []eval.Policy{eval.Never, eval.AtOnce} {
		m.subject.evaluator.Compiles = policy
		frame := func() {
			m.Tick()
			for at := range m.Changed() {
				m.Look(layout, at)
			}
			m.MenuLook(layout, 0, 0, resolve.Livery{})
		}
		frame()
		if n := testing.AllocsPerRun(20, frame); n != 0 {
			t.Errorf("policy %d: a frame allocates %v times", policy, n)
		}
	}
}

// This is the worst case: all land is shaped, the tiles are spread evenly, and each is an animated building of its own.
func TestLargestMapFits(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a few seconds")
	}
	held := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapInuse
	}
	before := held()
	m := mapOf(t, int(limits.MapEdge.Max), spinning())
	if empty := held() - min(before, held()); empty > 2<<20 {
		t.Errorf("an empty map takes %d bytes", empty)
	}
	for p := range areaOf(Point{}, 1024, 1024).Points() {
		at := Point{4 * p.X, 4 * p.Y}
		if err := m.SetGround(at, Ground{Cover: Rough}); err != nil {
			t.Fatal(err)
		}
		if _, err := m.BuildObject(0, Placement{At: at}); err != nil {
			t.Fatal(err)
		}
	}
	m.Tick()
	if n := drain(m); n != 1<<20 {
		t.Errorf("%d tiles have changed", n)
	}
	used := (held() - before) >> 20
	if t.Logf("%d MB", used); used > 420 {
		t.Errorf("it takes %d MB, which leaves the collector too little of 512", used)
	}
	runtime.KeepAlive(m)
}

func TestRestoreFindsTypesByGRFID(t *testing.T) {
	of := func(grfid resolve.Label, name string) Type {
		one := spinning()
		one.Name, one.Environment = name, &resolve.Environment{GRFID: grfid}
		return one
	}
	mill, well := of("MILL", "Mill"), of("WELL", "Well")
	m := mapOf(t, 4, mill, well)
	must[*Building](t)(m.BuildObject(1, Placement{At: Point{1, 2}}))
	file := saved(t, m)

	again := must[*Map](t)(mapOf(t, 1, well, of("MORE", ""), mill).catalog.RestoreMap(bytes.NewReader(file)))
	if id, built := again.TypeAt(Point{1, 2}); id != 0 || !built {
		t.Errorf("the well has become type %d", id)
	}
	_, err := mapOf(t, 1, mill).catalog.RestoreMap(bytes.NewReader(file))
	if !errors.Is(err, ErrMissing) || !strings.Contains(err.Error(), `object 0 ("Well") of the set WELL`) {
		t.Errorf("without its set: %v", err)
	}
	for n := range file {
		if _, err := m.catalog.RestoreMap(bytes.NewReader(file[:n])); !errors.Is(err, ErrDamagedSave) {
			t.Fatalf("cut to %d bytes: %v", n, err)
		}
	}
}

// FuzzRestoreMap gives any body a good header and checksum. What is accepted must be fit to run.
func FuzzRestoreMap(f *testing.F) {
	const headerBytes, checksumBytes = 16, 4
	m := mapOf(f, 4, spinning(), showing(cargoset.Parent, 0x82, 0))
	must[*Town](f)(m.AddTown(Point{1, 1}))
	for i := range 2 {
		must[*Building](f)(m.BuildObject(TypeID(i), Placement{At: Point{i, 2}, Unchecked: true}))
		file := saved(f, m)
		f.Add(file[headerBytes : len(file)-checksumBytes])
		_ = m.SetHeight(Point{1, 2}, 2)
	}
	start := saved(f, m)[:headerBytes-4]
	f.Fuzz(func(t *testing.T, body []byte) {
		file := binary.LittleEndian.AppendUint32(bytes.Clone(start), uint32(len(body)))
		file = binary.LittleEndian.AppendUint32(append(file, body...), crc32.ChecksumIEEE(body))
		again, err := m.catalog.RestoreMap(bytes.NewReader(file))
		if err != nil {
			if !errors.Is(err, ErrDamagedSave) && !errors.Is(err, ErrMissing) {
				t.Fatal(err)
			}
			return
		}
		again.Tick()
		drain(again)
		for at := range areaOf(Point{}, 8, 8).Points() {
			again.Look(nil, at)
			again.Remove(at)
		}
		saved(t, again)
	})
}
