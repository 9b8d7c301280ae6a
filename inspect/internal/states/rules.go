package states

import (
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file asks a set what it lets a player do.

const (
	callbackCouple resolve.Callback = 0x1D
	callbackStart  resolve.Callback = 0x31

	// noText is the first answer that is no text: the end of a list, or consent.
	noText cargoset.Answer = 0x400
)

func isOld(t *resolve.VehicleType) bool {
	return t.Environment != nil && t.Environment.Format != 0 && t.Environment.Format < 8
}

// mayAnswer reports false if a part is sure to let a callback fail.
func (s *Stock) mayAnswer(part resolve.Part, callback resolve.Callback) bool {
	d, err := s.Catalog.Decisions(resolve.Question{Key: keyOf(part), Callback: callback})
	return err != nil || d.Value != nil || d.End.Answer.Bounds.Low != uint32(cargoset.Failed)
}

func keyOf(part resolve.Part) override.Key {
	return override.Key{Vehicle: part.Type, Engine: override.NoEngine, Cargo: part.Cargo}
}

// Varies reports whether the parts that a vehicle is bought with depend on when or how it is bought.
func (s *Stock) Varies(u *Unit) bool {
	if u.Type.Callbacks&resolve.AnswersArticulation == 0 || !u.Type.Kind.OnGround() || u.isDual() {
		return false
	}
	for n := range uint32(len(u.Parts)) {
		d, err := s.Catalog.Decisions(resolve.Question{Key: keyOf(u.Parts[0]), Front: true, Callback: resolve.CallbackArticulation, Param: n + 1})
		if err != nil || readsAny(d, changesBetweenPurchases) {
			return true
		}
	}
	return false
}

func changesBetweenPurchases(variable cargoset.Variable) bool {
	return slices.Contains([]cargoset.Variable{0x00, 0x01, 0x02, 0x23, 0x24, 0x43, 0x49, 0x4B, 0xC4, cargoset.VarRandom, 0xFA}, variable)
}

// countSubtypes follows the refit window, which lists subtypes up to the first that has no name.
func (s *Stock) countSubtypes(u *Unit) *[resolve.MaxCargoes]uint32 {
	var counts [resolve.MaxCargoes]uint32
	world := s.Catalog.NewWorld()
	for cargo := range u.cargoes.All() {
		counts[cargo] = 1
		// Liveries are often added to the list as the years go by.
		for _, year := range []uint32{u.year(), u.lastYear()} {
			world.SetDate(resolve.DateOf(int(year), time.January, 1))
			n := uint32(0)
			for n <= 0xFF && namesSubtype(world, u, cargo, uint8(n)) {
				n++
			}
			counts[cargo] = max(counts[cargo], n)
		}
	}
	return &counts
}

func namesSubtype(world *resolve.World, u *Unit, cargo resolve.CargoType, subtype uint8) bool {
	parts := slices.Clone(u.Parts)
	var asked []int
	for i := range parts {
		if t := world.Catalog().VehicleType(parts[i].Type); t.Cargoes().Has(cargo) && parts[i].Role < resolve.Shadow {
			if parts[i].Cargo, parts[i].Subtype = cargo, subtype; t.Callbacks&resolve.AnswersSubtypeText != 0 {
				asked = append(asked, i)
			}
		}
	}
	if len(asked) == 0 {
		return false
	}
	c, err := world.Assemble(parts...)
	return err == nil && slices.ContainsFunc(asked, func(i int) bool {
		answer := world.Callback(c.Vehicle(i), resolve.CallbackSubtypeText, 0, 0)
		return answer < noText && (answer != 0xFF || !isOld(c.Vehicle(i).Type()))
	})
}

// canPull reports whether an engine has power on some track that a vehicle can run on.
func (s *Stock) canPull(engine, u *Unit) bool {
	powered, _ := s.tracksOf(engine.Type)
	_, compatible := s.tracksOf(u.Type)
	return len(s.Catalog.Tracks(resolve.Train)) == 0 || powered&compatible != 0
}

// tracksOf returns the tracks on which a type has power, and those on which it can roll.
func (s *Stock) tracksOf(t *resolve.VehicleType) (powered, compatible resolve.TrackMask) {
	own := max(t.Tracks, 1)
	powered = own
	for id, track := range s.Catalog.Tracks(t.Kind) {
		if own.Has(resolve.TrackID(id)) {
			powered, compatible = powered|track.Powered, compatible|track.Compatible
		}
	}
	return powered, compatible | powered
}

// coupling is the question that the game puts to the head of a train about each vehicle that joins it.
type coupling struct {
	resolver     *resolve.Resolver
	head, joiner *resolve.Vehicle
	walker       cargoset.Walker
}

// Read implements [cargoset.Inputs]. The head's CargoSet is walked, but its variables are the joiner's.
func (c *coupling) Read(in *cargoset.Input) (uint32, bool) {
	const varCallback, firstOfVehicle, varGRFID, varParameter = 0x0C, 0x40, 0x25, 0x7F
	switch {
	case in.Variable == varCallback:
		return uint32(callbackCouple), true
	case in.Scope == cargoset.Front, in.Variable == varParameter, in.Variable < firstOfVehicle && in.Variable != varGRFID:
		return c.resolver.Read(c.head, *in)
	}
	return c.resolver.Read(c.joiner, *in)
}

func (c *coupling) allows(head, joiner *resolve.Vehicle) bool {
	best, _ := head.Override()
	c.head, c.joiner = head, joiner
	answer := c.walker.Walk(best.Set, c).Answer
	if isOld(head.Type()) {
		return answer == cargoset.Failed || answer == 0xFE || answer == 0xFF
	}
	return answer == cargoset.Failed || answer == noText || answer == noText+1
}

// refused returns the first vehicle of a train that its head would not let a player couple, or nil.
func (s *Stock) refused(units []*Unit) *Unit {
	for _, u := range units[1:] {
		if !s.canPull(units[0], u) {
			return u
		}
	}
	if len(units) == 1 {
		return nil
	}
	world := s.Catalog.NewWorld()
	world.SetDate(slices.MaxFunc(units, func(a, b *Unit) int { return int(a.Type.Introduced - b.Type.Introduced) }).Type.Introduced)
	question := coupling{resolver: &world.Resolver}
	var train *resolve.Consist
	for _, u := range units {
		bought, err := world.Buy(u.ID)
		switch {
		case err != nil:
			return u
		case train == nil:
			train = bought
		case !question.allows(train.Front(), bought.Front()) || train.Append(bought) != nil:
			return u
		}
	}
	return nil
}

// Starts reports whether the set would let the Witness's consist leave its depot.
func (w *Witness) Starts() bool {
	front := w.Vehicle.Consist().Front()
	answer := w.World.Callback(front, callbackStart, 0, 0)
	return answer == cargoset.Failed || answer == noText || answer == 0xFF && isOld(front.Type())
}
