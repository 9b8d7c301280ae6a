package diff

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/inspect/choose"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/vehicles"
	"github.com/newgrf-go/newgrf/resolve"
)

// pair is one vehicle in both versions. Either may lack it.
type pair struct{ before, after *vehicles.Unit }

// alike reports whether the two can be compared part for part.
func (p pair) alike() bool {
	return p.before != nil && p.after != nil &&
		slices.EqualFunc(p.before.Parts, p.after.Parts, func(a, b resolve.Part) bool { return a.Role == b.Role })
}

// resemblances are the ways in which two vehicles can be the same one, the surest first. Each blanks out what may differ.
var resemblances = []func(*choose.Identity){
	func(*choose.Identity) {},
	func(id *choose.Identity) { id.GRFID = "" },
	func(id *choose.Identity) { id.Number = 0 },
	func(id *choose.Identity) { id.GRFID, id.Number = "", 0 },
	func(id *choose.Identity) { id.Name = "" },
	func(id *choose.Identity) { id.GRFID, id.Name = "", "" },
}

// match pairs up the vehicles on sale.
func match(before, after *version) (pairs []pair) {
	for _, p := range pairUp(before.onSale(), after.onSale(), func(u *vehicles.Unit) choose.Identity { return choose.Identify(u.Type) }) {
		pairs = append(pairs, pair{p[0], p[1]})
	}
	return pairs
}

// pairUp gives nil as the partner of a thing that has none. Several that resemble one another alike are paired in order.
func pairUp[T any](olds, news []*T, identify func(*T) choose.Identity) (pairs [][2]*T) {
	for _, blank := range resemblances {
		key := func(u *T) choose.Identity {
			id := identify(u)
			blank(&id)
			return id
		}
		waiting, taken := map[choose.Identity][]*T{}, map[*T]bool{}
		for _, u := range news {
			waiting[key(u)] = append(waiting[key(u)], u)
		}
		for _, u := range olds {
			if like := waiting[key(u)]; len(like) > 0 {
				pairs, waiting[key(u)] = append(pairs, [2]*T{u, like[0]}), like[1:]
				taken[u], taken[like[0]] = true, true
			}
		}
		isTaken := func(u *T) bool { return taken[u] }
		olds, news = slices.DeleteFunc(olds, isTaken), slices.DeleteFunc(news, isTaken)
	}
	for _, u := range olds {
		pairs = append(pairs, [2]*T{u, nil})
	}
	for _, u := range news {
		pairs = append(pairs, [2]*T{nil, u})
	}
	return pairs
}

// link settles which vehicles the states are made of: those that both versions can build.
func (c *comparison) link(pairs []pair) {
	c.types = map[resolve.VehicleTypeID]resolve.VehicleTypeID{}
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return !p.alike() })
	common := map[resolve.VehicleTypeID]bool{}
	for _, p := range pairs {
		for i, part := range p.before.Parts {
			c.types[part.Type] = p.after.Parts[i].Type
		}
	}
	for _, p := range pairs { // A type that is also on sale goes with its own match.
		c.types[p.before.ID], common[p.before.ID] = p.after.ID, true
	}
	c.oldTypes = map[resolve.VehicleTypeID]resolve.VehicleTypeID{}
	for _, p := range pairs {
		c.oldTypes[p.after.ID] = p.before.ID
	}
	c.common = vehicles.Compared(c.before.stock, c.after.stock, c.types, func(id resolve.VehicleTypeID) bool { return common[id] })
}
