package tiles

import (
	"cmp"
	"slices"

	"github.com/newgrf-go/newgrf/internal/exhibit"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/tile"
)

// siteNumber is the Quantity for a Site's place among its Subject's.
var siteNumber = &feature.Quantity{Name: "site"}

// amountWaiting is that for how much there is of the cargo in [feature.CargoSlot].
var amountWaiting = &feature.Quantity{Name: "amount waiting", Most: mostWaiting}

func inputOf(knob solve.Expr) feature.Input { return knob.Node.Label.(feature.Input) }

// most is [feature.Quantity.Most], where tiles differ from vehicles.
func most(q *feature.Quantity) uint32 {
	switch q {
	case feature.Company:
		return tile.NoCompany + 1 // the water
	case feature.GroundSpriteOffset:
		return uint32(tile.Maglev)
	}
	return q.Most
}

// Knob implements [subject.Subject].
func (s *Subject) Knob(q *feature.Quantity) solve.Expr { return s.knob(feature.Input{Quantity: q}) }

func (s *Subject) knob(in feature.Input) solve.Expr {
	if in.Quantity == siteNumber {
		if len(s.sites[0]) == 1 {
			return solve.Expr{}
		}
		// Subjects share a Pool, which knows an Input by its label alone.
		in.Param = uint32(len(s.sites[0]))
		return s.solver.Input(in, solve.Range{High: in.Param - 1})
	}
	knob := s.solver.Input(in, solve.Range{High: most(in.Quantity)})
	if !slices.Contains(s.knobs, knob) {
		s.knobs = append(s.knobs, knob)
	}
	return knob
}

// lastOrdinaryYear is as for vehicles.
const lastOrdinaryYear = 2200

var (
	gentleSlopes = solve.Span(0, 14)
	allSlopes    = gentleSlopes.Union(solve.Of(23, 27, 29, 30))
	terrains     = map[resolve.Climate]solve.Set{resolve.Arctic: solve.Of(0, 4), resolve.Tropic: solve.Span(0, 2)}
)

// Domain implements [subject.Subject].
func (s *Subject) Domain(knob solve.Expr, ordinary bool) solve.Set {
	in, all := inputOf(knob), solve.Set{knob.Bounds()}
	switch game := s.things[0].Catalog.Game(); in.Quantity {
	case feature.TileSlope:
		if ordinary && in.Place == (feature.Place{}) {
			return gentleSlopes
		}
		return allSlopes
	case feature.Terrain, feature.TrackTerrain:
		return terrains[game.Settings().Climate].Union(solve.Of(0))
	case amountWaiting:
		return solve.Span(1, mostWaiting)
	case feature.CargoSlot:
		return s.cargoes()
	}
	if ordinary {
		return s.ordinary(in, all)
	}
	return all
}

// cargoes returns the slots that hold the same cargo in all Versions, and noCargo.
func (s *Subject) cargoes() solve.Set {
	slots := []uint32{noCargo}
	for slot, cargo := range s.things[0].Catalog.Game().Cargoes() {
		if latest := s.things[s.latest()].Catalog.Game().Cargo(slot); latest != nil && latest.Label == cargo.Label && !cargo.Unused {
			slots = append(slots, uint32(slot))
		}
	}
	return solve.Of(slots...)
}

func (s *Subject) ordinary(in feature.Input, all solve.Set) solve.Set {
	site := s.Site(s.latest())
	switch q, here := in.Quantity, in.Place == (feature.Place{}); {
	case q == feature.Year:
		from, _ := exhibit.Years(s.things[s.latest()].Type())
		return solve.Span(uint32(from), uint32(max(lastOrdinaryYear, from+100)))
	case q == feature.Company:
		return solve.Of(0, tile.NoCompany)
	case q == feature.Frame && here:
		return s.frames()
	case q == feature.StationTile && here:
		return plannedTiles(site)
	case q.Ordinary != nil:
		return solve.Set(q.Ordinary)
	}
	return all
}

// plannedTiles returns the numbers that the game, or a station's Plans, give to its tiles.
func plannedTiles(site *Site) solve.Set {
	const gamesOwn = 8
	spec, built := site.Type.Spec.(*tile.RailStation), site.Read(feature.Input{Quantity: feature.StationTile})
	numbers := solve.Span(built&^1, built|1)
	if !spec.Waypoint {
		numbers = numbers.Union(solve.Span(0, gamesOwn-1))
	}
	for _, n := range slices.Concat(slices.Concat(spec.Plans...)...) {
		numbers = numbers.Union(solve.Span(uint32(n&^1), uint32(n|1)))
	}
	return numbers
}

// Usual implements [subject.Subject].
func (s *Subject) Usual(knob solve.Expr) uint32 {
	switch in := inputOf(knob); in.Quantity {
	case siteNumber:
		return 0
	case feature.CargoSlot:
		return noCargo
	case amountWaiting:
		return 1
	default:
		return s.Site(s.latest()).Read(in)
	}
}

// Focus is those of a state's flags that bear on tiles. The zero value admits every state.
type Focus struct {
	year  uint32
	cargo resolve.Label
	view  *resolve.View
}

// NewFocus reads the flags "year", "cargo" and "view".
func NewFocus(game *resolve.Catalog, text choose.State) (f Focus, err error) {
	if text["cargo"] != "" {
		slot, err := naming.Cargo(game, text["cargo"])
		if err != nil {
			return f, err
		}
		f.cargo = game.Cargo(slot).Label
	}
	if text["view"] != "" {
		view, err := text.ShownIn()
		if err != nil {
			return f, err
		}
		f.view = &view
	}
	f.year, err = number(text, "year", 0, feature.Year.Most)
	return f, err
}

func (f Focus) admits(site *Site) bool {
	return f.view == nil || site.Asked().Unbuilt == subject.UnbuiltViews.Has(uint32(*f.view))
}

// Focus implements [subject.Subject].
func (s *Subject) Focus() (facts []solve.Fact) {
	if s.focus.year != 0 {
		facts = append(facts, solve.Fact{Term: s.Knob(feature.Year), Values: solve.Of(s.focus.year)})
	}
	for slot, cargo := range s.things[0].Catalog.Game().Cargoes() {
		if cargo.Label == cmp.Or(s.focus.cargo, "none") && s.things[0].isJoinable() {
			facts = append(facts, solve.Fact{Term: s.Knob(feature.CargoSlot), Values: solve.Of(uint32(slot))})
		}
	}
	return facts
}
