package resolve

import (
	"cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/spriteset"
)

// MaxLayers is the most sprites that one vehicle stacks.
const MaxLayers = eval.MaxLayers

// Layer is one sprite of a vehicle. Later layers are drawn over earlier ones.
type Layer struct {
	Sprite   spriteset.SpriteID
	Recolour Recolour
}

// View is where a vehicle is shown. Sets may give each its own sprites.
type View uint8

// The views, numbered as sets know them.
const (
	OnMap       View = 0x00
	InDepotView View = 0x10
	InDetails   View = 0x11
	InList      View = 0x12
	InPurchase  View = 0x20
	InPreview   View = 0x21
)

// GetCustomVehicleSprite appends the layers that the sets give a vehicle to dst.
// It appends none if they give none: the host then draws its own sprite.
//
// A layer's Recolour is [NoRecolour] unless the set names one for that layer;
// [Resolver.Look] fills in the rest. A [Rotor] gives its helicopter's rotor,
// and a [Shadow] nothing: it is drawn from the aircraft's layers.
func (r *Resolver) GetCustomVehicleSprite(dst []Layer, v *Vehicle, view View) []Layer {
	p, n := v.program.Load(), len(dst)
	if p == nil || view != OnMap || r.evaluator.Compiles == eval.Never || cap(dst)-n < MaxLayers {
		r.mustOwn(v)
		return r.appendLayers(dst, r.layers(v, view), v.pose(view))
	}
	pose, m := v.ownPose(), &r.evaluator.Machine
	if p.Only.Number != 0 && p.Numbering == r.stages.serial {
		// Most vehicles come this way, which makes no call. The answer is the same in every World.
		if list := r.stages.list(p.Only.Number, pose.loading()); list.count > 0 {
			dst = dst[:n+1]
			dst[n] = Layer{r.stages.sprite(list, pose), r.layerRecolour(p.Only)}
		}
		return dst
	}
	r.mustOwn(v)
	r.subject.turnTo(v)
	v.load(m)
	for layer := range m.Run(p, false) {
		if list := r.stages.list(layer.Number, pose.loading()); list.count > 0 {
			dst = dst[:n+1]
			dst[n] = Layer{r.stages.sprite(list, pose), r.layerRecolour(layer)}
			n++
		}
	}
	return dst
}

func (r *Resolver) appendLayers(dst []Layer, layers []compile.Result, p pose) []Layer {
	for _, layer := range layers {
		if list := r.stages.list(layer.Number, p.loading()); list.count > 0 {
			dst = append(dst, Layer{r.stages.sprite(list, p), r.layerRecolour(layer)})
		}
	}
	return dst
}

// layerRecolour returns the map that a layer of a sprite stack names.
func (r *Resolver) layerRecolour(layer compile.Result) Recolour {
	return r.numbering.Recolour(uint16(layer.Value))
}

// Look appends all that is to be drawn for a vehicle to dst: its custom sprites
// or else the game's own, each with the Recolour that it is drawn in.
func (r *Resolver) Look(dst []Layer, v *Vehicle, view View) []Layer {
	r.mustOwn(v)
	start := len(dst)
	dst = r.GetCustomVehicleSprite(dst, v, view)
	if len(dst) == start {
		dst = v.appendBuiltIn(dst, v.pose(view), NoRecolour)
	}
	if len(dst) > start {
		own := r.recolour(v)
		for i := start; i < len(dst); i++ {
			dst[i].Recolour = v.finalRecolour(dst[i].Recolour, own)
		}
	}
	return dst
}

// Recolour returns the map for those of a vehicle's layers that name none.
func (r *Resolver) Recolour(v *Vehicle) Recolour {
	r.mustOwn(v)
	return r.recolour(v)
}

func (r *Resolver) recolour(v *Vehicle) Recolour {
	switch {
	case v.role >= Shadow:
		return NoRecolour
	case v.Crashed():
		return WreckRecolour
	}
	answer := cargoset.Failed
	if v.Type().Callbacks&AnswersRecolour != 0 {
		answer = r.answer(v, feature.Question{Callback: feature.Recolour})
	}
	return v.liveryIn(&r.world.globals).recolour(v.Type(), answer, r.numbering)
}

func (v *Vehicle) finalRecolour(layer, own Recolour) Recolour {
	if v.Crashed() && v.role != Rotor {
		return own
	}
	return cmp.Or(layer, own)
}

// appendBuiltIn appends the game's own sprite for the vehicle, if it has one.
func (v *Vehicle) appendBuiltIn(dst []Layer, p pose, recolour Recolour) []Layer {
	builtIn := &v.Type().BuiltIn
	sprites, d := builtIn.Front, p.index()
	switch {
	case v.role == Shadow:
		return dst
	case v.role == Rotor && sprites.Empty.Count > 0:
		sprites = BuiltInSprites{Empty: spriteset.Subset{First: game.FirstRotorSprite, Count: game.RotorFrames}}
	case builtIn.Only && v.is(mirroredField()):
		sprites = builtIn.Rear
	case v.words.get(overshootField()) != 0:
		d = d.Reverse() // before 15, Train::GetImage and RoadVehicle::GetImage turn only a set's sprites round
	}
	return v.match.catalog.appendBuiltIn(dst, sprites, d, p.bits&poseHalfFull != 0, recolour)
}

func (c *Catalog) appendBuiltIn(dst []Layer, sprites BuiltInSprites, d spriteset.Direction, full bool, recolour Recolour) []Layer {
	if sprites.Empty.Count == 0 {
		return dst
	}
	if sprites.Reversed {
		d = d.Reverse()
	}
	sprite := sprites.Empty.Sprite(d)
	if full {
		sprite += spriteset.SpriteID(sprites.Full)
	}
	return append(dst, Layer{c.Replaced(sprite), recolour})
}
