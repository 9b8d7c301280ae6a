package trains

import (
	"errors"
	"slices"

	"github.com/newgrf-go/newgrf/resolve"
)

// ErrNoTrain is the error for Constraints that no train meets.
var ErrNoTrain = errors.New("there is no such train")

// ErrGaveUp is the error for a search that neither found a train nor ruled one out.
var ErrGaveUp = errors.New("no such train was found")

// Finder makes up trains round one Piece. It belongs to one goroutine.
type Finder struct {
	*Depot
	own Piece
	// isFinal reports whether an engine that refuses the vehicle would do so in any train.
	isFinal func(engine *Unit) bool

	couples map[*Unit]coupling
	sorts   map[sortsKey][]*candidate
	// These are by the key of the Constraints.
	sketched, allowed map[string]found
}

// coupling is whether the Piece's vehicle can run in a train that an engine leads.
type coupling uint8

const (
	never coupling = iota
	// perhaps is for one that is refused straight behind the engine.
	perhaps
	freely
)

type found struct {
	train *Train
	err   error
}

// NewFinder returns a Finder. isFinal reports whether an engine whose set refuses
// the Piece's vehicle straight behind it would do so in any train and on any day.
func (d *Depot) NewFinder(own Piece, isFinal func(engine *Unit) bool) *Finder {
	return &Finder{
		Depot: d, own: own, isFinal: isFinal,
		couples: map[*Unit]coupling{}, sorts: map[sortsKey][]*candidate{}, sketched: map[string]found{}, allowed: map[string]found{},
	}
}

// Find returns a short train that meets the Constraints, and takes what that costs from a budget of steps.
func (f *Finder) Find(c *Constraints, steps *int) (*Train, error) {
	t, err := f.Sketch(c, steps)
	if err != nil || !c.InPlay {
		return t, err
	}
	return remember(f.allowed, c, steps, func() (*Train, error) { return f.findAllowed(c, t, steps) })
}

// Sketch is Find without buying the train, so its sets may refuse to couple it. It gives ErrNoTrain just where Find does.
func (f *Finder) Sketch(c *Constraints, steps *int) (*Train, error) {
	if c.tooMany() {
		return nil, ErrGaveUp
	}
	*steps -= 4 + len(c.places)/4
	return remember(f.sketched, c, steps, func() (*Train, error) {
		switch t := f.find(c, nil, steps); {
		case t != nil:
			return t, nil
		case *steps < 0:
			return nil, ErrGaveUp
		}
		return nil, ErrNoTrain
	})
}

// remember keeps the result of a search, unless it was cut short.
func remember(results map[string]found, c *Constraints, steps *int, search func() (*Train, error)) (*Train, error) {
	key := c.key()
	result, known := results[key]
	if !known {
		result.train, result.err = search()
	}
	if *steps >= 0 {
		results[key] = result
	}
	return result.train, result.err
}

// findAllowed starts from a train, and leaves out one vehicle after another that its engine refuses.
func (f *Finder) findAllowed(c *Constraints, t *Train, steps *int) (*Train, error) {
	const mostRefusals = 6
	var banned []*Unit
	for t != nil {
		*steps -= len(t.Members) * len(t.Units) / 4
		i, err := f.refuses(t.Units...)
		if err == nil {
			return t, nil
		}
		if len(banned) == mostRefusals {
			break
		}
		if i == t.Members[t.Ahead].Unit || slices.Contains(banned, t.Units[i]) {
			i = 0 // The Piece itself must stay, so its engine goes.
		}
		banned = append(banned, t.Units[i])
		t = f.find(c, banned, steps)
	}
	return nil, ErrGaveUp
}

// breadth is how many vehicles a search chooses among.
type breadth uint8

const (
	// plainest are the Piece's own vehicle, one engine and one wagon. Most trains need no more, so little is bought.
	plainest breadth = iota
	// eachSort has one of each sort that the Constraints tell apart, whatever its number of parts.
	eachSort
	// every tells those numbers apart too, and lets whatever may lead. Only this can rule a train out.
	every
)

func (f *Finder) find(c *Constraints, banned []*Unit, steps *int) *Train {
	for _, b := range []breadth{plainest, eachSort, every} {
		s := trainSearch{Constraints: c, own: f.own, steps: steps, mayLackEngine: b == every && !c.InPlay}
		if t := s.run(func() []*candidate { return f.candidates(c, b, banned, steps) }); t != nil {
			return t
		}
	}
	return nil
}

type sortsKey struct {
	constraints string
	breadth     breadth
}

func (f *Finder) candidates(c *Constraints, b breadth, banned []*Unit, steps *int) []*candidate {
	if len(banned) > 0 {
		return f.sortOut(c, b, banned, steps)
	}
	key := sortsKey{string(c.sortsKey()), b}
	if f.sorts[key] == nil {
		f.sorts[key] = f.sortOut(c, b, nil, steps)
	}
	return f.sorts[key]
}

// sortOut returns the first vehicle of each sort.
func (f *Finder) sortOut(c *Constraints, b breadth, banned []*Unit, steps *int) (sorts []*candidate) {
	type sort struct {
		engine, dual, pulls, leads bool
		parts                      string
	}
	own := f.own.Unit
	runTypes := [2]resolve.VehicleTypeID{own.Parts[f.own.First].Type, own.Parts[f.own.First+f.own.Size-1].Type}
	seen := map[sort]bool{}
	var traits []partTraits
	var key []byte
	for _, u := range f.companions(c, b, banned) {
		*steps -= int(bit(len(c.traits) > 0))
		traits, key = traits[:0], key[:0]
		for i := range u.Parts {
			traits = append(traits, c.traitsOf(u, i, runTypes))
			if b == every || i == 0 || traits[i] != traits[i-1] {
				key = traits[i].appendTo(key)
			}
		}
		s := sort{engine: u.IsEngine(), dual: u.IsDual(), parts: string(key)}
		s.pulls, s.leads = s.engine && c.Engines.Has(uint32(u.ID)), s.engine
		if seen[s] {
			continue // Whether this one leads makes no difference, and is costly to ask.
		}
		s.leads = s.engine && f.mayLead(c, b, u)
		if !seen[s] {
			seen[s], sorts = true, append(sorts, &candidate{u, slices.Clone(traits), s.pulls, s.leads})
		}
	}
	return sorts
}

// companions returns the vehicles to choose among, the Piece's own first.
func (f *Finder) companions(c *Constraints, b breadth, banned []*Unit) (units []*Unit) {
	if !slices.Contains(banned, f.own.Unit) {
		units = append(units, f.own.Unit)
	}
	var hasEngine, hasWagon bool
	for _, id := range f.stock.Rail {
		t := f.stock.Catalog.VehicleType(id)
		if b == plainest && (t.Wagon && hasWagon || !t.Wagon && (hasEngine || !c.Engines.Has(uint32(id)))) {
			continue
		}
		if c.InPlay && uint32(Introduced(t).Year()) > c.Latest {
			continue
		}
		u := f.stock.Unit(id)
		if u == nil || slices.Contains(banned, u) || b == plainest && u.IsEngine() && !f.mayLead(c, b, u) {
			continue
		}
		units = append(units, u)
		hasEngine, hasWagon = hasEngine || u.IsEngine(), hasWagon || !u.IsEngine()
		if b == plainest && hasEngine && hasWagon {
			break
		}
	}
	return units
}

func (f *Finder) mayLead(c *Constraints, b breadth, engine *Unit) bool {
	if !c.InPlay {
		return true
	}
	how, known := f.couples[engine]
	if !known {
		how = f.tryBehind(engine)
		f.couples[engine] = how
	}
	return how == freely || how == perhaps && b == every
}

func (f *Finder) tryBehind(engine *Unit) coupling {
	_, err := f.refuses(engine, f.own.Unit)
	var refusal *resolve.Refusal
	switch {
	case err == nil:
		return freely
	case errors.As(err, &refusal) && refusal.Callback != 0 && !f.isFinal(engine):
		return perhaps
	}
	return never
}
