package resolve_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/arbitrary"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func saved(f *resolve.Fleet) []byte {
	var file bytes.Buffer
	check(f.Save(&file))
	return file.Bytes()
}

// members returns a game of just the Fleet's own vehicles, which buys each type in turn.
func members(f *resolve.Fleet) *trial {
	g, bought := &trial{Fleet: f}, 0
	g.pickType = func() resolve.VehicleTypeID {
		bought++
		return resolve.VehicleTypeID(bought % typeCount)
	}
	for c := range f.Consists() {
		for _, v := range c.Vehicles() {
			g.vehicles = append(g.vehicles, v)
		}
	}
	check(f.Add(g.buy()))
	return g
}

// sight is all that a host or a set can tell of a vehicle.
type sight struct {
	Number     int
	Part       resolve.Part
	InView     bool
	Map, Depot []resolve.Layer
	Variables  []uint32
}

func (g *trial) sights() (all []sight) {
	for _, v := range g.vehicles {
		s := sight{v.Consist().Number(), v.Part(), v.InView(), g.Layers(nil, v), g.Look(nil, v, resolve.InDepotView), nil}
		for _, variable := range changing {
			value, _ := g.Read(v, cargoset.Input{Variable: variable, Param: 1})
			s.Variables = append(s.Variables, value)
		}
		all = append(all, s)
	}
	return all
}

func (s sight) Equal(other sight) bool {
	return s.Number == other.Number && s.Part == other.Part && s.InView == other.InView &&
		slices.Equal(s.Map, other.Map) && slices.Equal(s.Depot, other.Depot) && slices.Equal(s.Variables, other.Variables)
}

func TestARestoredFleetLooksAndGoesOnTheSame(t *testing.T) {
	arbitrary.Check(t, "150", func(t *rapid.T) {
		before := newGame(t, rapid.SampledFrom(changing).Draw(t, "mostly"))
		for range 120 {
			before.change(t)
			before.Update()
		}
		file := saved(before.Fleet)
		restored, err := before.Catalog().RestoreFleet(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(file, saved(restored)) {
			t.Fatal("saving again gives other bytes")
		}
		games := [...]*trial{members(before.Fleet), members(restored)}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "ticks"), 0))
		for tick := range 40 {
			if diff := cmp.Diff(games[0].sights(), games[1].sights()); diff != "" {
				t.Fatalf("tick %d (-original +restored):\n%s", tick, diff)
			}
			vehicle, n, change := random.IntN(len(games[0].vehicles)), random.IntN(400), random.Int()
			for _, g := range games {
				changes := g.changes(g.vehicles[vehicle], n)
				changes[change%len(changes)]()
				g.Update()
			}
		}
	})
}

// mixedFleet has every vehicle of the Catalog's sets, each in a state of its own, twenty years after it was bought.
func mixedFleet(catalog *resolve.Catalog) *resolve.Fleet {
	f := catalog.NewFleet()
	f.SetDate(resolve.DateOf(1985, time.March, 1))
	for id, t := range catalog.VehicleTypes() {
		if t.Environment == nil || t.Disabled {
			continue
		}
		c := train(f, id)
		n := c.Number()
		if cargoes := slices.Collect(t.Refits.All()); len(cargoes) > 0 && t.Carries() {
			check(c.Refit(cargoes[n%len(cargoes)], uint8(n%3)))
		}
		if tracks := catalog.Tracks(t.Kind); len(tracks) > 0 {
			_ = c.SetTrack(resolve.TrackID(n % 8)) // some slots are empty
		}
		c.SetSpeed(uint16(7 * n))
		c.SetDirection(spriteset.Direction(n))
		c.Front().SetLoad(uint16(5 * n))
	}
	f.SetDate(resolve.DateOf(2005, time.March, 1))
	return f
}

// describe lists a Fleet in terms that do not depend on the order of the sets.
func describe(f *resolve.Fleet) (lines []string) {
	for c := range f.Consists() {
		for _, v := range c.Vehicles() {
			var track resolve.Label
			if tracks := f.Catalog().Tracks(v.Type().Kind); len(tracks) > 0 {
				track = tracks[v.Track()].Label
			}
			lines = append(lines, fmt.Sprintf("%d %v %d of %v: %v %d/%d on %v, built %d, aged %d, bits %04X", c.Number(), v.Type().Kind, v.Type().LocalID,
				v.Type().Scope, f.Catalog().Cargo(v.Cargo()).Label, v.Load(), v.Capacity(), track, int(v.Part().History.Built), v.Age(), v.Part().History.Random))
		}
	}
	return lines
}

func TestASavedFleetSurvivesReorderedSets(t *testing.T) {
	f := mixedFleet(loadFixtures(t, grf.Options{}, "demo", "tracks", "cargoes", "shapes"))
	reordered := loadFixtures(t, grf.Options{}, "shapes", "stages", "cargoes", "tracks", "demo")
	restored := must(reordered.RestoreFleet(bytes.NewReader(saved(f))))
	equal(t, "vehicles", describe(f), describe(restored))
	moved := 0
	for c := range f.Consists() {
		if c.Front().TypeID() != restored.Consist(c.Number()).Front().TypeID() {
			moved++
		}
	}
	if moved == 0 {
		t.Error("the new order gives no type a new number")
	}
}

func TestCargoesAndTracksAreFoundByLabel(t *testing.T) {
	build := func(cargoes []resolve.Cargo, tracks ...resolve.TrackType) *resolve.Catalog {
		b := resolve.Builder{Cargoes: cargoes, RailTypes: tracks, VehicleTypes: make([]resolve.VehicleType, 2)}
		return must(b.Build())
	}
	f := build([]resolve.Cargo{{Label: "PASS"}, {Label: "COAL"}}, resolve.TrackType{Label: "RAIL"}, resolve.TrackType{Label: "ELRL"}).NewFleet()
	c := must(f.Assemble(resolve.Part{Type: 1, Cargo: coal}))
	check(errors.Join(c.SetTrack(1), f.Add(c)))

	swapped := build([]resolve.Cargo{{Label: "COAL"}}, resolve.TrackType{Label: "SAAE", Aliases: []resolve.Label{"ELRL"}})
	v := must(swapped.RestoreFleet(bytes.NewReader(saved(f)))).Consist(0).Front()
	equal(t, "type, cargo and track", [3]int{1, 0, 0}, [3]int{int(v.TypeID()), int(v.Cargo()), int(v.Track())})

	_, err := build([]resolve.Cargo{{Label: "PASS"}}).RestoreFleet(bytes.NewReader(saved(f)))
	equal(t, "error", "the saved fleet needs what is not loaded: the cargo COAL; the track ELRL", fmt.Sprint(err))
}

func TestRestoringNamesEveryMissingSet(t *testing.T) {
	f := mixedFleet(loadFixtures(t, grf.Options{}, "stages", "shapes", "order"))
	_, err := loadFixtures(t, grf.Options{}, "stages").RestoreFleet(bytes.NewReader(saved(f)))
	var missing *resolve.MissingError
	if !errors.As(err, &missing) {
		t.Fatalf("got %v, want a MissingError", err)
	}
	equal(t, "sets", []resolve.Label{"NGOR", "NGSH"}, missing.Sets)
	if want := `the set 4E474F52; the set 4E475348; the vehicle "Length by 01" (train 117 of 4E475348)`; !strings.Contains(err.Error(), want) {
		t.Errorf("%q does not say %q", err, want)
	}
}

func TestASetThatOnlyDrawsAVehicleIsMissedToo(t *testing.T) {
	build := func(drawnBy resolve.Label, loaded ...resolve.Label) *resolve.Catalog {
		b := resolve.Builder{GRFIDs: loaded}
		b.AddVehicleType(resolve.VehicleType{Scope: "BASE", Environment: &resolve.Environment{GRFID: drawnBy}}, nil)
		return must(b.Build())
	}
	f := build("ADDN", "BASE", "ADDN").NewFleet()
	train(f, 0)
	must(build("BASE", "ADDN", "BASE").RestoreFleet(bytes.NewReader(saved(f))))
	var missing *resolve.MissingError
	if _, err := build("BASE", "BASE").RestoreFleet(bytes.NewReader(saved(f))); !errors.As(err, &missing) {
		t.Fatalf("got %v, want a MissingError", err)
	}
	equal(t, "sets", []resolve.Label{"ADDN"}, missing.Sets)
}

// The file must never be written again. The text describes the Fleet that was saved in it.
func TestAFileOfVersion1StillOpens(t *testing.T) {
	f := must(loadFixtures(t, grf.Options{}, "demo").RestoreFleet(bytes.NewReader(must(os.ReadFile("testdata/fleet-1.bin")))))
	equal(t, "vehicles", string(must(os.ReadFile("testdata/fleet-1.txt"))), strings.Join(describe(f), "\n")+"\n")

	c := f.Consist(0)
	v := c.Front()
	reliability, _ := f.Read(v, cargoset.Input{Variable: 0xCE})
	equal(t, "state", "2005-03-01 77 {3 red cream} 123456 true {1000 -20 16} true 40000",
		fmt.Sprint(f.Date(), f.Tick(), c.Livery(), c.Motion(), c.Loading(), v.Position(), v.Stopped(), reliability))
	next := train(f, v.TypeID())
	equal(t, "the next purchase's number and bits", [2]int{1, 15357}, [2]int{next.Number(), int(next.Front().Part().History.Random)})
}

func smallSave() (*resolve.Catalog, []byte) {
	f, unit, steam, wagon := couplingYard()
	check(train(f, unit, wagon, steam).Front().SetVariable(0xCE, 0, 5))
	return f.Catalog(), saved(f)
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	const versionAt = 8
	catalog, file := smallSave()
	for i := range file {
		if _, err := catalog.RestoreFleet(bytes.NewReader(file[:i])); !errors.Is(err, resolve.ErrDamagedSave) {
			t.Errorf("cut to %d bytes: got %v, want ErrDamagedSave", i, err)
		}
		damaged, want := slices.Clone(file), resolve.ErrDamagedSave
		damaged[i] ^= 0x10
		if i/4 == versionAt/4 {
			want = resolve.ErrNewerSave
		}
		if _, err := catalog.RestoreFleet(bytes.NewReader(damaged)); !errors.Is(err, want) {
			t.Errorf("byte %d changed: got %v, want %v", i, err, want)
		}
	}
}

func TestASavedFleetCanBePartOfAStream(t *testing.T) {
	catalog, file := smallSave()
	stream := bytes.NewBuffer(append(file, "the host's own"...))
	must(catalog.RestoreFleet(stream))
	equal(t, "what is left", "the host's own", stream.String())

	broken := errors.New("the disk failed")
	if _, err := catalog.RestoreFleet(io.MultiReader(bytes.NewReader(file[:40]), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

const headerBytes, checksumBytes = 16, 4

// sealed returns a file of version 1 with any body, and the right checksum.
func sealed(body []byte) []byte {
	file := binary.LittleEndian.AppendUint32([]byte("NGRFLEET\x01\x00\x00\x00"), uint32(len(body)))
	return binary.LittleEndian.AppendUint32(append(file, body...), crc32.ChecksumIEEE(body))
}

// restoreAndUse checks that a file gives an error or a Fleet that works.
func restoreAndUse(catalog *resolve.Catalog, file []byte) {
	if f, err := catalog.RestoreFleet(bytes.NewReader(file)); err == nil {
		for v := range f.Update().All() {
			f.Layers(nil, v)
		}
		must(catalog.RestoreFleet(bytes.NewReader(saved(f))))
	}
}

func TestAForgedFileCostsLittle(t *testing.T) {
	catalog, file := smallSave()
	body := file[headerBytes : len(file)-checksumBytes]
	forgeries := [][]byte{[]byte("NGRFLEET\x01\x00\x00\x00\xFF\xFF\xFF\x3F")}
	for i := range body {
		for _, bytes := range []string{"\x01", "\x04", "\xFF", "\xFF\xFF\xFF\x7F"} {
			forged := slices.Clone(body)
			copy(forged[i:], bytes)
			forgeries = append(forgeries, sealed(forged))
		}
	}
	var before, after runtime.MemStats
	for i, forged := range forgeries {
		runtime.ReadMemStats(&before)
		restoreAndUse(catalog, forged)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 2<<20 {
			t.Errorf("forgery %d took %d bytes", i, used)
		}
	}
}

func FuzzRestoreFleet(f *testing.F) {
	catalog, file := smallSave()
	f.Add(file[headerBytes : len(file)-checksumBytes])
	f.Fuzz(func(_ *testing.T, body []byte) { restoreAndUse(catalog, sealed(body)) })
}

func TestPartsKeepTheirLookTwentyYearsOn(t *testing.T) {
	f := mixedFleet(loadFixtures(t, grf.Options{}, "demo", "random", "variables"))
	later := f.Catalog().NewWorld()
	later.SetDate(f.Date())
	for c := range f.Consists() {
		var parts []resolve.Part
		for _, v := range c.Vehicles() {
			parts = append(parts, v.Part())
		}
		again := must(later.Assemble(parts...))
		again.SetSpeed(c.Speed())
		for i, v := range again.Vehicles() {
			v.SetDirection(c.Vehicle(i).Direction())
			v.SetLoad(c.Vehicle(i).Load())
			equal(t, v.Type().Name, f.Layers(nil, c.Vehicle(i)), later.Look(nil, v, resolve.OnMap))
		}
	}
}

func TestAPartWithNoHistoryIsNewToday(t *testing.T) {
	f, _, steam, _ := couplingYard()
	f.Seed(42)
	f.SetDate(resolve.DateOf(2005, time.May, 1))
	v := must(f.Assemble(resolve.Part{Type: steam})).Front()
	equal(t, "year, age and bits", [3]int{2005, 0, 43423}, [3]int{int(v.Part().History.Built), v.Age(), int(v.Part().History.Random)})
}

func BenchmarkSaveAndRestore(b *testing.B) {
	f := busyFleet(100_000)
	file := saved(f)
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			check(f.Save(io.Discard))
		}
	})
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			must(f.Catalog().RestoreFleet(bytes.NewReader(file)))
		}
	})
}
