package tile

import (
	"fmt"
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/resolve"
)

// Town is what sets can know of a town. Its growth is the host's.
type Town struct {
	m      *Map
	index  int
	centre Point
	values values
	// buildings are those that belong to it, in no order.
	buildings []*Building
	tallies   tallies
	// needs has all that their tiles need.
	needs feature.Changes
}

// defaultZones suit a town of the default size.
var defaultZones = [5]uint32{81, 64, 0, 25, 9}

// AddTown founds a town of 1,000 people in 60 houses, with zones to suit. A Building
// belongs for good to the town that was nearest when it was built, so add towns first.
func (m *Map) AddTown(centre Point) (*Town, error) {
	if err := m.check(centre); err != nil {
		return nil, err
	}
	if err := limits.Towns.Check(int64(len(m.towns) + 1)); err != nil {
		return nil, err
	}
	t := &Town{m: m, index: len(m.towns), centre: centre}
	m.towns = append(m.towns, t)
	if m.keepsNearest {
		for s := range m.allSites {
			s.nearest = 0
		}
		m.keepsNearest = false
	}
	m.announce(feature.WithCensus | feature.WithTown)
	t.SetZones(defaultZones)
	return t, nil
}

// Towns returns the towns, in the order that they were added.
func (m *Map) Towns() []*Town { return slices.Clip(m.towns) }

func (m *Map) nearestTown(at Point) *Town {
	nearest, least := m.countryside, math.MaxInt
	for _, t := range m.towns {
		if distance := at.distance(t.centre); distance < least {
			nearest, least = t, distance
		}
	}
	return nearest
}

// Centre returns the tile that distances are measured from.
func (t *Town) Centre() Point { return t.centre }

// SetPopulation says how many people live in the Town.
func (t *Town) SetPopulation(people uint32) { t.set(feature.TownPopulation, 0, 0, people) }

// SetHouses says how many houses the Town has.
func (t *Town) SetHouses(houses uint32) { t.set(feature.TownHouses, 0, 0, houses) }

// SetCity says whether the Town is a city, which in the game grows faster.
func (t *Town) SetCity(city bool) { t.set(feature.TownIsCity, 0, 0, feature.Bit(city)) }

// SetZones gives the square of each zone's radius, from the edge to the centre.
// A tile is in the last that reaches it, or else in the first.
func (t *Town) SetZones(squaredRadii [5]uint32) {
	for zone, radius := range squaredRadii {
		t.set(feature.TownRadius, 0, uint16(zone), radius)
	}
}

// SetStored writes one of the permanent registers that a set keeps there. They start at 0.
func (t *Town) SetStored(grfid resolve.Label, register uint8, value int32) {
	t.set(feature.TownStored, grfid.Uint32(), uint16(register), uint32(value))
}

// SetVariable supplies a variable of the town's economy, such as 0xCA, the share
// of passengers carried. They start at 0. docs/tiles.md lists them.
func (t *Town) SetVariable(variable cargoset.Variable, value uint32) error {
	row := feature.Towns.Variable(variable)
	if row == nil || len(row.Fields) == 0 || !row.Fields[0].Hosted {
		return fmt.Errorf("town variable 0x%02X is not one of the economy's", uint16(variable))
	}
	t.set(feature.TownEconomy, 0, uint16(variable), value)
	return nil
}

func (t *Town) set(q *feature.Quantity, label uint32, param uint16, value uint32) {
	if !t.values.set(q, label, param, value) {
		return
	}
	t.m.townChanged(t)
	if q == feature.TownRadius || q == feature.TownEconomy && param == uint16(feature.VarTownFunding) {
		t.m.announce(feature.WithCensus) // other towns' buildings may stand in its zones
	}
}

func (t *Town) squaredDistance(at Point) uint32 {
	x, y := at.X-t.centre.X, at.Y-t.centre.Y
	return uint32(x*x + y*y)
}

func (t *Town) zone(at Point) uint32 {
	const centre, fundedRadius = 4, 25
	distance := t.squaredDistance(at)
	if distance <= fundedRadius && t.values.get(feature.TownEconomy, 0, uint16(feature.VarTownFunding)) != 0 {
		return centre
	}
	zone := uint16(centre)
	for zone > 0 && distance >= t.values.get(feature.TownRadius, 0, zone) {
		zone--
	}
	return uint32(zone)
}
