package inspect

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vocabulary"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/internal/nml"
	"github.com/newgrf-go/newgrf/internal/shown"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Explanation tells how one lookup went. Its text may hold a set's own words.
type Explanation struct {
	Vehicle string       `json:"vehicle"`
	Kind    resolve.Kind `json:"kind"`
	Number  uint16       `json:"number"`
	// Position counts from 0 at the front of the consist, as sets do.
	Position int `json:"position"`
	// Situation says where and when the vehicle is shown, and what it holds.
	Situation string `json:"situation"`
	Match     Match  `json:"override"`
	// Layers has one for each walk of the stack, and lastly one for the game's
	// own sprite if the walks gave none.
	Layers []ExplainedLayer `json:"layers"`
	// Recolouring is the walk of the colour_mapping callback, if the vehicle has one.
	Recolouring []Step `json:"recolouring,omitempty"`
}

// ExplainedLayer is one walk for a sprite, and what came of it.
type ExplainedLayer struct {
	Steps []Step `json:"steps,omitempty"`
	// Sprite is nil if the walk gave none.
	Sprite *ExplainedSprite `json:"sprite,omitempty"`
	// Outcome says in words what is drawn.
	Outcome string `json:"outcome"`
}

// ExplainedSprite is what one layer draws.
type ExplainedSprite struct {
	// Layer is what [resolve.Resolver.Look] gives.
	Layer resolve.Layer `json:"-"`
	// File is empty for one of the game's own sprites. Number is as grfcodec counts.
	File   string `json:"file,omitempty"`
	Number int    `json:"number"`
	// Source is empty until [Explanation.Name] has found it.
	Source nml.Place `json:"source,omitzero"`
	// First and Count are the Subset that the sprite is from. Count is 0 for the game's own.
	First    int    `json:"first,omitempty"`
	Count    int    `json:"count,omitempty"`
	Recolour string `json:"recolour"`
	// Blank is set if it has no visible pixel.
	Blank bool `json:"blank,omitempty"`
}

// Explain follows the lookup for one vehicle of a World made from the set's
// Catalog. In the purchase list and the preview, only the vehicle's type and
// role count.
func Explain(set *grf.Set, world *resolve.World, v *resolve.Vehicle, view resolve.View) *Explanation {
	q := explained{set, shown.Lookup{World: world, Vehicle: v, View: view}}
	t := v.Type()
	e := &Explanation{
		Vehicle: naming.PartName(v), Kind: t.Kind, Number: t.LocalID, Position: v.Index(),
		Situation: q.situation(), Match: q.match(),
	}
	n := newStepRecorder(q)
	plain := world.NewPlainResolver(n)
	custom := q.Custom(plain)
	e.Layers = q.layers(n.takeWalks(), custom)
	n.glossary.Callback = feature.Recolour
	q.askRecolour(plain)
	if len(n.walks) > 0 {
		e.Recolouring = n.walks[0].steps
	}
	return e
}

// Name gives each Step and sprite its Source.
func (e *Explanation) Name(sources *nml.Sources) {
	nameSteps(e.Recolouring, sources)
	for _, layer := range e.Layers {
		nameSteps(layer.Steps, sources)
		if s := layer.Sprite; s != nil {
			s.Source = sources.At(s.File, s.Number)
		}
	}
}

func nameSteps(steps []Step, sources *nml.Sources) {
	for i, step := range steps {
		steps[i].Source = sources.At(step.File, step.Sprite)
	}
}

// explained is the lookup to explain.
type explained struct {
	set *grf.Set
	shown.Lookup
}

func (q explained) askRecolour(r *resolve.Resolver) {
	if !q.Unbought() {
		r.Recolour(q.Vehicle)
	} else if q.Vehicle.Type().Callbacks&resolve.AnswersRecolour != 0 && !q.IsRotor() {
		r.TypeCallback(q.Vehicle.TypeID(), feature.Recolour, 0, 0)
	}
}

// fill is what picks a Subset from the sprites. A rotor goes by its helicopter.
func (q explained) fill(sprites *cargoset.Sprites) spriteset.Fill {
	v := q.Vehicle
	if q.Unbought() {
		return sprites.PurchaseFill()
	} else if q.IsRotor() {
		v = v.Consist().Front()
	}
	return spriteset.Fill{Load: v.Load(), Capacity: v.Capacity(), Loading: v.Consist().Loading()}
}

func (q explained) situation() string {
	v := q.Vehicle
	words := fmt.Sprintf("%s on %v", vocabulary.View(q.View), q.World.Date())
	if q.Unbought() {
		return words
	}
	if n := v.Consist().Len(); n > 1 {
		words += fmt.Sprintf(", at position %d of 0..%d", v.Index(), n-1)
	}
	if v.Capacity() > 0 {
		words += fmt.Sprintf(", holding %d of %d %v", v.Load(), v.Capacity(), q.set.Catalog.Cargo(v.Cargo()).Label)
	}
	return words
}

// layers pairs the walks with the layers that they gave.
func (q explained) layers(walks []recordedWalk, custom []resolve.Layer) []ExplainedLayer {
	layers, look := []ExplainedLayer{}, q.Look()
	r := render.New(q.set, render.Options{})
	drawn := 0
	for _, walk := range walks {
		layer := ExplainedLayer{Steps: walk.steps, Outcome: "no sprite"}
		if subset := walk.subset; subset.Count > 0 {
			s := q.sprite(r, look[drawn])
			index := int(s.Layer.Sprite - subset.First)
			s.First, s.Count = s.Number-index, int(subset.Count)
			layer.Sprite = s
			layer.Outcome = fmt.Sprintf("%s: offset %d in the spriteset is %s, %s", q.facingWords(), index, s.name(), q.colouring(s, custom[drawn].Recolour))
			drawn++
		}
		layers = append(layers, layer)
	}
	if drawn == 0 && len(look) > 0 {
		s := q.sprite(r, look[0])
		outcome := fmt.Sprintf("the game's own look stands in: %s, %s", s.name(), q.colouring(s, resolve.NoRecolour))
		layers = append(layers, ExplainedLayer{Sprite: s, Outcome: outcome})
	}
	return layers
}

func (q explained) sprite(r *render.Renderer, layer resolve.Layer) *ExplainedSprite {
	s := &ExplainedSprite{Layer: layer, Recolour: layer.Recolour.String(), Blank: !shown.IsVisible(r, layer)}
	s.File, s.Number = q.locate(layer.Sprite)
	return s
}

func (q explained) locate(id spriteset.SpriteID) (file string, number int) {
	if index, number, ok := q.set.Locate(id); ok {
		return q.set.GRFs[index].File, number
	}
	return "", int(id)
}

func (s *ExplainedSprite) name() string {
	switch {
	case s.File == "":
		return fmt.Sprintf("base sprite %d", s.Number)
	case s.Blank:
		return fmt.Sprintf("sprite %d (blank)", s.Number)
	}
	return fmt.Sprintf("sprite %d", s.Number)
}

// facingWords says what picks the sprite from its Subset.
func (q explained) facingWords() string {
	v := q.Vehicle
	if q.IsRotor() {
		return "by the rotor's frame"
	}
	words := "facing " + q.Facing().String()
	if !q.Unbought() && v.Flipped() {
		words += " but flipped"
	}
	if !q.Unbought() && v.Part().Mirrored {
		words += " and drawn back to front"
	}
	return words
}

// colouring says how a sprite is recoloured and why, given the map that its own layer named.
func (q explained) colouring(s *ExplainedSprite, named resolve.Recolour) string {
	r := s.Layer.Recolour
	_, isCompany := r.Company()
	_, _, isPair := r.TwoColours()
	words := "recoloured with " + s.Recolour
	if isCompany || isPair {
		words = "in " + s.Recolour
	}
	switch {
	case r == resolve.NoRecolour:
		return "not recoloured"
	case r == named:
		return words + " (from register 0x100)"
	case q.Vehicle.Crashed() && !q.Unbought():
		return "in the greys of a wreck"
	}
	return words
}
