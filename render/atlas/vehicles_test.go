package atlas_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/render/atlas"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// vehicleIndex is the file as docs/command.md describes it.
type vehicleIndex struct {
	Vehicles []struct {
		Type  resolve.VehicleTypeID
		Cargo string
		Looks map[string]int
	}
	Looks []struct {
		Capacity            int
		Travelling, Loading []stage
	}
	Views [][8][]piece
}

type stage struct {
	Load  int
	Parts []int
}

type piece struct {
	Frame    string
	Recolour resolve.Recolour
	X, Y     int
}

type zeros struct{}

func (zeros) Uint64() uint64 { return 0 }

func TestTheIndexOfVehiclesAgreesWithAScene(t *testing.T) {
	for _, name := range []string{"demo.grf", "stages.grf"} {
		set := must(grf.Load(grf.Options{}, grf.Path("../../testdata/grf/"+name)))(t)
		defer set.Close()
		dir, date := t.TempDir(), resolve.DateOf(1990, 1, 1)
		if err := must(atlas.Build(set.Catalog, set, atlas.Options{Date: date}))(t).Write(dir); err != nil {
			t.Fatal(err)
		}
		var index vehicleIndex
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "vehicle-index.json")))(t), &index); err != nil {
			t.Fatal(err)
		}
		frames, world, mostStages := must(atlas.Open(os.DirFS(dir)))(t), set.Catalog.NewWorld(), 0
		world.SetRandomSource(zeros{})
		world.SetDate(date)
		for _, vehicle := range index.Vehicles {
			for label, n := range vehicle.Looks {
				look, c := index.Looks[n], must(world.Buy(vehicle.Type))(t)
				if cargo, _ := set.Catalog.FindCargo(resolve.Label(label)); label != vehicle.Cargo && c.Refit(cargo, 0) != nil {
					t.Fatalf("type %d does not take %s", vehicle.Type, label)
				}
				mostStages = max(mostStages, len(look.Travelling))
				for load := 0; load <= look.Capacity; load += 1 + look.Capacity/100 {
					stages, d := [][]stage{look.Travelling, look.Loading}[load/3%2], spriteset.Direction(load%8)
					c.SetLoading(load/3%2 == 1)
					render.LineUp(set.Catalog, c, resolve.Position{X: 50}, d)
					for len(stages) > 1 && stages[1].Load <= load {
						stages = stages[1:]
					}
					for _, v := range c.Vehicles() {
						v.SetLoad(uint16(int(v.Capacity()) * load / max(look.Capacity, 1)))
					}
					for part, views := range stages[0].Parts {
						if diff := cmp.Diff(pieces(world, frames, c.Vehicle(part)), index.Views[views][d]); diff != "" {
							t.Fatalf("%s: type %d, part %d with %d of %s (-want +got):\n%s", name, vehicle.Type, part, load, label, diff)
						}
					}
				}
			}
		}
		if mostStages < 3 {
			t.Errorf("%s: no vehicle has more than %d stages", name, mostStages)
		}
	}
}

func pieces(world *resolve.World, frames *atlas.Index, v *resolve.Vehicle) []piece {
	scene, list := render.NewScene(world.Catalog()), []piece{}
	scene.AddVehicle(&world.Resolver, v)
	for p := range scene.Placements() {
		if _, recolour, ok := frames.Find(p.Layer); ok && !p.Shadow {
			at := p.At(pixel.Zoom1x).Sub(render.Project(v.Position(), pixel.Zoom1x))
			list = append(list, piece{atlas.Key(resolve.Layer{Sprite: p.Layer.Sprite}), recolour, at.X, at.Y})
		}
	}
	return list
}
