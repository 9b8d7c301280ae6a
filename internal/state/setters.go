package state

import (
	"maps"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

// The quantities that only a State has. Each is a person's way to say some of the table's.
var (
	// Percent is how full a vehicle is. The load is rounded up, so that half of an odd capacity is half full.
	Percent = &feature.Quantity{Name: "percent", Most: 100}
	// Flipped is 1 if a vehicle is turned round, whether or not a player could do it.
	Flipped = &feature.Quantity{Name: "flipped", Most: 1}
	// SinceService is in days.
	SinceService = &feature.Quantity{Name: "serviced", Most: feature.Serviced.Most}
	// MoveX, MoveY and MoveZ are signed, and count from where a vehicle would stand on straight track.
	MoveX = &feature.Quantity{Name: "x", Owner: feature.Relative, Most: math.MaxUint32}
	MoveY = &feature.Quantity{Name: "y", Owner: feature.Relative, Most: math.MaxUint32}
	MoveZ = &feature.Quantity{Name: "z", Owner: feature.Relative, Most: math.MaxUint32}
)

// OfWhole reports whether a Quantity may be among a State's own Settings.
// There [feature.CargoSlot] refits whatever can carry the cargo.
func OfWhole(q *feature.Quantity) bool {
	_, isHosted := hosted[q]
	return isHosted || slices.Contains(ofWhole, q)
}

var ofWhole = []*feature.Quantity{
	feature.Year, feature.DayOfYear, feature.Tick, feature.FirstColour, feature.SecondColour, feature.CargoSlot, Percent,
	feature.Speed, feature.Motion, feature.Loading, feature.Reversed, feature.Direction, feature.Company,
}

// hosted has the global variable through which a host supplies each such Quantity.
var hosted = func() map[*feature.Quantity]cargoset.Variable {
	variables := map[*feature.Quantity]cargoset.Variable{}
	for number := range cargoset.VarLoading {
		if row := feature.Global.Variable(number); row != nil && row.Supplies != nil {
			variables[row.Supplies] = number
		}
	}
	return variables
}()

// OfVehicle reports whether a Quantity may be among a Vehicle's Settings. Those
// that are [feature.Relative] count from the consist as it stands on straight track.
func OfVehicle(q *feature.Quantity) bool { return setters[q] != nil }

// VehicleQuantities returns all that are [OfVehicle], in no order.
func VehicleQuantities() []*feature.Quantity { return slices.Collect(maps.Keys(setters)) }

// IsRefit reports whether a Quantity is settled by refitting, and so for all parts of a vehicle at once.
func IsRefit(q *feature.Quantity) bool { return q == feature.CargoSlot || q == feature.Subtype }

type setter func(v *resolve.Vehicle, s Setting) error

// setters binds quantities to resolve. A row here makes a detail of --consist, with the Quantity's name and range.
var setters = map[*feature.Quantity]setter{
	feature.CargoSlot: byRefit,
	feature.Subtype:   byRefit,
	feature.Load:      number((*resolve.Vehicle).SetLoad),
	feature.Random:    number((*resolve.Vehicle).SetRandom),
	feature.Built:     number((*resolve.Vehicle).SetBuilt),
	feature.Age:       number((*resolve.Vehicle).SetAge),
	feature.MaxAge:    number((*resolve.Vehicle).SetMaxAge),
	feature.Movement:  number((*resolve.Vehicle).SetMovement),
	feature.Unloading: flag((*resolve.Vehicle).SetUnloading),
	feature.Stopped:   flag((*resolve.Vehicle).SetStopped),
	feature.Hidden:    flag((*resolve.Vehicle).SetHidden),
	feature.Crashed:   flag((*resolve.Vehicle).SetCrashed),
	feature.Track:     func(v *resolve.Vehicle, s Setting) error { return v.SetTrack(resolve.TrackID(s.Value)) },
	feature.Supplied:  func(v *resolve.Vehicle, s Setting) error { return v.SetVariable(s.Variable, s.Param, s.Value) },
	feature.Turn:      number(func(v *resolve.Vehicle, eighths int) { v.SetDirection(v.Direction().Turn(eighths)) }),

	Percent:      number(fill),
	Flipped:      flag((*resolve.Vehicle).ForceFlipped),
	SinceService: number(func(v *resolve.Vehicle, days resolve.Date) { v.SetServiced(max(0, v.Part().History.Serviced-days)) }),
	MoveX:        number(func(v *resolve.Vehicle, n int32) { move(v, n, 0, 0) }),
	MoveY:        number(func(v *resolve.Vehicle, n int32) { move(v, 0, n, 0) }),
	MoveZ:        number(func(v *resolve.Vehicle, n int32) { move(v, 0, 0, n) }),
}

func number[T ~uint8 | ~uint16 | ~int32 | ~int](set func(*resolve.Vehicle, T)) setter {
	return func(v *resolve.Vehicle, s Setting) error {
		set(v, T(s.Value))
		return nil
	}
}

func flag(set func(*resolve.Vehicle, bool)) setter {
	return number(func(v *resolve.Vehicle, n int) { set(v, n != 0) })
}

// byRefit has nothing left to do.
func byRefit(*resolve.Vehicle, Setting) error { return nil }

func fill(v *resolve.Vehicle, percent int) { v.SetLoad(uint16((int(v.Capacity())*percent + 99) / 100)) }

func move(v *resolve.Vehicle, x, y, z int32) {
	at := v.Position()
	v.SetPosition(resolve.Position{X: at.X + x, Y: at.Y + y, Z: at.Z + z})
}
