package host

import (
	"fmt"
	"image"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/pixel"
	"github.com/newgrf-go/newgrf/render"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// examine answers for a consist that the game is running. It supplies no variable, so these are the defaults.
func (g *Game) examine(r *record) (answer runningAnswer, err error) {
	c, err := g.build(g.world, &r.consistRecord)
	if err != nil {
		return answer, err
	}
	for i, v := range c.Vehicles() {
		v.SetMovement(r.Vehicles[i].Movement)
	}
	c.SetMotion(0)
	c.AddMotion(c.Speed())

	const varMotion = 0x46
	answer.Vehicles = make([]runningVehicle, c.Len())
	for i, v := range c.Vehicles() {
		a := &answer.Vehicles[i]
		a.Values = g.read(v, r.Variables)
		a.Rolled, _ = g.world.Read(v, cargoset.Input{Variable: varMotion})
		if i > 0 {
			a.Spacing = render.Spacing(c.Vehicle(i-1), v)
		}
	}
	answer.Triggers, err = g.trigger(c, r.Triggers)
	if err != nil {
		return answer, err
	}
	g.placeOnMap(c, r.Vehicles, answer.Vehicles)
	g.placeInDepot(c, answer.Vehicles)
	return answer, nil
}

// read returns the values of some variables, with nil for one that the vehicle lacks.
func (g *Game) read(v *resolve.Vehicle, variables [][2]uint32) (values []*uint32) {
	for _, variable := range variables {
		values = append(values, nil)
		if value, ok := g.world.Read(v, cargoset.Input{Variable: cargoset.Variable(variable[0]), Param: variable[1]}); ok {
			values[len(values)-1] = &value
		}
	}
	return values
}

func (g *Game) trigger(c *resolve.Consist, events []triggerRecord) ([]triggerAnswer, error) {
	answers := make([]triggerAnswer, len(events))
	for i, e := range events {
		if e.Position < 0 || e.Position >= c.Len() {
			return nil, fmt.Errorf("trigger %d: no vehicle is at position %d", i, e.Position)
		}
		g.world.SetRandomSource(&e.Random)
		c.Vehicle(e.Position).Trigger(e.Event)
		for _, v := range c.Vehicles() {
			bits, _ := g.world.Read(v, cargoset.Input{Variable: cargoset.VarRandom})
			answers[i].After = append(answers[i].After, bits)
		}
	}
	return answers, nil
}

func (g *Game) placeOnMap(c *resolve.Consist, states []vehicleRecord, answers []runningVehicle) {
	scene := render.NewScene(g.Set.Catalog)
	// An aircraft's record has the ground below it, and its shadow's the ground there.
	scene.Ground = func(_, y int32) int32 {
		if y == states[0].At[1] {
			return states[0].Ground
		}
		return states[1].Ground
	}
	for d := range spriteset.Direction(spriteset.Directions) {
		c.SetDirection(d)
		for i, v := range c.Vehicles() {
			v.SetHidden(false)
			scene.Reset()
			scene.AddVehicle(&g.world.Resolver, v)
			for n, at := range anchors(scene, pixel.Zoom4x) {
				answers[i+n].Anchors = append(answers[i+n].Anchors, at)
			}
		}
	}
}

func (g *Game) placeInDepot(c *resolve.Consist, answers []runningVehicle) {
	if !c.Front().Type().Kind.OnGround() {
		return
	}
	scene := render.NewScene(g.Set.Catalog)
	c.SetDirection(spriteset.West)
	scene.AddDepotView(&g.world.Resolver, c)
	for i, at := range anchors(scene, pixel.Zoom1x) {
		answers[i].InDepot = at
	}
}

// anchors lists where the scene's vehicles go, in the order of a consist. Layers of one vehicle share an anchor.
func anchors(scene *render.Scene, zoom pixel.Zoom) (places [][2]int) {
	var bodies, shadows []image.Point
	for p := range scene.Placements() {
		list := &bodies
		if p.Shadow {
			list = &shadows
		}
		if n := len(*list); n == 0 || (*list)[n-1] != p.At(zoom) {
			*list = append(*list, p.At(zoom))
		}
	}
	if len(shadows) > 0 {
		bodies = slices.Insert(bodies, 1, shadows...)
	}
	for _, at := range bodies {
		places = append(places, [2]int{at.X, at.Y})
	}
	return places
}

// putInDepot gives a new consist the state in which the game builds it.
func putInDepot(c *resolve.Consist) {
	c.SetDirection(spriteset.NorthEast)
	c.Front().SetPosition(resolve.Position{Z: 1}) // an aircraft stands just above its shadow
	for _, v := range c.Vehicles() {
		v.SetHidden(true)
		v.SetStopped(v.Role() == resolve.Engine)
		v.SetMovement([...]resolve.Movement{resolve.InDepot, resolve.RoadInDepot, resolve.InDepot, resolve.InHangar}[v.Type().Kind])
	}
}
