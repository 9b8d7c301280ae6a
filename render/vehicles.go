package render

import (
	"image"

	"github.com/newgrf-go/newgrf/resolve"
)

// AddFleet puts a Fleet's vehicles on the map at their own positions, but for
// those that are hidden or out of view. After [resolve.Fleet.Update] it needs no
// lookups.
func (s *Scene) AddFleet(fleet *resolve.Fleet) {
	s.Tick = fleet.Tick()
	for c := range fleet.Consists() {
		for _, v := range c.Vehicles() {
			if s.mayShow(v) && v.InView() {
				s.addToMap(v, fleet.Layers)
			}
		}
	}
}

// AddConsist calls [Scene.AddVehicle] for each of a consist's vehicles.
func (s *Scene) AddConsist(r *resolve.Resolver, c *resolve.Consist) {
	for _, v := range c.Vehicles() {
		s.AddVehicle(r, v)
	}
}

// AddVehicle looks a vehicle up and puts it on the map at its own position,
// unless it is hidden. An aircraft brings its shadow and rotor, which need no
// positions of their own, and is their Owner.
func (s *Scene) AddVehicle(r *resolve.Resolver, v *resolve.Vehicle) {
	if s.mayShow(v) {
		s.addToMap(v, lookIn(r, resolve.OnMap))
	}
}

// AddDepotView lays a consist out as the game's depot window does: from the
// origin to the right, each vehicle drawn over the one before. Turn it west
// first, as the game shows it.
func (s *Scene) AddDepotView(r *resolve.Resolver, c *resolve.Consist) {
	left := 0
	for _, v := range c.Vehicles() {
		if comesWithAircraft(v) {
			continue
		}
		at, width := inDepot(v)
		at.x += left
		p := Placement{Owner: v, anchor: at, centre: point{left + width/2, at.y + 2*finest}, placeholder: placeholderFor(v)}
		s.addLayers(r.Look(s.body[:0], v, resolve.InDepotView), p, nil)
		if rotor := rotorOf(v); rotor != nil {
			s.addLayers(r.Look(s.rotor[:0], rotor, resolve.InDepotView), p.blades(rotor), nil)
		}
		left += width
	}
}

// lookup appends a vehicle's layers to dst.
type lookup func(dst []resolve.Layer, v *resolve.Vehicle) []resolve.Layer

func lookIn(r *resolve.Resolver, view resolve.View) lookup {
	return func(dst []resolve.Layer, v *resolve.Vehicle) []resolve.Layer { return r.Look(dst, v, view) }
}

func comesWithAircraft(v *resolve.Vehicle) bool {
	return v.Role() == resolve.Shadow || v.Role() == resolve.Rotor
}

func rotorOf(v *resolve.Vehicle) *resolve.Vehicle {
	if !v.Type().Helicopter {
		return nil
	}
	if last := v.Consist().Vehicle(v.Consist().Len() - 1); last.Role() == resolve.Rotor {
		return last
	}
	return nil
}

// mayShow reports whether a vehicle is worth looking up.
func (s *Scene) mayShow(v *resolve.Vehicle) bool {
	at := v.Position()
	near := s.view.isNear(at) || v.Index() == 0 && v.Type().Kind == resolve.Aircraft && s.view.isNear(s.shadowOf(at))
	return near && !v.Hidden() && !comesWithAircraft(v)
}

func (s *Scene) addToMap(v *resolve.Vehicle, look lookup) {
	layers, at := look(s.body[:0], v), v.Position()
	centre := at
	switch v.Type().Kind {
	case resolve.Aircraft:
		shade := s.shadowOf(at)
		s.addLayers(layers, Placement{Owner: v, Shadow: true, anchor: project(shade)}, &Box{shade, flatBox})
	case resolve.Road:
		centre = advance(at, v.Direction(), (resolve.FullLength-length(v))/2-setBack(v, s.version))
	}
	p := Placement{Owner: v, anchor: project(anchor(v, s.version)), centre: project(centre), placeholder: placeholderFor(v)}
	box := boxOf(v, s.version)
	s.addLayers(layers, p, &box)
	if rotor := rotorOf(v); rotor != nil {
		box.Min.Z, box.Size = box.Min.Z+rotorHeight, flatBox
		s.addLayers(look(s.rotor[:0], rotor), p.blades(rotor), &box)
	}
}

// blades returns the placement for the rotor of the helicopter that p places.
func (p Placement) blades(rotor *resolve.Vehicle) Placement {
	p.anchor, p.centre = p.anchor.moved(image.Pt(0, -rotorHeight)), p.centre.moved(image.Pt(0, -rotorHeight-2))
	p.placeholder = placeholderFor(rotor)
	return p
}

// shadowOf returns where the game's SetAircraftPosition puts a shadow: further
// aside the higher the aircraft flies.
func (s *Scene) shadowOf(at resolve.Position) resolve.Position {
	y := at.Y - (at.Z-s.groundAt(at.X, at.Y-1))>>3
	return resolve.Position{X: at.X, Y: y, Z: s.groundAt(at.X, y)}
}

func (s *Scene) groundAt(x, y int32) int32 {
	switch {
	case s.Ground != nil:
		return s.Ground(x, y)
	case s.land != nil:
		return s.land.Z(x, y)
	}
	return 0
}

// addLayers adds a stack, which is sorted as one, or with no box lies on the
// ground. One placeholder is enough, so only the first layer has it.
func (s *Scene) addLayers(layers []resolve.Layer, p Placement, box *Box) {
	var parent Parent
	for _, p.Layer = range layers {
		switch {
		case box == nil:
			s.addVisible(&s.ground, &p)
		case parent.Shown():
			s.addVisible(&s.chains[parent.box-1], &p)
		default:
			parent = s.addParent(&p, *box)
		}
		p.placeholder = placeholder{}
	}
}
