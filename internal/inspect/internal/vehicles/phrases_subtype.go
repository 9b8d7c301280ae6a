package vehicles

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/wording"
	"github.com/newgrf-go/newgrf/internal/symbolic"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// listing is one row of the refit window, behind an engine that overrides the vehicle or else [override.NoEngine].
type listing struct {
	engine  resolve.VehicleTypeID
	cargo   resolve.CargoType
	subtype uint8
	name    string
}

// subtype speaks of subtypes by name, as far as the other facts settle one for each. Those that the refit window lacks have only numbers.
func (p *part) subtype(k knob, values solve.Set, facts []solve.Fact) string {
	names := map[uint32]string{}
	var named []uint32
	for _, row := range p.listings(k, facts) {
		subtype := uint32(row.subtype)
		if !values.Has(subtype) {
			continue
		}
		if earlier, ok := names[subtype]; ok && earlier != row.name {
			named = nil
			break
		}
		names[subtype], named = row.name, append(named, subtype)
	}
	if len(named) == 0 {
		return "subtype " + wording.Scale{Show: wording.Number, UpTo: wording.Amounts.UpTo}.Say(values, solve.Span(0, k.most))
	}
	some := solve.Of(named...)
	return wording.Choices(some, some, "", func(subtype uint32) string { return quoted(names[subtype]) })
}

// quoted gives a name quotation marks, in place of any that it has.
func quoted(name string) string {
	if bare := strings.Trim(name, `"`); !strings.Contains(bare, `"`) && name == `"`+bare+`"` {
		name = bare
	}
	return "“" + name + "”"
}

// listings returns the rows that the vehicle at a knob's Place may have, given what the facts say of its type, cargo and engine.
func (p *part) listings(k knob, facts []solve.Fact) (rows []listing) {
	cargoes, engines, types := p.stock.cargoes, p.stock.engines, p.stock.railTypes
	for _, f := range facts {
		if !f.Term.Is(symbolic.Input) {
			continue
		}
		switch other := labelOf(f.Term); {
		case other.Quantity == nearestEngine:
			engines = engines.Intersect(f.Values)
		case other.Place != k.Place && (!other.own || !k.own):
		case other.Quantity == feature.CargoSlot:
			cargoes = cargoes.Intersect(f.Values)
		case other.class == trait && other.table != nil:
			types = solve.Of(slices.DeleteFunc(slices.Collect(types.All()), func(id uint32) bool { return !f.Values.Has(other.table.values[id]) })...)
		}
	}
	for _, u := range p.unitsAt(k, types, engines) {
		offers := p.stock.offersFor(u)
		unlisted := slices.ContainsFunc(slices.Collect(engines.All()), func(id uint32) bool { return offers.behind[resolve.VehicleTypeID(id)] == nil })
		for _, row := range offers.named {
			isBehind := engines.Has(uint32(row.engine)) || row.engine == override.NoEngine && (unlisted || len(engines) == 0)
			if isBehind && cargoes.Has(uint32(row.cargo)) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// unitsAt returns what may be at a knob's Place, or nothing if that is left so open that no name would hold for all.
func (p *part) unitsAt(k knob, types, engines solve.Set) (units []*Unit) {
	const most = 16
	if k.own {
		return []*Unit{p.Unit}
	}
	if k.Place == (feature.Place{From: feature.Parent}) {
		types = types.Intersect(engines)
	}
	if types.Count() > most {
		return nil
	}
	for id := range types.All() {
		if u := p.stock.Unit(resolve.VehicleTypeID(id)); u != nil {
			units = append(units, u)
		}
	}
	return units
}

// Liveries returns the names of a vehicle's subtypes for a cargo, by number, behind an engine or [override.NoEngine].
// One that has had several names over the years has its first.
func (s *Stock) Liveries(u *Unit, engine resolve.VehicleTypeID, cargo resolve.CargoType) map[uint8]string {
	offers, names := s.offersFor(u), map[uint8]string{}
	if offers.behind[engine] == nil {
		engine = override.NoEngine
	}
	for _, row := range offers.named {
		if row.engine == engine && row.cargo == cargo {
			names[row.subtype] = cmp.Or(names[row.subtype], row.name)
		}
	}
	return names
}

// Repainters returns the engines behind which a vehicle may have other liveries than it has alone.
func (s *Stock) Repainters(u *Unit) []resolve.VehicleTypeID {
	engines := slices.Sorted(maps.Keys(s.offersFor(u).behind))
	return slices.DeleteFunc(engines, func(id resolve.VehicleTypeID) bool { return id == override.NoEngine })
}
