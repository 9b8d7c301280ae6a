package viewer

import (
	"image"
	"net/url"
	"slices"
	"strconv"

	"al.essio.dev/pkg/shellescape"

	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/internal/inspect"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// scene is a state, drawn and explained.
type scene struct {
	Error string `json:"error,omitempty"`
	mending
	stage
	Year     int               `json:"year"`
	Colours  [2]resolve.Colour `json:"colours"`
	Problems []string          `json:"problems"`
	// Movable are the sprites of the chosen part, or of the tiles.
	Movable []movable `json:"movable"`

	// These are for a tile Type. It is shown whole in a Pose, unless it has a TileLook to explain.
	TileLook        string                   `json:"tileLook,omitempty"`
	TileExplanation *inspect.TileExplanation `json:"tileExplanation,omitempty"`
	Tile            string                   `json:"tile,omitempty"`
	Pose            int                      `json:"pose"`

	// The rest, but for the Command, are for a consist.
	Entries []entry `json:"entries"`
	// Renamed is the consist under the names that News tells of.
	Renamed string   `json:"renamed,omitempty"`
	News    []string `json:"news,omitempty"`
	Parts   []part   `json:"parts"`
	// Compass shows the chosen part in each direction.
	Compass []picture `json:"compass"`
	// Bought is the type that the chosen part was bought as, and Entry is its index in Entries.
	Bought resolve.VehicleTypeID `json:"bought"`
	Entry  int                   `json:"entry"`
	// Drawn has the value for each control that the chosen entry overrides.
	Drawn map[string]string `json:"drawn"`
	// Look has the chosen part's layers.
	Look []shownLayer `json:"look"`
	// Cargoes are those that something in the consist can carry, and Liveries are the chosen vehicle's.
	Cargoes     []cargo              `json:"cargoes"`
	Liveries    []choice             `json:"liveries"`
	Explanation *inspect.Explanation `json:"explanation"`
	// Sprites has a picture for each of the Explanation's Layers.
	Sprites []picture `json:"sprites"`
	Command string    `json:"command"`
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
	s := &scene{mending: mending{slices.Clone(r.dropped), url.Values{}}, Problems: []string{}}
	isDropped := func(p string) bool { return !slices.Contains(r.params, p) }
	if slices.ContainsFunc(r.query["param"], isDropped) {
		s.Mended["param"] = slices.DeleteFunc(r.query["param"], isDropped)
	}
	draw := r.consistScene
	if r.query.Has("tile") {
		draw = r.tileScene
	}
	if err := draw(s, r.usableFlags(&s.mending)); err != nil {
		return &scene{Error: err.Error(), Entries: s.Entries}, nil
	}
	return s, nil
}

// consistScene leaves the Entries even if it fails, so that the consist can be mended.
func (r *request) consistScene(d *scene, flags choose.State) (err error) {
	d.Entries, err = parseEntries(r.query.Get("consist"), r.query.Get("bits"))
	if err != nil {
		return err
	}
	d.News = r.follow(d.Entries)
	if d.News != nil {
		d.Renamed = consistText(d.Entries)
	}
	usable, err := r.usableEntries(&d.mending, flags, d.Entries)
	if err != nil {
		return err
	}
	d.Entries = usable
	s, err := r.buildConsist(flags, usable)
	if err != nil {
		return err
	}
	d.Problems = append(d.Problems, r.strangers(usable)...)
	if s.noWay != "" {
		d.Problems = append(d.Problems, s.noWay)
	}
	s.describe(d)
	d.Explanation = inspect.Explain(r.set, s.world, s.chosen, s.view)
	d.Explanation.Name(r.sources())
	d.Command, err = r.command(s)
	if err != nil {
		return err
	}
	return r.drawConsist(d, s)
}

// describe fills in what the page's controls show.
func (s *shownConsist) describe(d *scene) {
	first, livery := s.chosen.Parts()[0], s.consist.Livery()
	d.Bought, d.Year, d.Colours = first.TypeID(), s.world.Date().Year(), [2]resolve.Colour{livery.First, livery.Second}
	d.Entry = slices.IndexFunc(s.entries, func(e entry) bool { return slices.Contains(e.bought, first) })
	d.Cargoes, d.Drawn = s.cargoes(), map[string]string{}
	carrier := s.chosen
	if i := slices.IndexFunc(first.Parts(), func(v *resolve.Vehicle) bool { return v.Capacity() > 0 }); i >= 0 && carrier.Capacity() == 0 {
		carrier = first.Parts()[i]
	}
	if s.entries[d.Entry].overrides("cargo") {
		d.Drawn["cargo"] = s.world.Catalog().Cargo(carrier.Cargo()).Label.String()
	}
	if s.entries[d.Entry].overrides("load") {
		d.Drawn["load"] = strconv.Itoa(100 * int(carrier.Load()) / max(int(carrier.Capacity()), 1))
	}
	d.Drawn["livery"] = strconv.Itoa(int(carrier.Subtype()))
	for _, refit := range first.Refits() {
		if refit.Cargo == carrier.Cargo() && refit.SubtypeName != "" {
			d.Liveries = append(d.Liveries, choice{naming.SubtypeName(refit.SubtypeName), strconv.Itoa(int(refit.Subtype))})
		}
	}
}

func (r *request) drawConsist(d *scene, s *shownConsist) error {
	small := r.renderers[pixel.Zoom2x]
	stack, err := s.drawLayers(d, small)
	if err != nil {
		return err
	}
	var ids []spriteset.SpriteID
	for _, layer := range stack {
		ids = append(ids, layer.Sprite)
	}
	d.Look, d.Movable = shownLook(stack), r.movables(ids)
	var renderer *render.Renderer
	d.stage, renderer, err = r.drawStage(s.budget, func(r *render.Renderer) *render.Scene { return s.layOut(r, stack) })
	if err != nil {
		return err
	}
	d.Ground = "window"
	if s.view == resolve.OnMap {
		d.Ground = s.consist.Front().Type().Kind.String()
	}
	d.Parts = s.parts(renderer, d.Picture.Bounds().Min)
	d.Compass, err = s.drawCompass(small)
	return err
}

func (s *scene) cut(steps []inspect.Step) []inspect.Step {
	if len(steps) <= mostSteps {
		return steps
	}
	s.Problems = append(s.Problems, "A walk is too long to show here in full: the command below has all of it.")
	return steps[:mostSteps]
}

// drawLayers draws each layer of the explanation alone, and returns them.
func (s *shownConsist) drawLayers(d *scene, r *render.Renderer) (stack []resolve.Layer, err error) {
	d.Explanation.Recolouring = d.cut(d.Explanation.Recolouring)
	for i := range d.Explanation.Layers {
		layer := &d.Explanation.Layers[i]
		layer.Steps = d.cut(layer.Steps)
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

func (s *shownConsist) parts(r *render.Renderer, origin image.Point) (parts []part) {
	for _, v := range s.consist.Vehicles() {
		p := part{Name: naming.PartName(v)}
		if s.view == resolve.OnMap && v.Role() != resolve.Rotor {
			p.Box = new(r.Bounds(onMap(s.world, v)).Sub(origin))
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
func (r *request) command(s *shownConsist) (string, error) {
	_, plain, err := withConsist(s.flags, s.entries).Build(r.set.Catalog)
	if err != nil {
		return "", err
	}
	words := r.commandFor(withConsist(s.flags, exactly(s.entries, plain)))
	return shellescape.QuoteCommand(append(words, "--position="+strconv.Itoa(s.chosen.Index()))), nil
}

func (r *request) commandFor(state choose.State) []string {
	words := slices.Concat([]string{"newgrf", "explain"}, r.config.Arguments, state.Args())
	if climate := r.query.Get("climate"); climate != "" {
		words = append(words, "--climate="+climate)
	}
	for _, param := range r.params {
		words = append(words, "--param="+param)
	}
	return words
}
