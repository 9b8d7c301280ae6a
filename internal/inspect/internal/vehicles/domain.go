package vehicles

import (
	"cmp"
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/subject"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/trains"
	"github.com/newgrf-go/newgrf/internal/state"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// This file says which values a knob takes, where the table of quantities cannot because they depend on the vehicle.

func (p *part) Domain(term solve.Expr, ordinary bool) solve.Set {
	domains := &p.domains[bit(ordinary)]
	if values := (*domains)[term]; values != nil {
		return values
	}
	values := p.possible(labelOf(term)).Intersect(solve.Set{term.Bounds()})
	if ordinary {
		if fewer := p.ordinary(labelOf(term)).Intersect(values); len(fewer) > 0 {
			values = fewer
		}
	}
	if len(values) == 0 {
		values = solve.Of(0)
	}
	if *domains == nil {
		*domains = map[solve.Expr]solve.Set{}
	}
	(*domains)[term] = values
	return values
}

func (p *part) possible(k knob) solve.Set {
	switch q := k.Quantity; {
	case q == subject.View && p.index > 0 && !p.isRotor():
		return subject.BuiltViews
	case q == subject.View:
		return subject.BuiltViews.Union(subject.UnbuiltViews)
	case q == nearestEngine:
		return p.stock.engines.Union(solve.Of(uint32(override.NoEngine)))
	case k.class == extent:
		otherHead := p.Unit.IsDual() && q == lengths[1-p.First]
		return solve.Span(bit(otherHead), k.most)
	case k.table != nil:
		return k.table.all
	case q == feature.Year:
		return solve.Span(1, k.most)
	case q == feature.Track:
		return p.tracks(func(resolve.TrackID) bool { return true })
	case q == feature.CargoSlot && !k.own:
		return p.stock.cargoes
	case q == feature.CargoSlot && p.Unit.Cargoes == 0:
		return solve.Of(uint32(p.Unit.UsualCargo()))
	case q == feature.CargoSlot:
		return cargoSet(p.Unit.Cargoes)
	case q == feature.Image && k.own:
		images := p.images(k.version, p.Unit, p.First+int(k.Place.Offset))
		return solve.Of(images[0], images[bit(p.stock.canFlip(p.Unit))])
	}
	return solve.Span(0, k.most)
}

// tracks returns some of those that are of the vehicle's sort: railway, road or tramway.
func (p *part) tracks(keep func(resolve.TrackID) bool) solve.Set {
	tracks, usual := p.stock.Catalog.Tracks(p.kind()), p.Unit.Bought.Front().Track()
	ids := []uint32{uint32(usual)}
	for id, track := range tracks {
		if track.Label != "" && keep(resolve.TrackID(id)) && (int(usual) >= len(tracks) || track.Tram == tracks[usual].Tram) {
			ids = append(ids, uint32(id))
		}
	}
	return solve.Of(ids...)
}

// runsOn reports whether the vehicle can roll on a type of track.
func (p *part) runsOn(id resolve.TrackID) bool {
	own := max(p.Unit.Type.Tracks, 1)
	usable := own
	for i, track := range p.stock.Catalog.Tracks(p.kind()) {
		if own.Has(resolve.TrackID(i)) {
			usable |= track.Powered | track.Compatible
		}
	}
	return usable.Has(id)
}

var (
	onTrackPieces = solve.Of(0x01, 0x02, 0x04, 0x08, 0x10, 0x20, uint32(resolve.InTunnel), uint32(resolve.InDepot))
	movements     = [...]solve.Set{
		resolve.Train:    onTrackPieces,
		resolve.Road:     solve.Span(0, 0x0F).Union(solve.Of(uint32(resolve.RoadInDepot), uint32(resolve.RoadInTunnel))),
		resolve.Ship:     onTrackPieces,
		resolve.Aircraft: solve.Span(0, 0x1A),
	}
)

// ordinary returns the values that come up in ordinary play, or nil if all do.
func (p *part) ordinary(k knob) solve.Set {
	front := k.Place == feature.Place{From: feature.Parent}
	switch q := k.Quantity; {
	case q == nearestEngine:
		return p.stock.engines
	case k.class == extent:
		return solve.Span(bit(q == feature.Ahead && !p.Unit.IsEngine()), trains.LongestInPlay-1)
	case front && k.table != nil:
		return k.table.ofEngines
	case front && q == feature.Role:
		return solve.Of(uint32(feature.EngineRole))
	case front && q == feature.Rolling:
		return solve.Of(1)
	case q == feature.Year, q == feature.Built:
		return solve.Span(p.Unit.Year(), lastYear(p.Unit))
	case q == feature.Speed:
		top := cmp.Or(p.Unit.Type.TopSpeed, math.MaxUint16)
		if p.isTrain() && !p.Unit.IsEngine() {
			top = min(top, cmp.Or(p.stock.topSpeed, top))
		}
		return solve.Span(0, uint32(top))
	case q == feature.Track:
		return p.tracks(p.runsOn)
	case q == feature.Subtype && k.own:
		return p.stock.offersFor(p.Unit).all()
	case q == feature.Movement:
		return movements[p.kind()]
	case q == feature.IsSupplied:
		return solve.Of(0)
	case q == feature.Supplied && k.Field.Ordinary > 0:
		return solve.Span(0, k.Field.Ordinary)
	}
	return solve.Join(k.Quantity.Ordinary...)
}

func (p *part) Usual(term solve.Expr) uint32 {
	k := labelOf(term)
	nearest := p.Unit.Bought.Front()
	if k.own && k.class != extent {
		nearest = p.bought(subject.Before, k.Place)
	}
	switch q := k.Quantity; {
	case q == feature.Ahead && k.class == extent:
		return bit(!p.Unit.IsEngine())
	case q == feature.Year, q == feature.Built:
		return p.Unit.Year()
	case q == feature.CargoSlot:
		return uint32(p.Unit.UsualCargo())
	case q == feature.Image:
		return p.images(subject.Before, p.Unit, nearest.Index())[0]
	case q == feature.Supplied:
		return p.variable(nearest, k) & k.Field.Bits >> k.Field.Shift
	case q == feature.Track, q == feature.Movement, q == feature.Serviced, q == feature.Capacity, q == feature.Rolling:
		return p.read(subject.Before, nearest, feature.Input{Quantity: q})
	}
	return state.Default(k.Quantity)
}

// variable returns the whole of the variable that a Supplied knob is part of, for a real vehicle.
func (p *part) variable(v *resolve.Vehicle, k knob) uint32 {
	match := p.decisions(subject.Before, override.NoCargo, false)
	plain := feature.Plain{Table: match.Graph.Table, Version: p.stock.rules().Version, Subject: match.Of(v)}
	value, _ := plain.Read(&cargoset.Input{Variable: k.Field.Variable.Number, Param: k.Param, Bits: math.MaxUint32})
	return value
}
