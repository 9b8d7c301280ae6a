package resolve

import (
	"fmt"
	"io"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/spriteset"
)

// RestoreFleet makes a Fleet again from what [Fleet.Save] wrote, and reads no
// further. Its first update lists every vehicle in view.
//
// The Catalog may have its sets in another order, or more of them: vehicle
// types are found by GRFID and number, and cargoes and tracks by label. If any
// that the Fleet uses is not there, the error is a [*MissingError].
func (c *Catalog) RestoreFleet(r io.Reader) (*Fleet, error) {
	body, err := saveFormat.Read(r)
	if err != nil {
		return nil, err
	}
	d := &decoder{body}
	f := c.NewFleet()
	d.restoreWorld(f.World)
	names := d.names()
	if d.Err != nil {
		return nil, d.Err
	}
	numbers, err := c.renumber(names)
	if err != nil {
		return nil, err
	}
	restorer := restorer{decoder: d, fleet: f, numbers: numbers}
	for number := 0; d.More(); number++ {
		if err := restorer.restoreConsist(number); err != nil {
			return nil, fmt.Errorf("consist %d: %w", number, err)
		}
	}
	return f, nil
}

func (d *decoder) restoreWorld(w *World) {
	saved := get[savedWorld](d)
	w.SetDate(Date(saved.Date))
	w.SetTick(saved.Tick)
	w.SetLivery(saved.Livery.restored())
	if random := d.Random(); random != nil {
		w.SetRandomSource(random)
	}
	for _, supplied := range d.variables() {
		if err := w.SetVariable(cargoset.Variable(supplied.Variable), supplied.Value); err != nil {
			d.Fail(err.Error())
		}
	}
	if d.Version < 2 {
		return
	}
	for range d.Count((lastCompany + 1) * int64(schemeCount)) {
		saved := get[savedScheme](d)
		w.SetSchemeLivery(Scheme(saved.Scheme), saved.Livery.restored())
	}
}

func (d *decoder) variables() (all []savedVariable) {
	for range d.Count(limits.SuppliedVariables.Max) {
		all = append(all, get[savedVariable](d))
	}
	return all
}

func (l savedLivery) restored() Livery { return Livery{l.Company, Colour(l.First), Colour(l.Second)} }

type restorer struct {
	*decoder
	fleet   *Fleet
	numbers renumbering

	// These are for the consist in hand, and are kept only to be used again.
	vehicles []savedVehicle
	supplied [][]savedVariable
	parts    []Part
}

func (r *restorer) restoreConsist(number int) error {
	count := get[uint16](r.decoder)
	if count == 0 {
		return r.Err
	}
	saved := get[savedConsist](r.decoder)
	r.vehicles, r.supplied, r.parts = r.vehicles[:0], r.supplied[:0], r.parts[:0]
	for range count {
		vehicle := get[savedVehicle](r.decoder)
		r.vehicles = append(r.vehicles, vehicle)
		r.parts = append(r.parts, r.part(&vehicle))
		r.supplied = append(r.supplied, r.variables())
		if r.Err != nil {
			return r.Err
		}
	}
	c, err := r.fleet.Assemble(r.parts...)
	if err != nil {
		return err
	}
	c.SetLivery(saved.Livery.restored())
	c.SetSpeed(saved.Speed)
	c.SetMotion(saved.Motion)
	c.SetLoading(saved.Loading)
	c.SetReversed(saved.Reversed)
	for i, v := range c.Vehicles() {
		if err := r.vehicles[i].restore(v, r.supplied[i]); err != nil {
			return fmt.Errorf("part %d: %w", i, err)
		}
	}
	r.fleet.addAs(number, c)
	return nil
}

func (r *restorer) part(s *savedVehicle) Part {
	n := &r.numbers
	if int(s.Type) >= len(n.types) || int(s.Cargo) >= len(n.cargoes) || int(s.Track) >= len(n.tracks) {
		r.Fail("a vehicle has a type, cargo or track that is not listed")
		return Part{}
	}
	return Part{
		Type: n.types[s.Type], Role: Role(s.Role), Cargo: n.cargoes[s.Cargo], Subtype: s.Subtype, Capacity: s.Capacity,
		Length: s.Length, Flipped: s.Flipped, Mirrored: s.Mirrored, UserData: s.UserData,
		History: History{
			Known: true, Built: s.Built, Born: Date(s.Born), Serviced: Date(s.Serviced), MaxAge: s.MaxAge, Random: s.Random,
			Triggers: cargoset.Trigger(s.Triggers), Track: n.tracks[s.Track], Powered: s.Powered, TopSpeed: s.TopSpeed,
		},
	}
}

// restore sets the state that a Part does not hold.
func (s *savedVehicle) restore(v *Vehicle, supplied []savedVariable) error {
	v.SetPosition(Position{s.X, s.Y, s.Z})
	v.SetLoad(s.Load)
	v.SetDirection(spriteset.Direction(s.Direction))
	v.SetMovement(Movement(s.Movement))
	v.SetFrame(int(s.Movement))
	v.SetHidden(s.Hidden)
	v.SetStopped(s.Stopped)
	v.SetUnloading(s.Unloading)
	v.SetRolling(s.Rolling)
	v.SetCrashed(s.Crashed)
	v.SetInView(s.InView)
	for _, value := range supplied {
		if err := v.SetVariable(cargoset.Variable(value.Variable), value.Param, value.Value); err != nil {
			return err
		}
	}
	return nil
}
