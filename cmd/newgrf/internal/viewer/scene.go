package viewer

import (
	"image"
	"slices"
	"strconv"

	"al.essio.dev/pkg/shellescape"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// scene is a state, drawn and explained.
type scene struct {
	// Entries are there even with an Error, so that the consist can be mended.
	Entries []entry `json:"entries"`
	Error   string  `json:"error,omitempty"`
	*drawing
}

// entry is a statetext.Item, in pieces that can be joined without quoting.
type entry struct {
	Count   int      `json:"count"`
	Vehicle string   `json:"vehicle"`
	Name    string   `json:"name"`
	Details []string `json:"details"`
	// Flips is set if a player could turn it round.
	Flips bool `json:"flips"`
}

type drawing struct {
	Picture picture `json:"picture"`
	OnMap   bool    `json:"onMap"`
	Parts   []part  `json:"parts"`
	// Compass shows the chosen part in each direction.
	Compass []picture `json:"compass"`
	// Bought is the type that the chosen part was bought as.
	Bought resolve.VehicleTypeID `json:"bought"`
	// Look is the lookKey of the chosen part.
	Look    string            `json:"look"`
	Zoom    pixel.Zoom        `json:"zoom"`
	Year    int               `json:"year"`
	Colours [2]resolve.Colour `json:"colours"`
	// Cargoes are those that something in the consist can carry.
	Cargoes     []cargo              `json:"cargoes"`
	Explanation *inspect.Explanation `json:"explanation"`
	// Sprites has a picture for each of the Explanation's Layers.
	Sprites  []picture `json:"sprites"`
	Problems []string  `json:"problems"`
	Command  string    `json:"command"`
}

type part struct {
	Name string `json:"name"`
	// Box is where it is in the Picture. It is empty if the part is blank, and nil off the map.
	Box *image.Rectangle `json:"box,omitempty"`
}

type cargo struct {
	Label resolve.Label `json:"label"`
	Name  string        `json:"name"`
}

// mostSteps is as much of one walk as the page is sent.
const mostSteps = 1000

func (r *request) scene() (any, error) {
	items, err := statetext.ParseConsist(r.query.Get("consist"))
	if err != nil {
		return nil, err
	}
	var (
		s      scene
		bought int64
	)
	for _, item := range items {
		s.Entries = append(s.Entries, entry{Count: item.Count, Vehicle: statetext.Quote(item.Vehicle), Name: item.Vehicle, Details: append([]string{}, item.Details...)})
		bought += min(int64(item.Count), limits.ViewerVehicles.Max+1)
	}
	err = limits.ViewerVehicles.Check(bought)
	if err == nil {
		s.drawing, err = r.draw()
	}
	if err != nil {
		return scene{Entries: s.Entries, Error: err.Error()}, nil
	}
	return s, r.markFlips(s.Entries)
}

// markFlips tries each entry's type on its own.
func (r *request) markFlips(entries []entry) error {
	typed, err := statetext.ParseQuery(r.query)
	if err != nil {
		return err
	}
	state, err := statetext.Parse(r.set.Catalog, typed)
	if err != nil {
		return err
	}
	world, ahead := r.set.Catalog.NewWorld(), 0
	for i := range entries {
		bought, err := world.Buy(state.Vehicles[ahead].Type)
		if err != nil {
			return err
		}
		entries[i].Flips = bought.Front().CanFlip() == nil
		ahead += entries[i].Count
	}
	return nil
}

func (r *request) draw() (*drawing, error) {
	s, err := r.buildConsist()
	if err != nil {
		return nil, err
	}
	livery := s.consist.Livery()
	d := &drawing{
		Bought: s.chosen.Parts()[0].TypeID(), Zoom: s.renderer.Zoom(), Year: s.world.Date().Year(),
		Colours: [2]resolve.Colour{livery.First, livery.Second},
		Cargoes: s.cargoes(), Explanation: inspect.Explain(r.set, s.world, s.chosen, s.view), Command: r.command(s),
		OnMap: s.view == resolve.OnMap, Sprites: []picture{}, Problems: []string{},
	}
	d.Look = shownLook(d.Explanation)
	small := r.renderers[pixel.Zoom2x]
	stack, err := s.drawLayers(d, small)
	if err != nil {
		return nil, err
	}
	d.Picture, err = s.drawConsist(stack)
	if err != nil {
		return nil, err
	}
	d.Parts = s.parts(d.Picture.Bounds().Min)
	d.Compass, err = s.drawCompass(small)
	return d, err
}

// drawLayers draws each layer of the explanation alone, and returns them.
func (s *shownConsist) drawLayers(d *drawing, r *render.Renderer) (stack []resolve.Layer, err error) {
	cut := func(steps []inspect.Step) []inspect.Step {
		if len(steps) <= mostSteps {
			return steps
		}
		d.Problems = append(d.Problems, "A walk is too long to show here in full: the command below has all of it.")
		return steps[:mostSteps]
	}
	d.Explanation.Recolouring = cut(d.Explanation.Recolouring)
	for i := range d.Explanation.Layers {
		layer := &d.Explanation.Layers[i]
		layer.Steps = cut(layer.Steps)
		var p picture
		if layer.Sprite != nil {
			stack = append(stack, layer.Sprite.Layer)
			if err := r.Sprite(layer.Sprite.Layer).Err(); err != nil {
				d.Problems = append(d.Problems, err.Error())
			}
			p, err = asPicture(s.budget.Stack(r, stack[len(stack)-1:]))
			if err != nil {
				return nil, err
			}
		}
		d.Sprites = append(d.Sprites, p)
	}
	return stack, nil
}

// drawConsist falls back on the layers of the chosen part.
func (s *shownConsist) drawConsist(chosen []resolve.Layer) (picture, error) {
	if scene := s.layOut(); scene != nil {
		return asPicture(s.budget.Scene(s.renderer, scene))
	}
	return asPicture(s.budget.Stack(s.renderer, chosen))
}

func (s *shownConsist) parts(origin image.Point) (parts []part) {
	for _, v := range s.consist.Vehicles() {
		p := part{Name: naming.PartName(v)}
		if s.view == resolve.OnMap && v.Role() != resolve.Rotor {
			p.Box = new(s.renderer.Bounds(onMap(s.world, v)).Sub(origin))
		}
		parts = append(parts, p)
	}
	return parts
}

// drawCompass turns the consist, so it comes last.
func (s *shownConsist) drawCompass(r *render.Renderer) (pictures []picture, err error) {
	shown, front := around(s.chosen), s.consist.Front().Position()
	for d := range spriteset.Direction(spriteset.Directions) {
		render.LineUp(s.world.Catalog(), s.consist, front, d)
		p, err := asPicture(s.budget.Scene(r, onMap(s.world, shown...)))
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, p)
	}
	return pictures, nil
}

func (s *shownConsist) cargoes() []cargo {
	var carried resolve.CargoMask
	for _, v := range s.consist.Vehicles() {
		carried |= v.Type().Cargoes()
	}
	cargoes := []cargo{}
	for slot, c := range s.world.Catalog().Cargoes() {
		if carried.Has(slot) {
			cargoes = append(cargoes, cargo{c.Label, c.Name})
		}
	}
	return cargoes
}

// command returns the command line that explains what is shown.
func (r *request) command(s *shownConsist) string {
	words := slices.Concat([]string{"newgrf", "explain"}, r.config.Arguments, s.state.Args())
	if climate := r.query.Get("climate"); climate != "" {
		words = append(words, "--climate="+climate)
	}
	for _, param := range r.query["param"] {
		words = append(words, "--param="+param)
	}
	return shellescape.QuoteCommand(append(words, "--position="+strconv.Itoa(s.chosen.Index())))
}
