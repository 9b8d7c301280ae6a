package grf_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/about"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
)

// streams hides that a file system's files can be read at any offset.
type streams struct{ fs.FS }

func (s streams) Open(name string) (fs.File, error) {
	f, err := s.FS.Open(name)
	return struct{ fs.File }{f}, err
}

func TestSources(t *testing.T) {
	for container := 1; container <= 2; container++ {
		data := rawgrf.File(container, slices.Concat(header(8, "TEST"), looks(1), use(tankEngine, 0))...)
		path := filepath.Join(t.TempDir(), "test.grf")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		files := fstest.MapFS{"test.grf": {Data: data}}
		for _, f := range []grf.File{grf.Path(path), grf.FS(files, "test.grf"), grf.FS(streams{files}, "test.grf"), grf.Bytes("test.grf", data)} {
			set := load(t, v15, f)
			equal(t, "pixel", 100, indexOf(t, set, game.SpriteID(0, shownBy(t, set, tankEngine))))
			equal(t, "closing twice", nil, errors.Join(set.Close(), set.Close()))
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	whole := rawgrf.File(2, slices.Concat(header(8, "TEST"), looks(1))...)
	for _, c := range []struct {
		file grf.File
		want error
	}{
		{grf.Path(filepath.Join(t.TempDir(), "missing.grf")), fs.ErrNotExist},
		{grf.Bytes("empty.grf", nil), container.ErrEmpty},
		{grf.Bytes("page.grf", []byte("<html>Not found</html>")), container.ErrNotGRF},
		{grf.Bytes("cut.grf", whole[:30]), container.ErrCutOff},
		{plain().With("colour", "red"), about.ErrParameter},
		{plain().WithParams(make([]uint32, 129)...), about.ErrParameter},
	} {
		_, err := grf.Load(v15, file("good.grf", header(8, "GOOD")), c.file)
		if !errors.Is(err, c.want) || strings.Count(err.Error(), c.file.Name) != 1 {
			t.Errorf("got error %q, want %q and the name %s once", err, c.want, c.file.Name)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for _, opts := range []grf.Options{{Version: 12}, {Climate: 4}, {Date: -1}, {CacheSize: -1}} {
		if _, err := grf.Load(opts); err == nil {
			t.Errorf("%+v: no error", opts)
		}
	}
}

var described = file("test.grf",
	act(0x14, "CINFO",
		"TURL_", 0x7F, "https://example.org/", 0,
		"TNAME", 0x01, "\xC3\x9EZ\xC3\xBCge", 0, "TNAME", 0x02, "Deutsch", 0,
		"CWHAT", "CEVER", "BVRSN", word(4), dword(99), 0, 0,
		"BVRSN", word(4), dword(7), "BMINV", word(4), dword(9), "BPALS", word(1), "D",
		"CPARA",
		"C", dword(0), "TNAME", 0x7F, "Running costs", 0, "TDESC", 0x7F, "Per\ryear", 0, "BLIMI", word(8), dword(1), dword(3), "BDFLT", word(4), dword(2),
		"CVALU", "T", dword(3), 0x7F, "High", 0, "T", dword(1), 0x7F, "Low", 0, "T", dword(4), 0x7F, "Too high", 0, 0, 0,
		"C", dword(1), "TNAME", 0x7F, "Smoke", 0, "BTYPE", word(1), 1, "BMASK", word(3), 2, 4, 1, "BDFLT", word(4), dword(1), 0,
		0, 0, 0),
	act(0x08, 8, "TEST", "Trains", 0, "\x8EOld\rtrains", 0),
	act(0x14, "CINFO", "BPALS", word(1), "W", 0, 0),
	custom(tankEngine))

func TestDescribe(t *testing.T) {
	got, err := grf.Describe(described)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "record", &about.GRF{
		File: "test.grf", GRFID: "TEST", Name: "Züge", Description: "Old\ntrains", URL: "https://example.org/",
		Version: 7, MinVersion: 7, Format: 8, Container: 2, Sprites: 5, Palette: pixel.DOS,
		Parameters: []about.Parameter{
			{Name: "Running costs", Description: "Per\nyear", Min: 1, Max: 3, Default: 2, Bits: 32, Values: []about.Value{{Number: 1, Name: "Low"}, {Number: 3, Name: "High"}}},
			{Name: "Smoke", Switch: true, Max: 1, Default: 1, Slot: 2, FirstBit: 4, Bits: 1},
		},
		Params: []uint32{2, 0, 0x10},
	}, got)
}

func TestParametersReachTheSet(t *testing.T) {
	equal(t, "defaults", []uint32{2, 0, 0x10}, paramsOf(load(t, v15, described)))
	equal(t, "numbers", []uint32{9}, paramsOf(load(t, v15, described.WithParams(9))))
	equal(t, "names", []uint32{3, 0, 0}, paramsOf(load(t, v15, described.With("running_costs", "HIGH").With("smoke", "off"))))
	equal(t, "both", []uint32{9, math.MaxUint32}, paramsOf(load(t, v15, described.WithParams(9).With("1", "-1"))))
}

func TestLimits(t *testing.T) {
	const label, procedure = 0x10, 0x7E
	again := act(0x07, 0x9A, 1, 0, 0, label)
	manyIDs := make([]byte, 127)
	for i := range manyIDs {
		manyIDs[i] = byte(i)
	}
	callTwice := act(0x02, 0, 0, 0x81, procedure, 0, 0x20, 0xFF, 0, procedure, 0, 0, 0xFF, 0, word(0))
	for name, c := range map[string]struct {
		files []grf.File
		want  limits.Limit
	}{
		"endless loop":        {[]grf.File{plain(act(0x10, label), again)}, limits.LoadSteps},
		"loop of long action": {[]grf.File{plain(act(0x10, label), act(0x0C, make([]byte, 1<<19)), again)}, limits.LoadSteps},
		"empty sprite sets":   {[]grf.File{plain(slices.Repeat(act(0x01, 0, 0, 0, 0xFF, word(0xFFFF), 0), 100))}, limits.LoadSteps},
		"multiplied overrides": {[]grf.File{plain(looks(1), act(0x03, 0, 127, manyIDs, 0, word(0)),
			act(0x03, 0, 0xFF, manyIDs, 200, slices.Repeat(raw(coal, word(0)), 200), word(0)))}, limits.Overrides},
		"doubling procedures": {[]grf.File{plain(looks(1), slices.Repeat(callTwice, 60), use(tankEngine, 0))}, limits.LookupSteps},
		"too many files":      {make([]grf.File, 255), limits.Files},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := grf.Load(v15, c.files...)
			if past, ok := errors.AsType[*limits.Error](err); !ok || past.Limit != c.want {
				t.Errorf("got error %v, want one for %s", err, c.want.Of)
			}
		})
	}
}

func TestTooManyVehicleTypes(t *testing.T) {
	var all nfo
	for id := 0; id < 65000; id += 250 {
		all = append(all, act(0x00, 0, 1, 250, 0xFF, word(id), 0x06, make([]byte, 250))...)
	}
	problem := fmt.Sprint(load(t, v13, plain(all)).GRFs[0].Problem)
	equal(t, "problem", "sprite 257: it takes the game past the limit of 64000 vehicle types; load it earlier, or with fewer other sets", problem)
}

// generated returns a set with much the mixture of a large real one: for each
// vehicle, properties, names, 40 sprites, 25 CargoSets and a wagon override.
func generated(vehicles int) []byte {
	all := header(8, "LRGE")
	for n := range vehicles {
		id := raw(0xFF, word(n))
		all = append(all, act(0x00, 0, 4, 1, id, 0x06, 0x0F, 0x12, 0xFD, 0x14, 30, 0x28, word(0x70))...)
		all = append(all, act(0x04, 0, 0x7F, 1, id, fmt.Sprint("Vehicle ", n), 0)...)
		all = append(append(all, act(0x01, 0, 5, 8)...), dots(40, 100)...)
		for set := range 25 {
			body := raw(2, 2, word(0), word(set), word(1), word(set))
			if set >= 5 {
				body = raw(0x89, 0x40, 0x20, dword(0xFF), 0, 0x7F, 1, 0, dword(n), 2, word(set%5), dword(0), dword(3), word(0x8000|n), dword(9), dword(9), word(set-1))
			}
			all = append(all, act(0x02, 0, set, body)...)
		}
		all = append(all, act(0x03, 0, 1, id, 1, coal, word(20), word(24))...)
		all = append(all, act(0x03, 0, 0x81, coach, 0, word(23))...)
	}
	return rawgrf.File(2, all...)
}

// BenchmarkLoadBySize shows that loading is linear. A thousand vehicles make a very large set.
func BenchmarkLoadBySize(b *testing.B) {
	for _, vehicles := range []int{1, 1_000, 10_000} {
		b.Run(fmt.Sprint(vehicles), func(b *testing.B) {
			data := generated(vehicles)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if set, err := grf.Load(v15, grf.Bytes("large.grf", data)); err != nil || !set.GRFs[0].Active {
					b.Fatal(set, err)
				}
			}
		})
	}
}
