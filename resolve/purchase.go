package resolve

import (
	"cmp"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/spriteset"
)

// prototype returns a stand-in for a type that is not yet bought, or nil for an unknown type.
func (r *Resolver) prototype(id VehicleTypeID) *Vehicle {
	c := r.world.catalog
	if c.VehicleType(id) == nil {
		return nil
	}
	r.unbuilt.match = c.purchaseMatch(id)
	return &r.unbuilt
}

// purchaseMatch has no vehicle to hold on to it. The Catalog does, so that a lookup need not go to the cache.
func (c *Catalog) purchaseMatch(id VehicleTypeID) *match {
	m := c.forPurchase[id].Load()
	if m == nil {
		m = c.match(override.Key{Vehicle: id, Engine: override.NoEngine, Cargo: override.Purchase})
		c.forPurchase[id].Store(m)
	}
	return m
}

// GetCustomPurchaseSprite is [Resolver.GetCustomVehicleSprite] for a type of
// vehicle that is not yet bought, in [InPurchase] or [InPreview]. The game draws
// it facing west, and a second head facing east. An unknown type gives nothing.
func (r *Resolver) GetCustomPurchaseSprite(dst []Layer, id VehicleTypeID, view View, d spriteset.Direction) []Layer {
	return r.appendUnbuilt(dst, id, view, false, d)
}

// PurchaseRotor appends the rotor that the set gives a helicopter which is not yet bought.
func (r *Resolver) PurchaseRotor(dst []Layer, id VehicleTypeID, view View) []Layer {
	return r.appendUnbuilt(dst, id, view, true, 0)
}

func (r *Resolver) appendUnbuilt(dst []Layer, id VehicleTypeID, view View, rotor bool, d spriteset.Direction) []Layer {
	v := r.prototype(id)
	if v == nil || v.Type().BuiltIn.Only || rotor && v.match.rotor == nil {
		return dst
	}
	layers, _ := r.evaluator.Ask(r.aim(v, rotor), feature.Question{Param1: uint32(view)})
	for _, layer := range layers {
		set := r.stages.sets[layer.Number-1]
		if subset, ok := set.Pick(set.PurchaseFill()); ok {
			dst = append(dst, Layer{subset.Sprite(d), r.layerRecolour(layer)})
		}
	}
	return dst
}

// PurchaseLook is [Resolver.Look] for a type of vehicle that is not yet bought, in the World's livery.
func (r *Resolver) PurchaseLook(dst []Layer, id VehicleTypeID, view View, d spriteset.Direction) []Layer {
	w := r.world
	t, start := w.catalog.VehicleType(id), len(dst)
	if t == nil {
		return dst
	}
	dst = r.GetCustomPurchaseSprite(dst, id, view, d)
	if len(dst) == start {
		dst = w.catalog.appendBuiltIn(dst, t.BuiltIn.Front, d, false, NoRecolour)
	}
	answer := cargoset.Failed
	if t.Callbacks&AnswersRecolour != 0 {
		answer = r.TypeCallback(id, feature.Recolour, 0, 0)
	}
	for i := start; i < len(dst); i++ {
		dst[i].Recolour = cmp.Or(dst[i].Recolour, r.prototype(id).liveryIn(&w.globals).recolour(t, answer, w.catalog.numbering))
	}
	return dst
}
