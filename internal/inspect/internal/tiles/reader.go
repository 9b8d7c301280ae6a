package tiles

import (
	"slices"
	"sort"

	"github.com/newgrf-go/newgrf/internal/arith"
	"github.com/newgrf-go/newgrf/internal/eval"
	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// reader implements [feature.Unknowns] for one Version.
type reader struct {
	*Subject
	version  subject.Version
	analyser *eval.Analyser
	known    map[feature.Input]solve.Expr
}

func (s *Subject) newReader(v subject.Version) *reader {
	r := &reader{Subject: s, version: v, known: map[feature.Input]solve.Expr{}}
	rules := &eval.Rules{Version: uint8(s.things[v].Catalog.Game().Settings().Version)}
	r.analyser = eval.NewAnalyser(rules, s.solver.Pool, r)
	return r
}

func (r *reader) Read(in feature.Input) solve.Expr {
	value, known := r.known[in]
	if !known {
		value = r.read(in)
		r.known[in] = value
	}
	return value
}

func (r *reader) read(in feature.Input) solve.Expr {
	sites := r.sites[r.version]
	arms := make([]symbolic.Arm, len(sites))
	var free solve.Expr
	for i, site := range sites {
		arms[i].High = uint32(i)
		if r.things[r.version].settles(site, in) {
			arms[i].Next = symbolic.Constant(site.Read(in))
			continue
		}
		if free.IsConstant() {
			free = r.free(in)
		}
		arms[i].Next = free
	}
	r.solver.Steps += 4 * int64(len(arms))
	return r.solver.Select(r.Knob(siteNumber), arms)
}

func (r *reader) free(in feature.Input) solve.Expr {
	switch {
	case in.Quantity.Twin != nil:
		return r.analyser.Reader.Twin(in)
	case slices.Contains(ofWaitingCargo, in.Quantity):
		return r.byWaitingCargo(in)
	}
	return r.knob(in)
}

// ofBuilding are the quantities that follow from a tile's place in its building.
// All that are not named here are knobs, which allows at least what the game does.
var ofBuilding = []*feature.Quantity{
	feature.View, feature.FromNorthX, feature.FromNorthY, feature.OnMap, feature.TileClass, feature.SameBuilding, feature.SameSet,
	feature.GRFID, feature.LocalID, feature.HasBadge, feature.StandIn, feature.HouseNumber, feature.HouseClassNumber,
	feature.IsPlatform, feature.IsRoadStop, feature.IsCustom, feature.HasAxis, feature.HasRail, feature.IsWaypoint, feature.TakesGoods,
	feature.CargoLabelOf, feature.CargoLabelIn, feature.CargoSlotOf, feature.InputLabel, feature.OutputLabel,
	feature.InputSlot, feature.OutputSlot, feature.InputCargo, feature.OutputCargo,
	feature.IndustryID, feature.BuildingHasBadge, feature.IndustryWidth, feature.IndustryLength, feature.HasTile,
}

// settles reports whether a Site leaves an Input only one value.
func (t *Thing) settles(site *Site, in feature.Input) bool {
	q, kind, here := in.Quantity, t.Type().Kind(), in.Place == feature.Place{}
	switch {
	case q.Changes&^feature.WithType == 0 && here:
		return true
	case site.Asked().Unbuilt:
		return q.Owner != feature.Shared && q != feature.TileRandom
	case q == feature.ConstructionStage:
		return kind != tile.KindHouse && kind != tile.KindIndustry
	case q == feature.StationTile:
		return here && kind != tile.KindStation
	case q == feature.StopKind:
		return here && exhibit.IsWaypoint(t.Type())
	case !slices.Contains(ofBuilding, q):
		return false
	case here:
		return true
	}
	return !t.isJoinable() && (q == feature.SameBuilding || site.Read(feature.Input{Quantity: feature.SameBuilding, Place: in.Place}) != 0)
}

// ofWaitingCargo are the quantities that a station works out from the knobs for its cargo and amount.
var ofWaitingCargo = []*feature.Quantity{feature.ShownCargo, feature.ShownAmount}

// noCargo is the value of the knob [feature.CargoSlot] where nothing waits.
const noCargo = 0xFF

// mostWaiting is enough to fill a station that spreads its cargo over many platforms.
const mostWaiting = 60_000

// byWaitingCargo asks the exhibit itself, with each cargo in turn.
func (r *reader) byWaitingCargo(in feature.Input) solve.Expr {
	state := State{Thing: r.things[r.version], Site: r.Site(r.version)}
	with := func(amount uint32) (value uint32) {
		state.Waiting = amount
		state.During(func() { value = state.Site.Read(in) })
		return value
	}
	branches := []solve.Branch{{Values: solve.Of(noCargo), Next: symbolic.Constant(with(0))}}
	for slot := range r.cargoes().Minus(solve.Of(noCargo)).All() {
		state.Cargo = resolve.CargoType(slot)
		value := symbolic.Constant(with(mostWaiting))
		if in.Quantity == feature.ShownAmount && value.Value > 0 {
			// A station may spread its cargo, and so show one unit for several.
			perUnit := sort.Search(mostWaiting, func(amount int) bool { return with(uint32(amount)) > 0 })
			value = r.solver.Op(arith.MinUnsigned, r.solver.Op(arith.DivideUnsigned, r.Knob(amountWaiting), symbolic.Constant(uint32(perUnit))), value)
		}
		branches = append(branches, solve.Branch{Values: solve.Of(slot), Next: value})
	}
	return r.solver.Test(r.Knob(feature.CargoSlot), branches)
}

// Reads reports whether the graphs so far depend on a knob of one of some Quantities.
func (s *Subject) Reads(quantities ...*feature.Quantity) bool {
	return slices.ContainsFunc(s.knobs, func(knob solve.Expr) bool { return slices.Contains(quantities, inputOf(knob).Quantity) })
}
