package states

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset/compile"
	"github.com/newgrf-go/newgrf/resolve"
)

// yard makes up trains round one vehicle.
type yard struct {
	stock    *Stock
	unit     *Unit
	coupling coupling
	followed map[*Unit]bool
	trains   map[trainKey]madeUp
	// decided serves the vehicle's other parts of the same type.
	decided map[decisionKey]*compile.Decision
}

type decisionKey struct {
	catalog  *resolve.Catalog
	question resolve.Question
}

// decisions returns those for a Question, or nil if the Catalog cannot give them.
func (y *yard) decisions(catalog *resolve.Catalog, q resolve.Question) *compile.Decision {
	key := decisionKey{catalog, q}
	d, known := y.decided[key]
	if !known {
		d, _ = catalog.Decisions(q) // Whatever the reason, the graph then ends in Unknown.
		y.decided[key] = d
	}
	return d
}

type trainKey struct {
	first  int
	wishes string
}

type madeUp struct {
	train   train
	outcome Outcome
}

func newYard(stock *Stock, u *Unit) *yard {
	return &yard{stock, u, coupling{resolver: stock.world.NewResolver()}, map[*Unit]bool{}, map[trainKey]madeUp{}, map[decisionKey]*compile.Decision{}}
}

// follows reports whether a player can couple the vehicle behind an engine.
func (y *yard) follows(engine *Unit) bool {
	ok, known := y.followed[engine]
	if !known {
		ok = y.stock.canPull(engine, y.unit) && y.coupling.allows(engine.bought.Front(), y.unit.bought.Front())
		y.followed[engine] = ok
	}
	return ok
}

// piece is what stays together in a train: a whole vehicle, or one head of two.
type piece struct {
	unit        *Unit
	first, size int
}

func (p piece) role() resolve.Role { return p.unit.Parts[p.first].Role }

// train is pieces from the front, one of which holds the Subject.
type train struct {
	pieces  []piece
	subject int
}

// units returns what is bought to make the train, in order.
func (t train) units() (units []*Unit) {
	for _, p := range t.pieces {
		if p.role() != resolve.RearHead {
			units = append(units, p.unit)
		}
	}
	return units
}

// makeUp returns a short train that meets the wishes.
func (x *Explorer) makeUp(w *wishes) (train, Outcome) {
	own := piece{x.Unit, x.first, x.size}
	if !x.isTrain() || len(x.Values(x.term(View)).Intersect(BuiltViews)) == 0 {
		return train{pieces: []piece{own}}, Shown
	}
	key := trainKey{x.first, w.String()}
	made, known := x.yard.trains[key]
	if !known {
		made = x.shunt(own, w)
		if !x.Spent() {
			x.yard.trains[key] = made
		}
	}
	x.Steps -= 4
	return made.train, made.outcome
}

// shunt searches among a few sorts of vehicle first, which gives plainer
// trains, and among all if it must. It leaves out any that the engine refuses.
func (x *Explorer) shunt(own piece, w *wishes) madeUp {
	const mostRefusals = 6
	if w.tooMany() {
		return madeUp{outcome: Unsure}
	}
	runTypes := [2]resolve.VehicleTypeID{x.Unit.Parts[x.first].Type, x.Unit.Parts[x.first+x.size-1].Type}
	var banned []*Unit
	for len(banned) <= mostRefusals {
		var t train
		found := slices.ContainsFunc([]bool{false, true}, func(byLength bool) (found bool) {
			s := shunter{wishes: w, own: own, steps: &x.Steps}
			t, found = s.search(func() []*candidate { return x.yard.candidates(w, runTypes, byLength, banned) })
			return found
		})
		switch {
		case !found && (x.Spent() || len(banned) > 0):
			return madeUp{outcome: Unsure}
		case !found:
			return madeUp{outcome: Impossible}
		case !w.ordinary:
			return madeUp{t, Shown}
		}
		units := t.units()
		refused := x.Stock.refused(units)
		if refused == nil {
			return madeUp{t, Shown}
		}
		if refused == x.Unit && (slices.Contains(banned, refused) || slices.Index(units[1:], refused) == len(units)-2 && units[0] != refused) {
			refused = units[0]
		}
		banned = append(banned, refused)
	}
	return madeUp{outcome: Unsure}
}
