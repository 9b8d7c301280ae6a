package states

import (
	"cmp"
	"errors"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/inspect/choose"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Witness is a consist, built from a State, with the Subject in it.
type Witness struct {
	World *resolve.World
	// Vehicle is the Subject, and Index its place in the consist.
	Vehicle *resolve.Vehicle
	Index   int
	View    resolve.View

	subject *Subject
	seating seating
	// state lacks its Consist, which is the seating's units with these details.
	state   choose.State
	details [][]string
}

// State returns what the Witness was built from, in words for a person.
func (w *Witness) State() choose.State { return w.StateIn(Twin{Stock: w.subject.Stock}) }

// StateIn is State with the vehicles named as a Twin names them.
func (w *Witness) StateIn(twin Twin) choose.State {
	return w.describe(func(u *Unit) string { return twin.Unit(twin.typeFor(u.ID)).Reference() })
}

func (w *Witness) describe(name func(*Unit) string) choose.State {
	var items choose.Items
	for i, u := range w.seating.units {
		if i > 0 && u == w.seating.units[i-1] && slices.Equal(w.details[i], w.details[i-1]) {
			items[len(items)-1].Count++
		} else {
			items = append(items, choose.Item{Count: 1, Vehicle: name(u), Details: w.details[i]})
		}
	}
	state := w.state
	state.Consist = items.String()
	return state
}

// In builds the same state, on the same day, in a Twin.
func (w *Witness) In(twin Twin) (*Witness, error) {
	other := *w
	today := w.World.Date()
	other.state.Year, other.state.Day = today.Year(), uint(today.Time().YearDay()-1)
	return &other, other.stage(twin)
}

func (w *Witness) stage(twin Twin) error {
	world, consist, err := w.describe(func(u *Unit) string { return twin.Unit(twin.typeFor(u.ID)).number() }).Build(twin.Catalog)
	if err != nil {
		return err
	}
	if w.Index >= consist.Len() || consist.Vehicle(w.Index).TypeID() != twin.Unit(twin.typeFor(w.subject.Unit.ID)).Parts[w.subject.Part].Type {
		return errOtherParts
	}
	w.World, w.Vehicle = world, consist.Vehicle(w.Index)
	return nil
}

var errOtherParts = errors.New("the vehicle was built with other parts")

// Repaint changes the company's colours.
func (w *Witness) Repaint(first, second resolve.Colour) {
	livery := resolve.Livery{First: first, Second: second}
	w.state.Colours = colours(first, second)
	w.World.SetLivery(livery)
	w.Vehicle.Consist().SetLivery(livery)
}

// Face turns the whole consist, bends and all, until the Subject travels one way.
func (w *Witness) Face(d spriteset.Direction) {
	eighths := int(d) - int(w.Vehicle.Consist().Vehicle(w.seating.self).Direction())
	for _, v := range w.Vehicle.Consist().Vehicles() {
		v.SetDirection(v.Direction().Turn(eighths))
	}
	if w.state.Direction = d.String(); d == spriteset.West {
		w.state.Direction = ""
	}
}

func colours(first, second resolve.Colour) string { return first.String() + "," + second.String() }

// Liveries yields every pair of colours, those with both alike first.
func Liveries(yield func(first, second resolve.Colour) bool) {
	for n := range resolve.Colours * resolve.Colours {
		if !yield(resolve.Colour(n%resolve.Colours), resolve.Colour((n+n/resolve.Colours)%resolve.Colours)) {
			return
		}
	}
}

// Maps returns the run of recolours that an End of the [PaintGraph] can give a type, as the company's colours vary.
func Maps(numbering resolve.Numbering, t *resolve.VehicleType, paint End) (first resolve.Recolour, count int) {
	const addColours = 1 << 14
	if paint.Is == Answered && paint.Answer != cargoset.Failed {
		if first = numbering.Recolour(uint16(paint.Answer % addColours)); paint.Answer&addColours == 0 {
			return first, 1
		}
	}
	if t.Flags&resolve.FlagTwoColours == 0 {
		return cmp.Or(first, resolve.FirstCompanyRecolour), resolve.Colours
	}
	return cmp.Or(first, resolve.FirstTwoColourRecolour), resolve.Colours * resolve.Colours
}

// Drawn returns all that is drawn for the Subject as it stands. In the purchase list it faces the given way.
func (w *Witness) Drawn(unbuilt spriteset.Direction) []resolve.Layer {
	switch {
	case BuiltViews.Has(uint32(w.View)):
		return w.World.Look(nil, w.Vehicle, w.View)
	case w.Vehicle.Role() == resolve.Rotor:
		return w.World.PurchaseRotor(nil, w.Vehicle.TypeID(), w.View)
	}
	return w.World.PurchaseLook(nil, w.Vehicle.TypeID(), w.View, unbuilt)
}

// Facings returns the directions in which a view shows a vehicle. Windows show
// it facing east in languages that are written from the right.
func Facings(view resolve.View, t *resolve.VehicleType) []spriteset.Direction {
	all := []spriteset.Direction{spriteset.West, spriteset.East, spriteset.North, spriteset.NorthEast, spriteset.SouthEast, spriteset.South, spriteset.SouthWest, spriteset.NorthWest}
	switch {
	case view == resolve.OnMap:
		return all
	case BuiltViews.Has(uint32(view)) || t.DualHeaded:
		return all[:2]
	}
	return all[:1]
}
