package render

import (
	"image"

	"github.com/newgrf-go/newgrf/internal/game"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Where the game's DrawTrainEngine puts the heads of a dual-headed engine, in pixels.
const frontHeadOffset, rearHeadOffset = -14, 15

// AddPurchaseView lays a type of vehicle out around the origin as the game's
// purchase list does, with its second head or its rotor, in the World's livery.
func (s *Scene) AddPurchaseView(w *resolve.World, id resolve.VehicleTypeID) {
	catalog := w.Catalog()
	t := catalog.VehicleType(id)
	if t == nil {
		return
	}
	add := func(layers []resolve.Layer, offset image.Point, standIn placeholder) {
		at := point{}.moved(offset)
		s.addLayers(layers, Placement{anchor: at, centre: at, placeholder: standIn}, nil)
	}
	var offset image.Point
	if t.Kind == resolve.Train && t.Environment != nil && !t.BuiltIn.Only {
		offset.Y = t.Environment.DepotOffset
	}
	if t.DualHeaded {
		offset.X = frontHeadOffset
	}
	standIn := placeholderOf(t.Kind, resolve.FullLength, spriteset.West)
	add(w.PurchaseLook(s.body[:0], id, resolve.InPurchase, spriteset.West), offset, standIn)

	switch {
	case t.DualHeaded:
		rear := w.PurchaseLook(s.body[:0], id, resolve.InPurchase, spriteset.East)
		if own := t.BuiltIn.Rear; t.BuiltIn.Only && own.Empty.Count > 0 && len(rear) > 0 {
			facing := spriteset.West // the game's own second heads have sprites to themselves
			if own.Reversed {
				facing = spriteset.East
			}
			rear[0].Sprite = catalog.Replaced(own.Empty.Sprite(facing))
		}
		add(rear, image.Pt(rearHeadOffset, offset.Y), standIn)
	case t.Helicopter:
		rotor := w.PurchaseRotor(s.rotor[:0], id, resolve.InPurchase)
		if len(rotor) == 0 && t.BuiltIn.Front.Empty.Count > 0 {
			rotor = append(rotor, resolve.Layer{Sprite: catalog.Replaced(game.FirstRotorSprite)})
		}
		add(rotor, image.Pt(0, -rotorHeight), placeholder{rotorShape, rotorSpan, spriteset.NorthEast})
	}
}
