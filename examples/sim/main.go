// Sim is a tiny transport game: two trains run round a village, load at one
// station and unload at the other. It records a lap as an animated GIF.
//
//	go run ./examples/sim -o sim.gif [SET...]
package main

//go:generate go run . -o ../../docs/sim.gif

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/gif"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

const (
	pace      = 2  // steps of track in a tick
	stopTicks = 24 // at each station
)

func main() {
	output := flag.String("o", "sim.gif", "GIF `file` to write")
	flag.Parse()
	if err := run(*output, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(output string, paths []string) error {
	files, err := source.Files(paths...)
	if err != nil {
		return err
	}
	files = append(files, demo.File()) // it supplies whatever the sets lack

	base, _ := source.InstalledBase() // for sets that lean on the game's own sprites
	set, err := grf.Load(grf.Options{Base: base}, files...)
	if err != nil {
		return err
	}
	defer set.Close()
	fleet, track := set.Catalog.NewFleet(), layTrack()
	fleet.SetDate(resolve.DateOf(1975, 6, 1))
	var trains []*train
	for i, livery := range []resolve.Livery{{First: resolve.Blue, Second: resolve.Yellow}, {First: resolve.Red, Second: resolve.Yellow}} {
		fleet.SetLivery(livery)
		consist, err := buyTrain(fleet, i)
		if err != nil {
			return err
		}
		trains = append(trains, &train{Consist: consist, at: platform + i*len(track)/2, wait: stopTicks})
	}
	land, err := buildLand(set.Tiles, track)
	if err := errors.Join(err, moorShip(fleet)); err != nil {
		return err
	}

	renderer, scene := render.New(set, render.Options{Zoom: pixel.Zoom2x}), render.NewScene(set.Catalog)
	frame, origin := image.NewRGBA(image.Rect(0, 0, 960, 540)), image.Pt(500, -262)
	film := &film{shown: image.NewRGBA(frame.Rect), palette: pixel.Colours()}
	scene.SetView(renderer, frame.Rect.Sub(origin))
	for tick := range len(track)/pace + 2*stopTicks {
		fleet.SetTick(uint16(tick))
		for i, t := range trains {
			t.tick(track)
			cargo, _ := set.Catalog.FindCargo([]resolve.Label{"MAIL", "PASS"}[i])
			station, _ := land.StationAt(stations[i])
			waiting := t.wait*3 + (t.at+len(track)-platform)%(len(track)/2)/2 // gathers between trains
			if err := station.SetGoods(cargo, tile.Goods{Waiting: uint32(waiting)}); err != nil {
				return err
			}
		}
		land.Tick()    // turns the windmill
		fleet.Update() // looks up only the vehicles whose sprites may have changed
		scene.Reset()
		scene.AddMap(renderer, land)
		scene.AddFleet(fleet)
		renderer.Draw(frame, scene, origin)
		film.add(frame)
	}
	for _, problem := range renderer.Problems() {
		log.Print(problem)
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &film.GIF); err != nil {
		return err
	}
	return os.WriteFile(output, file.Bytes(), 0o666)
}

// buyTrain buys the set's nth engine or road vehicle, and wagons that suit it.
func buyTrain(fleet *resolve.Fleet, n int) (*resolve.Consist, error) {
	catalog := fleet.Catalog()
	var engines, wagons []resolve.VehicleTypeID
	matching := map[resolve.VehicleTypeID][]resolve.VehicleTypeID{} // wagons with a livery for an engine
	for id, t := range catalog.VehicleTypes() {
		overrides := catalog.Overrides(id)
		if !t.Kind.OnGround() || t.Disabled || len(overrides) == 0 {
			continue
		}
		if !t.Wagon {
			engines = append(engines, id)
		} else if i := slices.IndexFunc(overrides, func(o override.CargoOverride) bool { return o.HasEngine }); i >= 0 {
			matching[overrides[i].Engine] = append(matching[overrides[i].Engine], id)
		} else {
			wagons = append(wagons, id)
		}
	}
	if len(engines) == 0 {
		return nil, errors.New("the sets leave no engine to buy")
	}
	engine := engines[n%len(engines)]
	if len(matching[engine]) > 0 || catalog.VehicleType(engine).Kind == resolve.Road {
		wagons = matching[engine]
	}
	consist, err := fleet.Buy(engine)
	for i := 0; err == nil && len(wagons) > 0 && length(consist) < platform-2*resolve.FullLength; i++ {
		var wagon *resolve.Consist
		if wagon, err = fleet.Buy(wagons[i%len(wagons)]); err == nil {
			if refits := wagon.Refits(); len(refits) > 0 {
				err = wagon.Refit(refits[i/len(wagons)%len(refits)].Cargo, 0)
			}
			err = errors.Join(err, consist.Append(wagon))
		}
	}
	if err != nil {
		return nil, err
	}
	return consist, fleet.Add(consist)
}

// moorShip puts the set's first ship or aircraft out at sea.
func moorShip(fleet *resolve.Fleet) error {
	for id, t := range fleet.Catalog().VehicleTypes() {
		if !t.Kind.OnGround() && !t.Disabled && len(fleet.Catalog().Overrides(id)) > 0 {
			ship, err := fleet.Buy(id)
			if err != nil {
				return err
			}
			ship.Front().SetLoad(ship.Front().Capacity())
			render.LineUp(fleet.Catalog(), ship, resolve.Position{X: 236, Y: 152}, spriteset.SouthEast)
			return fleet.Add(ship)
		}
	}
	return nil
}

func length(c *resolve.Consist) (steps int) {
	for _, v := range c.Vehicles() {
		steps += v.Length()
	}
	return steps
}

// train is the game's own state. The library knows only what it is told in tick.
type train struct {
	*resolve.Consist
	at   int // the front's step of the track
	wait int // ticks left at a station
}

func (t *train) tick(track []step) {
	t.SetLoading(t.wait > 0)
	if t.wait > 0 {
		t.wait--
		t.SetSpeed(0)
		t.exchangeCargo()
	} else {
		t.at = (t.at + pace) % len(track)
		t.SetSpeed(80)
		t.AddMotion(256) // one frame of animation
		if t.at%(len(track)/2) == platform {
			t.wait = stopTicks
		}
	}
	at := t.at
	for i, v := range t.Vehicles() {
		if i > 0 {
			at = (at + len(track) - int(render.Spacing(t.Vehicle(i-1), v))) % len(track)
		}
		v.SetPosition(track[at].Position)
		v.SetDirection(track[at].direction)
	}
}

func (t *train) exchangeCargo() {
	share := t.wait
	if t.at == platform {
		share = stopTicks - t.wait
	}
	for _, v := range t.Vehicles() {
		load := uint16(int(v.Capacity()) * share / stopTicks)
		if v.Load() == 0 && load > 0 {
			v.Trigger(cargoset.TriggerNewCargo) // some sets pick a new look for each load
		}
		v.SetLoad(load)
	}
}

// Each half of the loop begins with a station, where trains stop with their fronts at this step.
const platform = 74

type step struct {
	resolve.Position
	direction spriteset.Direction
}

// layTrack returns an octagon. A tile is 16 steps long.
func layTrack() (track []step) {
	at := resolve.Position{X: 176, Y: 88, Z: tile.Level}
	for i := range 8 {
		d := spriteset.NorthEast.Turn(i)
		for range []int{80, 24, 48, 24}[i%4] {
			track = append(track, step{at, d})
			dx, dy := d.Step()
			at.X, at.Y = at.X+dx, at.Y+dy
		}
	}
	return track
}

// plan has a row for each Y. It shows sea, houses, four views of trees, a farm and a lighthouse.
var plan = strings.Fields(`
	..............~~~ .......11.1...~~~ .....1.31.1.1.~~~ ...1.2hhh0h.3.~~~ ..13.........2~~~ .10...........~~~
	.h.3.........L~~~ .2h...F..0hh.~~~~ .1h0.....h.h.~~~~ .13.......h3.~~~~ ..2..........~~~~ ...1.........~~~~
	....0........~~~~ .....h2h.....~~~~ ......h30h2...~~~ .......11......~~ .................`)

var stations = []tile.Point{{X: 6, Y: 5}, {X: 6, Y: 11}}

// rails go by a step's direction, and by the half of its tile along X.
var rails = [4][2]tile.RailPieces{{tile.RailEast, tile.RailWest}, {tile.RailX, tile.RailX}, {tile.RailNorth, tile.RailSouth}, {tile.RailY, tile.RailY}}

// buildLand returns the village, with rail under the track.
func buildLand(catalog *tile.Catalog, track []step) (*tile.Map, error) {
	m, err := catalog.NewMap(tile.Options{Width: len(plan[0]), Height: len(plan)})
	if err != nil {
		return nil, err
	}
	find := func(kind tile.Kind, number uint16) tile.TypeID {
		id, _ := catalog.Find(kind, demo.GRFID, number)
		return id
	}
	note := func(_ any, failure error) { err = errors.Join(err, failure) }
	for at := range m.Area().Points() {
		if plan[at.Y][at.X] == '~' {
			note(nil, m.SetGround(at, tile.Ground{Cover: tile.Sea}))
			continue
		}
		for corner := range (tile.Area{North: at, South: at.Add(1, 1)}).Points() {
			note(nil, m.SetHeight(corner, 1))
		}
		switch p, mark := (tile.Placement{At: at, Unchecked: true}), plan[at.Y][at.X]; mark {
		case 'h':
			note(m.BuildHouse(find(tile.KindHouse, 0), p))
		case 'F':
			note(m.BuildIndustry(find(tile.KindIndustry, 0), p))
		case 'L':
			note(m.BuildObject(find(tile.KindObject, 0), p))
		case '0', '1', '2', '3':
			note(m.BuildObject(find(tile.KindObject, 1), tile.Placement{At: at, View: mark - '0'}))
		}
	}
	for i := 4; i < len(track); i += 8 { // the middle of each half tile
		s := track[i]
		note(nil, m.LayRail(tile.Point{X: int(s.X / 16), Y: int(s.Y / 16)}, 0, rails[s.direction%4][s.X%16/8]))
	}
	for _, at := range stations {
		note(m.BuildStation(find(tile.KindStation, 0), tile.Platforms{Placement: tile.Placement{At: at, Owner: resolve.Livery{First: resolve.DarkGreen}}, Length: 5}))
	}
	return m, err
}

// film is a GIF whose frames hold only what changed.
type film struct {
	gif.GIF
	shown   *image.RGBA
	palette color.Palette // index 0 is transparent
}

func (f *film) add(frame *image.RGBA) {
	changes := image.NewPaletted(frame.Rect, f.palette)
	for i := range changes.Pix {
		if now := frame.Pix[4*i : 4*i+4]; [4]byte(now) != [4]byte(f.shown.Pix[4*i:]) {
			changes.Pix[i] = uint8(f.palette.Index(color.RGBA{now[0], now[1], now[2], 255}))
		}
	}
	copy(f.shown.Pix, frame.Pix)
	f.Image, f.Delay = append(f.Image, changes), append(f.Delay, 6)
}
