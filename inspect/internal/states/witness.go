package states

import (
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
	if w.Index >= consist.Len() || consist.Vehicle(w.Index).TypeID() != twin.typeFor(w.subject.Unit.Parts[w.subject.Part].Type) {
		return errOtherParts
	}
	w.World, w.Vehicle = world, consist.Vehicle(w.Index)
	return nil
}

var errOtherParts = errors.New("the vehicle was built with other parts")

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

// Sight is what a Witness shows.
type Sight struct {
	// Ends are those that the Subject's Graphs come to, as found by the plain walk.
	Ends [len(Graphs{})]End
	// Origins say where each layer's walk ended: at the last CargoSet that has a place in a file.
	Origins [resolve.MaxLayers]cargoset.Origin
	Layers  []Layer
}

// Layer is a [resolve.Layer] in all its directions.
type Layer struct {
	spriteset.Subset
	Recolour resolve.Recolour
	// BuiltIn is set if the sprites are the game's own.
	BuiltIn bool
}

// walks follows the plain walk of each layer.
type walks struct {
	ends    []cargoset.CargoSet
	origins []cargoset.Origin
	last    cargoset.Origin
}

func (o *walks) Enter(set cargoset.CargoSet, depth int) {
	if depth > 0 {
		return
	}
	if origin := cargoset.OriginOf(set); origin != (cargoset.Origin{}) {
		o.last = origin
	}
	switch set.(type) {
	case *cargoset.Switch, *cargoset.Random:
	default:
		o.ends, o.origins, o.last = append(o.ends, set), append(o.origins, o.last), cargoset.Origin{}
	}
}

func (*walks) Read(cargoset.Input, uint32, bool)          {}
func (*walks) Term(*cargoset.Switch, int, uint32, uint32) {}
func (*walks) Chose(*cargoset.Random, int)                {}

// See looks the Subject up.
func (w *Witness) See() *Sight {
	var seen walks
	custom, drawn := w.custom(w.World.NewPlainResolver(&seen)), w.Drawn(spriteset.North)
	sight := new(Sight)
	copy(sight.Origins[:], seen.origins)
	for i, end := range seen.ends {
		switch set := end.(type) {
		case *cargoset.Sprites:
			subset, ok := set.Pick(w.fill(set))
			if sight.Ends[i] = layerEnd(set, subset, false, 0); ok {
				n := len(sight.Layers)
				sight.Ends[i] = layerEnd(set, subset, true, custom[n].Recolour)
				sight.Layers = append(sight.Layers, Layer{Subset: subset, Recolour: drawn[n].Recolour})
			}
		case *cargoset.Undefined:
			sight.Ends[i] = End{Is: Nothing, Cause: set}
		default:
			sight.Ends[i] = End{Is: Nothing}
		}
	}
	if len(custom) == 0 && len(drawn) > 0 {
		sight.Layers = []Layer{{w.builtIn(drawn[0].Sprite), drawn[0].Recolour, true}}
	}
	if t := w.Vehicle.Type(); t.BuiltIn.Only {
		sight.Ends[0] = End{Is: BuiltInEmpty}
		if f := w.fill(&cargoset.Sprites{}); t.BuiltIn.Front.Full != 0 && f.Load > 0 && 2*uint32(f.Load) >= uint32(f.Capacity) {
			sight.Ends[0].Is = BuiltInFull
		}
	}
	sight.Ends[PaintGraph] = w.paint()
	return sight
}

func (w *Witness) custom(r *resolve.Resolver) []resolve.Layer {
	switch {
	case BuiltViews.Has(uint32(w.View)):
		return r.GetCustomVehicleSprite(nil, w.Vehicle, w.View)
	case w.Vehicle.Role() == resolve.Rotor:
		return r.PurchaseRotor(nil, w.Vehicle.TypeID(), w.View)
	}
	return r.GetCustomPurchaseSprite(nil, w.Vehicle.TypeID(), w.View, spriteset.North)
}

func (w *Witness) fill(set *cargoset.Sprites) spriteset.Fill {
	if UnbuiltViews.Has(uint32(w.View)) {
		return set.PurchaseFill()
	}
	v := w.Vehicle.Consist().Vehicle(w.seating.self)
	return spriteset.Fill{Load: v.Load(), Capacity: v.Capacity(), Loading: v.Consist().Loading()}
}

func (w *Witness) paint() End {
	switch {
	case w.Vehicle.Type().Callbacks&resolve.AnswersRecolour == 0 || w.Vehicle.Role() == resolve.Rotor:
		return End{}
	case UnbuiltViews.Has(uint32(w.View)):
		return End{Is: Answered, Answer: w.World.TypeCallback(w.Vehicle.TypeID(), resolve.CallbackRecolour, 0, 0)}
	}
	return End{Is: Answered, Answer: w.World.Callback(w.Vehicle, resolve.CallbackRecolour, 0, 0)}
}

// builtIn returns the run of the game's own sprites that one of them, or its replacement, is from.
func (w *Witness) builtIn(sprite spriteset.SpriteID) spriteset.Subset {
	candidates := []spriteset.Subset{{First: resolve.FirstRotorSprite, Count: resolve.RotorFrames}}
	for _, own := range []resolve.BuiltInSprites{w.Vehicle.Type().BuiltIn.Front, w.Vehicle.Type().BuiltIn.Rear} {
		candidates = append(candidates, own.Empty, spriteset.Subset{First: own.Empty.First + spriteset.SpriteID(own.Full), Count: own.Empty.Count})
	}
	for _, subset := range candidates {
		for i := range spriteset.SpriteID(subset.Count) {
			if w.World.Catalog().Replaced(subset.First+i) == sprite {
				return subset
			}
		}
	}
	return spriteset.Subset{First: sprite, Count: 1}
}
