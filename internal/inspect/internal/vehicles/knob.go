package vehicles

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// knob labels an unknown of a part's graphs.
type knob struct {
	feature.Input
	class class
	// digit is which byte it is, of one of the counters.
	digit uint8
	// table gives its value, or for a count what is added to it, by the type of a vehicle.
	table *table
	// version is After only where the two Versions may give it different values in one state.
	version subject.Version

	// These follow from the rest and the part. own is set if the Place is in its Piece.
	own  bool
	most uint32
}

// class is how a state comes to have some value for a knob.
type class uint8

const (
	// setting is for what a [state.State] can say, if not always in the same terms.
	setting class = iota
	// extent is a number of other vehicles, or the type of the nearest engine: the search for a train meets it.
	extent
	// trait comes with the vehicle at a Place, so that search meets it too.
	trait
	// observed follows from the rest in ways that are not modelled. It can only be read off a state that is built.
	observed
)

// The quantities that only the search for a train has.
var (
	nearestEngine = &feature.Quantity{Name: "engine", Owner: feature.Shared, Most: uint32(override.NoEngine)}
	countAhead    = &feature.Quantity{Name: "count ahead", Owner: feature.Shared}
	countBehind   = &feature.Quantity{Name: "count behind", Owner: feature.Shared}
)

// sides has, for each quantity that counts other vehicles, 0 if they are ahead and 1 if behind.
var sides = map[*feature.Quantity]int{
	feature.Ahead: 0, feature.RunAhead: 0, countAhead: 0,
	feature.Behind: 1, feature.RunBehind: 1, countBehind: 1,
}

// counters have a knob for each of so many bytes, so that a test of a few bits is one of a small knob.
var counters = map[*feature.Quantity]uint8{
	feature.Tick: 2, feature.Motion: 4, feature.Random: 2, feature.X: 2, feature.Y: 2, feature.Z: 2,
}

var (
	// ofWholeVehicle are the same for all the parts that were bought together.
	ofWholeVehicle = []*feature.Quantity{feature.CargoSlot, feature.Subtype, feature.Built, feature.Age, feature.Serviced}
	// ofPart are settled for each part when it is bought.
	ofPart = []*feature.Quantity{feature.Role, feature.Rolling, feature.PartsAhead, feature.PartsBehind, feature.MaxAge, feature.Image}
	// translated are settings that a State has in other terms: see [draft].
	translated = []*feature.Quantity{
		subject.View, feature.Day, feature.LeapYear, feature.Fill, feature.Serviced, feature.IsSupplied,
		feature.X, feature.Y, feature.Z, feature.OffsetZ,
	}
)

func classOf(q *feature.Quantity) class {
	switch {
	case q.Changes == feature.WithType && q != feature.CargoSlot, slices.Contains(ofPart, q):
		return trait
	case state.OfWhole(q), state.OfVehicle(q), slices.Contains(translated, q):
		return setting
	}
	return observed
}

// Knob returns the unknown for one of the part's own quantities.
func (p *part) Knob(q *feature.Quantity) solve.Expr { return p.knobAt(q, p.self()) }

func (p *part) knobAt(q *feature.Quantity, at feature.Place) solve.Expr {
	return p.term(knob{Input: feature.Input{Quantity: q, Place: at}, class: classOf(q)})
}

func (p *part) extent(q *feature.Quantity, counted *table) solve.Expr {
	if !p.isTrain() {
		return solve.Expr{}
	}
	return p.term(knob{Input: feature.Input{Quantity: q}, class: extent, table: counted})
}

// term returns the unknown for a knob.
func (p *part) term(k knob) solve.Expr {
	q := k.Quantity
	k.own = p.owns(k.Place)
	if q.Owner == feature.Shared || q == feature.Direction || k.own && slices.Contains(ofWholeVehicle, q) {
		k.Place, k.own = feature.Place{}, true
	}
	_, counts := sides[q]
	switch k.most = q.Most; {
	case k.class == extent && counts:
		k.most = uint32(max(trains.MostVehicles-p.Size, 0))
	case counters[q] > 0:
		k.most = math.MaxUint8
	case q == feature.Supplied:
		k.most = k.Field.Bits >> k.Field.Shift
	case q == feature.Age:
		k.most = math.MaxUint16 // No variable shows more.
	case q == feature.Track:
		k.most = uint32(max(len(p.stock.Catalog.Tracks(p.kind())), 1) - 1)
	case k.table != nil:
		k.most = k.table.all.Hull().High
	}
	return p.solver.Input(k, symbolic.Range{High: k.most})
}

func labelOf(term solve.Expr) knob { return term.Node.Label.(knob) }

// knobsOf returns all that a term depends on.
func (s *Session) knobsOf(term solve.Expr) (knobs []knob) {
	for _, k := range s.solver.KnobsOf(term) {
		knobs = append(knobs, labelOf(k))
	}
	return knobs
}

// turns reports whether turning the consist round could change the knob.
func (k knob) turns() bool {
	moves := k.Quantity.Changes&(feature.WithDirection|feature.WithSpacing|feature.WithPosition) != 0
	return moves && k.Quantity != feature.Turn && k.Quantity != feature.OffsetZ
}

// shapesTrain reports whether the knob bears on which vehicles make up the train.
func (k knob) shapesTrain() bool {
	return k.class == extent || !k.own && (k.class == trait || state.IsRefit(k.Quantity) || k.Quantity == feature.Fill)
}

func (p *part) Ceiling(term solve.Expr) (solve.Expr, bool) {
	if !term.Is(symbolic.Input) {
		return term, false
	}
	k := labelOf(term)
	side, counts := sides[k.Quantity]
	if !counts || k.class != extent || k.Quantity == lengths[side] {
		return term, false
	}
	return p.extent(lengths[side], nil), true
}

var lengths = [2]*feature.Quantity{feature.Ahead, feature.Behind}

// images returns the values of [feature.Image] for a part of a vehicle, as it stands and turned round.
func (s *Session) images(v subject.Version, u *Unit, index int) (images [2]uint32) {
	world, bought := s.world, s.stock.unitIn(v, u).Parts[index]
	if v == subject.After {
		world = s.stock.after.Catalog.NewWorld()
	}
	d, _ := world.Catalog().Decisions(override.Key{Vehicle: bought.Type, Engine: override.NoEngine}, false)
	for i := range images {
		alone, _ := world.Assemble(resolve.Part{Type: bought.Type, Mirrored: bought.Mirrored, Flipped: i == 1, History: bought.History})
		images[i] = d.Of(alone.Front()).Read(&feature.Input{Quantity: feature.Image})
	}
	return images
}
