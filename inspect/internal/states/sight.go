package states

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Sight is what a Witness shows.
type Sight struct {
	// Ends are those that the Subject's Graphs come to, as found by the plain walk.
	Ends [len(Graphs{})]End
	// Origins say where each walk ended: at the last CargoSet that has a place in a file.
	Origins [len(Graphs{})]cargoset.Origin
	Layers  []Layer
}

// Layer is a [resolve.Layer] in all its directions.
type Layer struct {
	spriteset.Subset
	Recolour resolve.Recolour
	// BuiltIn is set if the sprites are the game's own.
	BuiltIn bool
}

// walks follows the plain walk of each layer.
type walks struct {
	ends    []cargoset.CargoSet
	origins []cargoset.Origin
	last    cargoset.Origin
}

func (o *walks) Enter(set cargoset.CargoSet, depth int) {
	if depth > 0 {
		return
	}
	if origin := cargoset.OriginOf(set); origin != (cargoset.Origin{}) {
		o.last = origin
	}
	switch set.(type) {
	case *cargoset.Switch, *cargoset.Random:
	default:
		o.ends, o.origins, o.last = append(o.ends, set), append(o.origins, o.last), cargoset.Origin{}
	}
}

func (*walks) Read(cargoset.Input, uint32, bool)          {}
func (*walks) Term(*cargoset.Switch, int, uint32, uint32) {}
func (*walks) Chose(*cargoset.Random, int)                {}

// See looks the Subject up.
func (w *Witness) See() *Sight {
	var seen walks
	plain := w.World.NewPlainResolver(&seen)
	custom, drawn := w.custom(plain), w.Drawn(spriteset.North)
	sight := new(Sight)
	copy(sight.Origins[:], seen.origins)
	for i, end := range seen.ends {
		switch set := end.(type) {
		case *cargoset.Sprites:
			subset, ok := set.Pick(w.fill(set))
			if sight.Ends[i] = layerEnd(set, subset, false, 0); ok {
				n := len(sight.Layers)
				sight.Ends[i] = layerEnd(set, subset, true, custom[n].Recolour)
				sight.Layers = append(sight.Layers, Layer{Subset: subset, Recolour: drawn[n].Recolour})
			}
		case *cargoset.Undefined:
			sight.Ends[i] = End{Is: Nothing, Cause: set}
		default:
			sight.Ends[i] = End{Is: Nothing}
		}
	}
	if len(custom) == 0 && len(drawn) > 0 {
		sight.Layers = []Layer{{w.builtIn(drawn[0].Sprite), drawn[0].Recolour, true}}
	}
	if t := w.Vehicle.Type(); t.BuiltIn.Only {
		sight.Ends[0] = End{Is: BuiltInEmpty}
		if f := w.fill(&cargoset.Sprites{}); t.BuiltIn.Front.Full != 0 && f.Load > 0 && 2*uint32(f.Load) >= uint32(f.Capacity) {
			sight.Ends[0].Is = BuiltInFull
		}
	}
	seen = walks{}
	if sight.Ends[PaintGraph] = w.paint(plain); len(seen.origins) > 0 {
		sight.Origins[PaintGraph] = seen.origins[0]
	}
	return sight
}

func (w *Witness) custom(r *resolve.Resolver) []resolve.Layer {
	switch {
	case BuiltViews.Has(uint32(w.View)):
		return r.GetCustomVehicleSprite(nil, w.Vehicle, w.View)
	case w.Vehicle.Role() == resolve.Rotor:
		return r.PurchaseRotor(nil, w.Vehicle.TypeID(), w.View)
	}
	return r.GetCustomPurchaseSprite(nil, w.Vehicle.TypeID(), w.View, spriteset.North)
}

func (w *Witness) fill(set *cargoset.Sprites) spriteset.Fill {
	if UnbuiltViews.Has(uint32(w.View)) {
		return set.PurchaseFill()
	}
	v := w.Vehicle.Consist().Vehicle(w.seating.self)
	return spriteset.Fill{Load: v.Load(), Capacity: v.Capacity(), Loading: v.Consist().Loading()}
}

func (w *Witness) paint(r *resolve.Resolver) End {
	switch {
	case w.Vehicle.Type().Callbacks&resolve.AnswersRecolour == 0 || w.Vehicle.Role() == resolve.Rotor:
		return End{}
	case UnbuiltViews.Has(uint32(w.View)):
		return End{Is: Answered, Answer: r.TypeCallback(w.Vehicle.TypeID(), resolve.CallbackRecolour, 0, 0)}
	}
	return End{Is: Answered, Answer: r.Callback(w.Vehicle, resolve.CallbackRecolour, 0, 0)}
}

// builtIn returns the run of the game's own sprites that one of them, or its replacement, is from.
func (w *Witness) builtIn(sprite spriteset.SpriteID) spriteset.Subset {
	candidates := []spriteset.Subset{{First: resolve.FirstRotorSprite, Count: resolve.RotorFrames}}
	for _, own := range []resolve.BuiltInSprites{w.Vehicle.Type().BuiltIn.Front, w.Vehicle.Type().BuiltIn.Rear} {
		candidates = append(candidates, own.Empty, spriteset.Subset{First: own.Empty.First + spriteset.SpriteID(own.Full), Count: own.Empty.Count})
	}
	for _, subset := range candidates {
		for i := range spriteset.SpriteID(subset.Count) {
			if w.World.Catalog().Replaced(subset.First+i) == sprite {
				return subset
			}
		}
	}
	return spriteset.Subset{First: sprite, Count: 1}
}
