package grf_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/container"
	"github.com/newgrf-go/newgrf/internal/rawgrf"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// The fuzzer's input is actions between separators, so that no mutation is
// wasted on the container. Where there is nothing between two, there is a real sprite.
const (
	spriteBreak = "\xA5\x5A"
	fileBreak   = "\xA5\xA5\xA5"
)

// seed returns the start of a fixture in the fuzzer's form.
func seed(f *testing.F, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	sprites, err := container.Open(path, bytes.NewReader(data), int64(len(data)))
	if err != nil {
		f.Fatal(err)
	}
	var out []byte
	for n := 1; n < sprites.Len() && len(out) < 4<<10; n++ {
		action, _ := sprites.Pseudo(n)
		out = append(append(out, action...), spriteBreak...)
	}
	return bytes.TrimSuffix(out, []byte(spriteBreak))
}

// FuzzLoad holds that any actions either fail with the file's name, or give
// clean text and Catalogs in which every vehicle can be bought, and every tile looked at.
func FuzzLoad(f *testing.F) {
	paths, err := filepath.Glob("../testdata/grf/*.grf")
	if err != nil || len(paths) == 0 {
		f.Fatal("no fixtures: ", err)
	}
	for i, path := range paths {
		f.Add(seed(f, path), uint8(i))
	}
	f.Add(slices.Concat(seed(f, "../testdata/grf/base.grf"), []byte(fileBreak), seed(f, "../testdata/grf/addon.grf")), uint8(8))
	f.Add(seed(f, "../testdata/grf/road-stops.grf"), uint8(8)) // version 13 has none

	f.Fuzz(func(t *testing.T, data []byte, game uint8) {
		var files []grf.File
		for _, part := range bytes.SplitN(data, []byte(fileBreak), 3) {
			var sprites nfo
			for action := range bytes.SplitSeq(part, []byte(spriteBreak)) {
				if len(action) == 0 {
					sprites = append(sprites, dots(1, 100)...)
				} else {
					sprites = append(sprites, rawgrf.Sprite{Pseudo: action})
				}
			}
			files = append(files, file("fuzz.grf", sprites))
		}
		set, err := grf.Load(grf.Options{Climate: resolve.Climate(game % 4), Version: resolve.Version(13 + game/4%3)}, files...)
		if err != nil {
			if !strings.Contains(err.Error(), "fuzz.grf") {
				t.Errorf("the error %q does not name the file", err)
			}
			return
		}
		checkRecords(t, set)
		checkVehicles(t, set)
		checkTiles(t, set)
	})
}

func checkClean(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			t.Errorf("%q is not clean text", text)
		}
	}
}

func checkRecords(t *testing.T, set *grf.Set) {
	for _, g := range set.GRFs {
		if g.Active != (g.Problem == nil) {
			t.Fatalf("active is %t with the problem %v", g.Active, g.Problem)
		}
		checkClean(t, g.Name, g.URL, strings.ReplaceAll(g.Description, "\n", ""))
		if !g.Active {
			checkClean(t, g.Problem.String())
		}
		for _, m := range g.Messages {
			checkClean(t, m.Text)
		}
	}
	for _, cargo := range set.Catalog.Cargoes() {
		checkClean(t, cargo.Name)
	}
}

func checkVehicles(t *testing.T, set *grf.Set) {
	world := set.Catalog.NewWorld()
	for id, vt := range set.Catalog.VehicleTypes() {
		if vt.Environment == nil {
			continue
		}
		checkClean(t, vt.Name)
		layers := world.GetCustomPurchaseSprite(nil, id, resolve.OnMap, 0)
		for _, v := range buy(t, world, id).Vehicles() {
			layers = world.GetCustomVehicleSprite(layers, v, resolve.OnMap)
		}
		for _, layer := range layers {
			if _, _, ok := set.Locate(layer.Sprite); !ok {
				t.Errorf("type %d shows sprite %#x, which is in no file", id, layer.Sprite)
			}
		}
	}
}

// checkTiles draws each Type in the menu, and builds and animates all but track.
func checkTiles(t *testing.T, set *grf.Set) {
	m, err := set.Tiles.NewMap(tile.Options{Width: 16, Height: 16})
	if err != nil {
		t.Fatal(err)
	}
	// serve has cargo and a vehicle arrive at a new Station.
	serve := func(station tile.Station, err error) (*tile.Building, error) {
		if err != nil {
			return nil, err
		}
		if station.SetGoods(0, tile.Goods{Waiting: 100}) == nil { // a waypoint takes none
			err = m.TriggerStation(tile.Point{}, tile.CargoArrives, 0)
		}
		if err := errors.Join(err, m.TriggerStation(tile.Point{}, tile.VehicleArrives, 0)); err != nil {
			t.Fatal(err)
		}
		return station.Building, nil
	}
	for id, tt := range set.Tiles.Types() {
		checkClean(t, tt.Name, tt.ClassName, strings.ReplaceAll(m.Description(id, 0), "\n", ""))
		m.MenuLook(nil, id, 0, resolve.Livery{})
		build := map[tile.Kind]func(tile.TypeID, tile.Placement) (*tile.Building, error){
			tile.KindObject: m.BuildObject, tile.KindHouse: m.GrowHouse, tile.KindIndustry: m.BuildIndustry,
			tile.KindAirport: func(id tile.TypeID, p tile.Placement) (*tile.Building, error) {
				station, err := m.BuildAirport(id, p)
				return station.Building, err
			},
			tile.KindStation: func(id tile.TypeID, p tile.Placement) (*tile.Building, error) {
				p.View = uint8(id % 2)
				return serve(m.BuildStation(id, tile.Platforms{Placement: p, Count: 2, Length: 3}))
			},
			tile.KindRoadStop: func(id tile.TypeID, p tile.Placement) (*tile.Building, error) {
				p.View = 4 + uint8(id%2) // a way through suits waypoints too
				return serve(m.BuildRoadStop(id, tile.Stop{Placement: p}))
			},
		}[tt.Kind()]
		if build == nil || tt.Environment == nil && tt.Kind() != tile.KindObject {
			continue
		}
		b, err := build(id, tile.Placement{})
		if err != nil {
			b, err = build(id, tile.Placement{Unchecked: true})
		}
		if err != nil && tt.Kind() == tile.KindObject {
			t.Fatal(err)
		}
		if err != nil { // it is part of a house, or has no layout that fits
			continue
		}
		m.TileLoop(tile.Point{})
		m.Tick()
		for at, look := range m.Changed() {
			if fresh := m.Look(nil, at); !slices.Equal(look.Layout, fresh.Layout) {
				t.Errorf("type %d changed to %v, but shows %v", id, look.Layout, fresh.Layout)
			}
		}
		for at := range b.Area().Points() {
			checkClean(t, m.Name(at))
			m.Remove(at)
		}
	}
}
