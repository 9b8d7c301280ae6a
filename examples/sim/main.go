// Sim is a tiny transport game: two trains run round a loop, load at one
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
	"math"
	"os"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/grf/demo"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/grf/source"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

const (
	zoom      = pixel.Zoom2x
	pace      = 2  // steps of track in a tick
	stopTicks = 20 // at each station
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
	fleet := set.Catalog.NewFleet()
	fleet.SetDate(resolve.DateOf(1975, 6, 1))
	track := layTrack()
	var trains []*train
	for i, livery := range []resolve.Livery{{First: resolve.Blue, Second: resolve.Yellow}, {First: resolve.Red, Second: resolve.Yellow}} {
		fleet.SetLivery(livery)
		consist, err := buyTrain(fleet, i)
		if err != nil {
			return err
		}
		trains = append(trains, &train{Consist: consist, at: platform + i*len(track)/2, wait: stopTicks})
	}
	if err := moorShip(fleet); err != nil {
		return err
	}

	renderer, scene := render.New(set, render.Options{Zoom: zoom}), render.NewScene(set.Catalog)
	land, origin := paintLand(track)
	frame, film := image.NewRGBA(land.Rect), &film{shown: image.NewRGBA(land.Rect), palette: pixel.Colours()}
	for tick := range len(track)/pace + 2*stopTicks {
		fleet.SetTick(uint16(tick))
		for _, t := range trains {
			t.tick(track)
		}
		fleet.Update() // looks up only the vehicles whose sprites may have changed
		scene.Reset()
		scene.AddFleet(fleet)
		copy(frame.Pix, land.Pix)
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
		} else if i := slices.IndexFunc(overrides, behindEngine); i >= 0 {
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
	for i := 0; err == nil && len(wagons) > 0 && length(consist) < platform-resolve.FullLength; i++ {
		var wagon *resolve.Consist
		if wagon, err = fleet.Buy(wagons[i%len(wagons)]); err == nil {
			if cargoes := slices.Collect(wagon.Front().Type().Refits.All()); len(cargoes) > 0 {
				err = wagon.Refit(cargoes[i/len(wagons)%len(cargoes)], 0)
			}
			err = errors.Join(err, consist.Append(wagon))
		}
	}
	if err != nil {
		return nil, err
	}
	return consist, fleet.Add(consist)
}

// moorShip puts the set's first ship or aircraft on the lake.
func moorShip(fleet *resolve.Fleet) error {
	for id, t := range fleet.Catalog().VehicleTypes() {
		if !t.Kind.OnGround() && !t.Disabled && len(fleet.Catalog().Overrides(id)) > 0 {
			ship, err := fleet.Buy(id)
			if err != nil {
				return err
			}
			ship.Front().SetLoad(ship.Front().Capacity())
			render.LineUp(fleet.Catalog(), ship, resolve.Position{X: 7, Y: -53}, spriteset.SouthEast)
			return fleet.Add(ship)
		}
	}
	return nil
}

func behindEngine(o override.CargoOverride) bool { return o.HasEngine }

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

// Each half of the loop begins with a station, whose platform is this many
// steps long. Trains stop with their fronts at its end.
const platform = 52

type step struct {
	resolve.Position
	direction spriteset.Direction
}

// layTrack returns an octagon.
func layTrack() (track []step) {
	var at resolve.Position
	for i := range 8 {
		d := spriteset.West.Turn(i)
		for range []int{platform + 8, 32, 16, 32}[i%4] {
			track = append(track, step{at, d})
			dx, dy := d.Step()
			at.X, at.Y = at.X+dx, at.Y+dy
		}
	}
	return track
}

// paintLand returns the background, and where the world's origin is in it.
func paintLand(track []step) (*image.RGBA, image.Point) {
	land, origin := image.NewRGBA(image.Rect(0, 0, 840, 320)), image.Pt(660, 264)
	for y := range land.Rect.Dy() {
		for x := range land.Rect.Dx() {
			index := uint8(94) // grass
			switch lake := math.Hypot(float64(x-420)/2.6, float64(y-160)); {
			case lake < 58:
				index = 159
			case lake < 62:
				index = 38
			case (2*y+x)%128 < 2 || (2*y-x+1024)%128 < 2:
				index = 93 // the edge of a tile
			}
			land.Set(x, y, pixel.Colour(index))
		}
	}
	// stripe paints beside some steps of track, from one distance to its right to another.
	stripe := func(steps []step, from, to, length float64, index uint8) {
		for _, s := range steps {
			at, ahead := render.Project(s.Position, zoom).Add(origin), screenStep(s.direction)
			right, scale := screenStep(s.direction.Turn(2)), []float64{0.7, 1}[s.direction%2]
			for u := 0.0; u < length; u += 0.06 {
				for v := from * scale; v <= to*scale; v += 0.06 {
					land.Set(at.X+int(u*float64(ahead.X)+v*float64(right.X)), at.Y+int(u*float64(ahead.Y)+v*float64(right.Y)), pixel.Colour(index))
				}
			}
		}
	}
	for _, start := range []int{4, len(track)/2 + 4} {
		stripe(track[start:][:platform], 3.2, 8, 1, 11)
		stripe(track[start:][:platform], 3.2, 3.7, 1, 66)
	}
	stripe(track, -2.4, 2.4, 2, 36)
	stripe(track, -1.9, 1.9, 0.4, 34)
	stripe(track, -1.2, -1, 1.2, 4)
	stripe(track, 1, 1.2, 1.2, 4)
	return land, origin
}

func screenStep(d spriteset.Direction) image.Point {
	dx, dy := d.Step()
	return render.Project(resolve.Position{X: dx, Y: dy}, zoom)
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
