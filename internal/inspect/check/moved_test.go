package check_test

import (
	"bytes"
	"encoding/binary"
	"flag"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/inspect/check"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

var (
	setsFlag  = flag.String("sets", "", "move views in each set of this `folder`, instead of the demo")
	movesFlag = flag.Int("moves", 10, "how many views to move in each set, one at a time")
	seedFlag  = flag.Uint64("seed", 1, "the seed of the moves")
)

// TestMovedViewsAreFound moves one sprite of a vehicle by 3 to 6 pixels in the file's bytes, and looks for a warning that names it.
func TestMovedViewsAreFound(t *testing.T) {
	paths := []string{"../../../testdata/grf/demo.grf"}
	if *setsFlag != "" {
		paths, _ = filepath.Glob(filepath.Join(*setsFlag, "*.grf")) // With none, the test fails below.
	}
	found, moved := 0, 0
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			set, err := grf.Load(grf.Options{}, grf.Bytes("set.grf", data))
			if err != nil {
				t.Skip(err)
			}
			rng := rand.New(rand.NewPCG(*seedFlag, uint64(len(data))))
			for range *movesFlag {
				id, sprite := drawnSprite(t, rng, set)
				by := []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}[rng.IntN(4)].Mul(3 + rng.IntN(4))
				_, report := run(t, grf.Bytes("set.grf", move(data, set.Container(0), sprite, by)), check.Options{Vehicles: []resolve.VehicleTypeID{id}})
				moved++
				if slices.ContainsFunc(report.Warnings, func(f check.Finding) bool { return f.Kind == check.Misaligned && slices.Contains(f.Sprites, sprite) }) {
					found++
				} else {
					t.Logf("missed sprite %d, moved by %v", sprite, by)
				}
			}
		})
	}
	t.Logf("found %d of %d", found, moved)
	if moved == 0 || 10*found < 9*moved {
		t.Fail()
	}
}

// drawnSprite picks a vehicle, a cargo, a load and a direction, and returns a sprite that the map then shows, other than a dot.
func drawnSprite(t *testing.T, rng *rand.Rand, set *grf.Set) (resolve.VehicleTypeID, int) {
	const tries, leastPixels = 1000, 4
	ids := choose.Own(set.Catalog)
	for i := 0; i < tries && len(ids) > 0 && set.GRFs[0].Active; i++ {
		id, world := ids[rng.IntN(len(ids))], set.Catalog.NewWorld()
		consist, err := world.Buy(id)
		if err != nil {
			continue
		}
		consist.SetDirection(spriteset.Direction(rng.IntN(spriteset.Directions)))
		v := consist.Vehicle(rng.IntN(consist.Len()))
		_ = v.Refit(resolve.CargoType(rng.IntN(12)), 0) // If it cannot, it keeps its cargo.
		v.SetLoad(uint16(rng.IntN(int(v.Capacity()) + 1)))
		layers := world.GetCustomVehicleSprite(nil, v, resolve.OnMap)
		if len(layers) == 0 || v.Role() == resolve.Rotor || v.Role() == resolve.Shadow {
			continue
		}
		sprite := layers[rng.IntN(len(layers))].Sprite
		if b, err := set.Bitmap(sprite, pixel.Zoom1x, pixel.Indexed); err == nil && len(b.Index)-bytes.Count(b.Index, []byte{0}) >= leastPixels {
			_, number, _ := set.Locate(sprite)
			return id, number
		}
	}
	t.Skip("it draws no vehicles")
	return 0, 0
}

// move returns a file with all the images of a sprite moved by some pixels at normal size.
func move(data []byte, file *container.File, sprite int, by image.Point) []byte {
	data = slices.Clone(data)
	le := binary.LittleEndian
	shift := func(at int, by image.Point) {
		le.PutUint16(data[at:], le.Uint16(data[at:])+uint16(by.X))
		le.PutUint16(data[at+2:], le.Uint16(data[at+2:])+uint16(by.Y))
	}
	at := int(file.Offset(sprite))
	if file.Version == 1 {
		shift(at+6, by) // after its size, info, height and width
		return data
	}
	const sectionPointer = 10
	id := le.Uint32(data[at+5:])
	for at = sectionPointer + 4 + int(le.Uint32(data[sectionPointer:])); le.Uint32(data[at:]) != 0; at += 8 + int(le.Uint32(data[at+4:])) {
		if le.Uint32(data[at:]) == id {
			eighths := []int{8, 32, 16, 4, 2, 1}[data[at+9]] // by its zoom
			shift(at+14, by.Mul(eighths).Div(8))
		}
	}
	return data
}
