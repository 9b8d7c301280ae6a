package vehicles

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

func (w *witness) See() *subject.Sight {
	var seen subject.Walks
	plain := w.world.NewPlainResolver(&seen)
	custom, drawn := w.custom(plain), w.drawn(spriteset.North)
	sight := &subject.Sight{Length: w.vehicle.Length()}
	copy(sight.Origins[:], seen.Origins)
	for i, end := range seen.Ends {
		sight.Ends[i] = nothingEnd(end)
		if subset, ok := w.pick(end); ok {
			n, mirrored := len(sight.Layers), w.consist.Vehicle(w.self).Part().Mirrored
			sight.Ends[i] = subject.End{Is: subject.Sprites, Subset: subset, Recolour: custom[n].Recolour, Mirrored: mirrored}
			sight.Layers = append(sight.Layers, subject.Layer{Subset: subset, Recolour: drawn[n].Recolour})
		}
	}
	if len(custom) == 0 {
		w.seeFallback(sight, drawn)
	}
	if !w.part.isRotor() {
		seen = subject.Walks{}
		sight.Ends[subject.Paint] = w.paint(plain)
		copy(sight.Origins[subject.Paint:], seen.Origins)
		sight.Ends[subject.Length] = w.length(plain)
	}
	return sight
}

func (w *witness) custom(r *resolve.Resolver) []resolve.Layer {
	switch {
	case !w.unbuilt():
		return r.GetCustomVehicleSprite(nil, w.vehicle, w.state.View)
	case w.part.isRotor():
		return r.PurchaseRotor(nil, w.vehicle.TypeID(), w.state.View)
	}
	return r.GetCustomPurchaseSprite(nil, w.vehicle.TypeID(), w.state.View, spriteset.North)
}

// pick returns the Subset that the end of a walk shows.
func (w *witness) pick(end cargoset.CargoSet) (spriteset.Subset, bool) {
	set, ok := end.(*cargoset.Sprites)
	switch {
	case !ok:
		return spriteset.Subset{}, false
	case w.unbuilt():
		return set.Pick(set.PurchaseFill())
	}
	v := w.consist.Vehicle(w.self)
	return set.Pick(spriteset.Fill{Load: v.Load(), Capacity: v.Capacity(), Loading: w.consist.Loading()})
}

// seeFallback finds which run of the game's own sprites the one that is drawn, or the one that it replaces, is from.
func (w *witness) seeFallback(sight *subject.Sight, drawn []resolve.Layer) {
	ends := w.part.builtInEnds(w.version, w.unbuilt())
	end := ends[0]
	for i := range spriteset.SpriteID(ends[1].Subset.Count) {
		if len(drawn) > 0 && w.world.Catalog().Replaced(ends[1].Subset.First+i) == drawn[0].Sprite {
			end = ends[1]
		}
	}
	sight.Ends[subject.Fallback] = end
	if len(drawn) > 0 {
		sight.Layers = []subject.Layer{{Subset: end.Subset, Recolour: drawn[0].Recolour, BuiltIn: true}}
	}
}

func (w *witness) paint(r *resolve.Resolver) subject.End {
	t, answer := w.vehicle.Type(), cargoset.Failed
	switch {
	case t.Callbacks&resolve.AnswersRecolour == 0:
	case w.unbuilt():
		answer = r.TypeCallback(w.vehicle.TypeID(), feature.Recolour, 0, 0)
	default:
		answer = r.Callback(w.vehicle, feature.Recolour, 0, 0)
	}
	return paintEnd(w.world.Catalog(), t, answer)
}

func (w *witness) length(r *resolve.Resolver) subject.End {
	if w.part.stock.after == nil || w.unbuilt() {
		return subject.End{}
	}
	answer := cargoset.Failed
	for _, q := range w.part.decisions(w.version, override.NoCargo, false).Settling(feature.Length) {
		answer = r.Callback(w.vehicle, q.Callback, q.Param1, q.Param2)
	}
	return lengthEnd(w.vehicle.Type(), answer)
}
