package vehicles

import (
	"errors"
	"slices"

	"github.com/newgrf-go/newgrf/internal/game"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/internal/statetext"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// witness is a consist, built from a State, with a part in it. It implements [subject.Witness].
type witness struct {
	part    *part
	version subject.Version
	train   *trains.Train
	state   state.State
	// self is the index of the vehicle whose variables the part reads.
	self int
	// turns is set if its path depends on the way that it faces.
	turns bool

	world   *resolve.World
	consist *resolve.Consist
	vehicle *resolve.Vehicle
	// plain looks it up, since one state is not drawn often enough for compiling to pay.
	plain *resolve.Resolver
}

var errOtherParts = errors.New("the vehicles were built with other parts")

func (w *witness) build() (err error) {
	p := w.part
	w.world, w.consist, err = w.state.Build(p.stock.catalog(w.version))
	if err != nil {
		return err
	}
	w.plain = w.world.NewPlainResolver(nil)
	if w.consist.Len() != len(w.train.Members) {
		return errOtherParts
	}
	w.vehicle = w.consist.Vehicle(w.train.Ahead + p.index - p.First)
	if w.vehicle.TypeID() != p.stock.unitIn(w.version, p.Unit).Parts[p.index].Type {
		return errOtherParts
	}
	return nil
}

func (w *witness) State() (choose.State, int) {
	return statetext.Describe(w.world.Catalog(), w.state), w.vehicle.Index()
}

func (w *witness) View() resolve.View { return w.state.View }

func (w *witness) unbuilt() bool { return subject.UnbuiltViews.Has(uint32(w.state.View)) }

func (w *witness) Stranded() bool {
	return w.state.View == resolve.OnMap && w.consist.CanStart() != nil
}

func (w *witness) After() (subject.Witness, error) { return w.after() }

func (w *witness) after() (*witness, error) {
	stock, other := w.part.stock, *w
	other.version, other.state.Vehicles = subject.After, slices.Clone(w.state.Vehicles)
	for i := range other.state.Vehicles {
		v := &other.state.Vehicles[i]
		v.Type, v.Settings = stock.typeIn(subject.After, v.Type), slices.Clone(v.Settings)
		for n := range v.Settings {
			switch s := &v.Settings[n]; s.Quantity {
			case feature.CargoSlot:
				s.Value = stock.cargoIn(subject.After, s.Value)
			case feature.Track:
				s.Value = stock.trackIn(subject.After, w.part.kind(), s.Value)
			}
		}
	}
	if today := w.world.Date(); other.state.Date(stock.after.Catalog) != today {
		other.state.Set(feature.Year, uint32(today.Year()))
		other.state.Set(feature.DayOfYear, uint32(today.Time().YearDay()-1))
	}
	err := other.build()
	return &other, err
}

func (w *witness) Repaint(first, second resolve.Colour) {
	w.state.Set(feature.FirstColour, uint32(first))
	w.state.Set(feature.SecondColour, uint32(second))
	w.world.SetLivery(w.state.Livery())
	w.consist.SetLivery(w.state.Livery())
}

func (w *witness) Facings() []spriteset.Direction {
	if w.turns {
		return []spriteset.Direction{w.consist.Vehicle(w.self).Direction()}
	}
	return w.part.Facings(w.state.View)
}

func (w *witness) Frames() int {
	if w.part.isRotor() && w.state.View == resolve.OnMap {
		return game.RotorFrames
	}
	return 1
}

// Draw turns the whole consist, bends and all.
func (w *witness) Draw(d spriteset.Direction, frame int) []resolve.Layer {
	if eighths := int(d) - int(w.consist.Vehicle(w.self).Direction()); eighths != 0 {
		for _, v := range w.consist.Vehicles() {
			v.SetDirection(v.Direction().Turn(eighths))
		}
		w.state.Set(feature.Direction, uint32(d))
	}
	w.vehicle.SetFrame(frame)
	return w.drawn(d)
}

// drawn returns all that is drawn for the part as it stands. In the purchase list it faces the given way.
func (w *witness) drawn(unbuilt spriteset.Direction) []resolve.Layer {
	switch {
	case !w.unbuilt():
		return w.plain.Look(nil, w.vehicle, w.state.View)
	case w.part.isRotor():
		return w.plain.PurchaseRotor(nil, w.vehicle.TypeID(), w.state.View)
	}
	return w.plain.PurchaseLook(nil, w.vehicle.TypeID(), w.state.View, unbuilt)
}

// InConsist returns the vehicle that the Witness of a part has built, and its World.
func InConsist(w subject.Witness) (*resolve.World, *resolve.Vehicle) {
	built := w.(*witness)
	return built.world, built.vehicle
}
