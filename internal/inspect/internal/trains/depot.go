package trains

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/newgrf-go/newgrf/resolve"
)

// Depot tries whether vehicles can be coupled, for any number of Finders. It belongs to one goroutine.
type Depot struct {
	stock *Stock
	// One World serves all, since each new one would compile what it is first asked.
	world *resolve.World
	tried map[string]refusal
}

type refusal struct {
	index  int
	reason error
}

// NewDepot returns a Depot for the Stock's vehicles.
func (s *Stock) NewDepot() *Depot { return &Depot{s, s.Catalog.NewWorld(), map[string]refusal{}} }

// refuses is refused, in the first year in which all the vehicles are on sale.
func (d *Depot) refuses(units ...*Unit) (int, error) {
	var key []byte
	for _, u := range units {
		key = binary.AppendUvarint(key, uint64(u.ID))
	}
	r, known := d.tried[string(key)]
	if !known {
		d.world.Seed(0)
		d.world.SetDate(resolve.DateOf(int(firstYear(units)), time.December, 31))
		r.index, r.reason = refused(d.world, units...)
		d.tried[string(key)] = r
	}
	return r.index, r.reason
}

// refused buys some vehicles, and returns the index of one that a player could not couple there, with the reason.
func refused(world *resolve.World, units ...*Unit) (int, error) {
	bought, fronts := make([]*resolve.Consist, len(units)), make([]*resolve.Vehicle, len(units))
	for i, u := range units {
		var err error
		bought[i], err = world.Buy(u.ID)
		if err != nil {
			return i, err
		}
		fronts[i] = bought[i].Front()
	}
	// Each coupling asks the sets about the whole train, so halves are joined, and only the last is asked for.
	last := len(units) - 1
	for step := 1; step < last; step *= 2 {
		for i := 0; i+step < last; i += 2 * step {
			if err := bought[i].Append(bought[i+step]); err != nil {
				return i + step, err
			}
		}
	}
	if last == 0 {
		return 0, nil
	}
	err := bought[0].CanAppend(bought[last])
	if refusal := (*resolve.Refusal)(nil); errors.As(err, &refusal) {
		return slices.Index(fronts, refusal.Vehicle), err
	}
	return last, err
}
