package host

import (
	"fmt"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// build makes a consist in its recorded state, as a host would from a saved game.
func (g *Game) build(w *resolve.World, r *consistRecord) (*resolve.Consist, error) {
	parts, err := g.parts(r)
	if err != nil {
		return nil, err
	}
	c, err := w.Assemble(parts...)
	if err != nil {
		return nil, err
	}
	front := &r.Vehicles[0]
	c.SetLoading(r.Loading)
	c.SetSpeed(front.Speed)
	c.SetMotion(front.Motion)
	c.SetReversed(front.Reversed)
	if track, ok := w.Catalog().FindTrack(resolve.Train, r.Track); ok {
		if err := c.SetTrack(track); err != nil {
			return nil, err
		}
	}
	for i, v := range c.Vehicles() {
		r.Vehicles[i].restore(v)
	}
	return c, nil
}

// pose builds a consist in a state that the probe made up, and that the game did not run into.
func (g *Game) pose(w *resolve.World, r *consistRecord) (*resolve.Consist, error) {
	c, err := g.build(w, r)
	if err != nil {
		return nil, err
	}
	for i, v := range c.Vehicles() {
		v.SetRolling(i == 0) // the probe moves only the front's counter
		for _, given := range r.Vehicles[i].Given {
			if err := supply(w, c, given); err != nil {
				return nil, err
			}
		}
	}
	return c, nil
}

func (g *Game) parts(r *consistRecord) ([]resolve.Part, error) {
	parts := make([]resolve.Part, len(r.Vehicles))
	var whenNew []resolve.Part
	for i, v := range r.Vehicles {
		id, ok := g.types[v.Engine]
		if !ok {
			return nil, fmt.Errorf("engine %d: unknown vehicle type", v.Engine)
		}
		parts[i] = resolve.Part{
			Type: id, Role: v.Role, Cargo: v.Cargo, Subtype: v.Subtype,
			Capacity: v.Capacity, Length: v.Length, Flipped: v.Flipped, UserData: v.UserData,
		}
		if v.Role != resolve.Articulated {
			whenNew = g.bought[id]
		}
		if len(whenNew) > 0 {
			parts[i].Mirrored, whenNew = whenNew[0].Mirrored, whenNew[1:]
		}
	}
	return parts, nil
}

func (r *vehicleRecord) restore(v *resolve.Vehicle) {
	v.SetLoad(r.Load)
	v.SetDirection(spriteset.Direction(r.Direction))
	v.SetPosition(resolve.Position{X: r.At[0], Y: r.At[1], Z: r.At[2]})
	v.SetRandom(r.Random)
	v.SetBuilt(r.Built)
	v.SetAge(r.Age)
	v.SetMaxAge(r.MaxAge)
	v.SetServiced(r.Serviced)
	v.SetUnloading(r.Unloading)
	v.SetHidden(r.Hidden)
	v.SetStopped(r.Stopped)
	v.SetCrashed(r.Crashed)
	v.SetFrame(r.Frame)
}

// supply tells the library a variable that only a running game knows, unless it has it right already.
func supply(w *resolve.World, c *resolve.Consist, given [4]*int64) error {
	const varMovement = 0xE2
	if given[3] == nil || *given[0] < 0 || *given[0] >= int64(c.Len()) {
		return nil
	}
	v, value := c.Vehicle(int(*given[0])), uint32(*given[3])
	in := cargoset.Input{Variable: cargoset.Variable(*given[1]), Param: uint32(*given[2])}
	if in.Variable == varMovement {
		v.SetMovement(resolve.Movement(value))
	} else if known, _ := w.Read(v, in); known != value {
		return v.SetVariable(in.Variable, in.Param, value)
	}
	return nil
}
