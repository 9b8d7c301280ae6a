package resolve_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/resolve"
)

// shape is what buying and refitting decide, as a trace records it.
type shape struct {
	Cargo    resolve.CargoType
	Subtype  uint8
	Capacity uint16
	Length   int
	Flipped  bool
}

// traced is a trace's record of a type of vehicle, or of a consist.
type traced struct {
	Type, Name      string
	Engine          int
	Kind            resolve.Kind
	Scope           resolve.Label
	LocalID         uint16 `json:"local_id"`
	Parts, Vehicles []struct {
		Engine int
		shape
	}
}

func loadFixtures(t testing.TB, options grf.Options, names ...string) *resolve.Catalog {
	t.Helper()
	var files []grf.File
	for _, name := range names {
		files = append(files, must(source.Files("../testdata/grf/"+name+".grf"))...)
	}
	set := must(grf.Load(options, files...))
	t.Cleanup(func() { check(set.Close()) })
	return set.Catalog
}

func readTrace(name string) (records []traced) {
	file := must(os.Open("../testdata/grf/" + name + ".jsonl.gz"))
	defer file.Close()
	for lines := json.NewDecoder(must(gzip.NewReader(file))); lines.More(); {
		var r traced
		check(lines.Decode(&r))
		records = append(records, r)
	}
	return records
}

// The game bought each vehicle of a trace, and refitted most of them once.
func TestBuyingAndRefittingAgreeWithTheGame(t *testing.T) {
	for _, version := range []resolve.Version{13, 15} {
		world := loadFixtures(t, grf.Options{Version: version}, "order").NewWorld()
		engines, refitted := map[int]traced{}, map[resolve.Kind]int{}
		for _, r := range readTrace(fmt.Sprint("order.", version)) {
			recorded := r.Vehicles
			if r.Type == "engine" {
				engines[r.Engine], recorded = r, r.Parts
			}
			if len(recorded) == 0 {
				continue
			}
			engine, front := engines[recorded[0].Engine], recorded[0].shape
			id, ours := world.Catalog().FindVehicleType(engine.Kind, engine.Scope, engine.LocalID)
			// A longer train was also coupled. A refit to what it had leaves no sign of whether there was one.
			if !ours || r.Type == "consist" && (len(recorded) != len(engine.Parts) || front.Cargo == engine.Parts[0].Cargo && front.Subtype == 0) {
				continue
			}
			c := must(world.Buy(id))
			if r.Type == "consist" {
				check(c.Front().Refit(front.Cargo, front.Subtype))
				refitted[engine.Kind]++
			}
			var want, got []shape
			for _, part := range recorded {
				want = append(want, part.shape)
			}
			for _, v := range c.Vehicles() {
				got = append(got, shape{v.Cargo(), v.Subtype(), v.Capacity(), v.Length(), v.Flipped()})
			}
			equal(t, fmt.Sprint(version, " ", r.Type, " ", engine.Kind, " ", engine.Name), want, got)
		}
		for kind := range resolve.Aircraft + 1 {
			if refitted[kind] < 20 {
				t.Errorf("version %d: only %d refits of kind %v were compared", version, refitted[kind], kind)
			}
		}
	}
}
