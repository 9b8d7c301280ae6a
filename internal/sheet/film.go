package sheet

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/newgrf-go/newgrf/internal/canvas"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/shown"
	"github.com/newgrf-go/newgrf/internal/standin"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
	"github.com/newgrf-go/newgrf/tile"
)

// A film lasts as long as the game's colours take to come round.
const (
	filmTicks = 128
	// ticksPerFrame is as short as browsers will show a frame.
	ticksPerFrame = 2
	// RunningSpeed brings the motion counter round to a multiple of 32 steps in one film, so that wheels loop.
	RunningSpeed = 64
)

// Film draws things without captions, each in one view, side by side. It has one frame unless it is Animated.
type Film struct {
	Renderer  *render.Renderer
	View      resolve.View
	Direction spriteset.Direction
	Animated  bool
	Clear     bool

	// takes has the frames of each thing.
	takes  [][]*image.RGBA
	budget canvas.Budget
}

// take draws one thing. It calls fill for each frame, and tick for each tick between them.
func (f *Film) take(catalog *resolve.Catalog, fill func(*render.Scene), tick func()) error {
	var frames []*image.RGBA
	scene := render.NewScene(catalog)
	f.budget.Limit = limits.FilmPixels
	for n := 0; n == 0 || f.Animated && n < filmTicks/ticksPerFrame; n++ {
		scene.Reset()
		fill(scene)
		frame, err := f.budget.Scene(f.Renderer, scene)
		if err != nil {
			return err
		}
		// Most things stand still, and need their picture only once.
		if n > 0 && samePicture(frame, frames[n-1]) {
			f.budget.Refund(frame)
			frame = frames[n-1]
		}
		frames = append(frames, frame)
		for range ticksPerFrame {
			tick()
		}
	}
	f.takes = append(f.takes, frames)
	return nil
}

// AddConsist adds a consist as it stands, running on the spot at its speed. Given tiles, it is put on its own track.
func (f *Film) AddConsist(world *resolve.World, c *resolve.Consist, tiles *tile.Catalog) error {
	if c.Len() == 0 {
		return ErrNoVehicles
	}
	var way *exhibit.Exhibit
	if tiles != nil {
		var err error
		way, err = exhibit.Way(tiles, c, c.Front().Direction(), world.Date())
		if err != nil {
			return err
		}
	}
	return f.addVehicles(world, vehiclesOf(c), way)
}

func (f *Film) addVehicles(world *resolve.World, vehicles []*resolve.Vehicle, way *exhibit.Exhibit) error {
	c := vehicles[0].Consist()
	fill := func(scene *render.Scene) {
		if way != nil {
			standin.Add(scene, f.Renderer, way)
		}
		scene.Tick = world.Tick()
		f.addView(scene, world, vehicles)
	}
	return f.take(world.Catalog(), fill, func() {
		world.SetTick(world.Tick() + 1)
		c.AddMotion(c.Speed())
		for _, v := range vehicles {
			if v.Role() == resolve.Rotor && c.Speed() > 0 {
				// Frame 0 is the rotor at rest.
				v.SetFrame(1 + int(world.Tick())/ticksPerFrame%(game.RotorFrames-1))
			}
		}
	})
}

func (f *Film) addView(scene *render.Scene, world *resolve.World, vehicles []*resolve.Vehicle) {
	switch f.View {
	case resolve.OnMap:
		for _, v := range vehicles {
			scene.AddVehicle(&world.Resolver, v)
		}
	case resolve.InDepotView:
		scene.AddDepotView(&world.Resolver, vehicles[0].Consist())
	case resolve.InPurchase:
		scene.AddPurchaseView(world, vehicles[0].TypeID())
	default:
		v := shown.FirstVisible(f.Renderer, world, f.View, vehicles)
		for _, layer := range (shown.Lookup{World: world, Vehicle: v, View: f.View}).Look() {
			scene.AddGround(render.Placement{Layer: layer}, resolve.Position{}, image.Point{})
		}
	}
}

// AddTypes adds a new one of each vehicle and tile Type that a contact sheet would show.
func (f *Film) AddTypes(catalog *resolve.Catalog, options Options) error {
	types, err := chosenTypes(catalog, options)
	if err != nil {
		return err
	}
	world := catalog.NewWorld()
	world.SetLivery(options.Livery)
	p := newPainter(world, f.Renderer)
	for _, id := range types {
		world.SetTick(0)
		parts, err := p.buy(id, options)
		if err == nil {
			err = f.addNew(world, parts)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", nameOf(catalog.VehicleType(id)), err)
		}
	}
	for _, id := range options.TileTypes {
		if err := f.addTile(id, options); err != nil {
			return fmt.Errorf("%s: %w", naming.TileName(options.Tiles.Type(id)), err)
		}
	}
	return nil
}

func (f *Film) addNew(world *resolve.World, parts []*resolve.Vehicle) error {
	c := parts[0].Consist()
	render.LineUp(world.Catalog(), c, inFlight, f.Direction)
	if f.Animated {
		c.SetSpeed(RunningSpeed)
	}
	return f.addVehicles(world, parts, nil)
}

func (f *Film) addTile(id tile.TypeID, options Options) error {
	e, err := exhibit.Build(options.Tiles, id, exhibit.Views(options.Tiles, id)[0], options.setting())
	if err != nil {
		return err
	}
	return f.take(options.Tiles.Game(), func(scene *render.Scene) {
		standin.Add(scene, f.Renderer, e)
		scene.Tick = e.Map.Ticks()
	}, e.Map.Tick)
}

// frames returns the size of the film, and a function that draws a frame of it on a picture of that size.
func (f *Film) frames() (count int, size image.Point, paint func(dst *image.RGBA, frame int)) {
	places, size := f.layOut()
	return len(f.takes[0]), size, func(dst *image.RGBA, frame int) {
		clear(dst.Pix)
		if !f.Clear {
			fill(dst, dst.Rect, backgrounds[0])
		}
		for i, take := range f.takes {
			draw.Draw(dst, take[frame].Rect.Add(places[i]), take[frame], take[frame].Rect.Min, draw.Over)
		}
	}
}

// layOut puts the takes in lines, and returns where each one's origin goes. A clear picture has no margin.
func (f *Film) layOut() (origins []image.Point, size image.Point) {
	gap := newStyle(isLarge(f.Renderer)).gap
	margin := gap
	if f.Clear {
		margin = 0
	}
	boxes, area := make([]image.Rectangle, len(f.takes)), 0.0
	for i, take := range f.takes {
		for _, frame := range take {
			boxes[i] = boxes[i].Union(frame.Rect)
		}
		area += float64(boxes[i].Dx()+gap) * float64(boxes[i].Dy()+gap)
	}
	width, at := int(math.Sqrt(area*aspect)), image.Pt(margin, margin)
	for _, box := range boxes {
		if at.X > width {
			at = image.Pt(margin, size.Y+gap)
		}
		origins = append(origins, at.Sub(box.Min))
		size = image.Pt(max(size.X, at.X+box.Dx()), max(size.Y, at.Y+box.Dy()))
		at.X += box.Dx() + gap
	}
	return origins, image.Pt(cmp.Or(size.X+margin, 1), cmp.Or(size.Y+margin, 1))
}
