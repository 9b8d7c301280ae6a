// Package shown looks one part of a consist up in any view, whether or not that is one for bought vehicles.
package shown

import (
	"slices"

	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Lookup is a vehicle in a view. In the purchase list and the preview, only its type and role count.
type Lookup struct {
	World   *resolve.World
	Vehicle *resolve.Vehicle
	View    resolve.View
}

// Unbought reports whether the View shows only a type.
func (l Lookup) Unbought() bool {
	return l.View == resolve.InPurchase || l.View == resolve.InPreview
}

// IsRotor reports whether the Vehicle is a helicopter's rotor.
func (l Lookup) IsRotor() bool { return l.Vehicle.Role() == resolve.Rotor }

// Facing returns the direction that it is shown in.
func (l Lookup) Facing() spriteset.Direction {
	switch {
	case !l.Unbought():
		return l.Vehicle.Direction()
	case l.Vehicle.Role() == resolve.RearHead:
		return spriteset.East
	}
	return spriteset.West
}

// Custom returns the layers that the Vehicle's set gives.
func (l Lookup) Custom(r *resolve.Resolver) []resolve.Layer {
	switch {
	case !l.Unbought():
		return r.GetCustomVehicleSprite(nil, l.Vehicle, l.View)
	case l.IsRotor():
		return r.PurchaseRotor(nil, l.Vehicle.TypeID(), l.View)
	}
	return r.GetCustomPurchaseSprite(nil, l.Vehicle.TypeID(), l.View, l.Facing())
}

// Look returns all that is drawn.
func (l Lookup) Look() []resolve.Layer {
	switch {
	case !l.Unbought():
		return l.World.Look(nil, l.Vehicle, l.View)
	case l.IsRotor():
		return l.Custom(&l.World.Resolver)
	}
	return l.World.PurchaseLook(nil, l.Vehicle.TypeID(), l.View, l.Facing())
}

// FirstVisible returns the first of the vehicles that shows a pixel in a view,
// or else the first of all. Many sets put a blank part ahead of the one that is drawn.
func FirstVisible(r *render.Renderer, world *resolve.World, view resolve.View, vehicles []*resolve.Vehicle) *resolve.Vehicle {
	i := slices.IndexFunc(vehicles, func(v *resolve.Vehicle) bool {
		return IsVisible(r, Lookup{world, v, view}.Look()...)
	})
	return vehicles[max(i, 0)]
}

// IsVisible reports whether any of the layers draws a pixel. One whose pixels
// cannot be had counts, since the game would draw something there.
func IsVisible(r *render.Renderer, layers ...resolve.Layer) bool {
	return slices.ContainsFunc(layers, func(layer resolve.Layer) bool {
		sprite := r.Sprite(layer)
		return sprite.Err() != nil || !sprite.Image().Bounds().Empty()
	})
}
