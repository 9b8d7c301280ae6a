package diff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/newgrf-go/newgrf/internal/naming"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// liveries returns the changes to what the refit window offers, and apart from them those to its names alone.
func (c *comparison) liveries(p pair) (offered, renamed []string) {
	seen := map[string]bool{}
	add := func(list *[]string, change, where string) {
		if !seen[change] {
			seen[change], *list = true, append(*list, change+where)
		}
	}
	for _, engine := range c.repainters(p) {
		latest, where := engine, ""
		if engine != override.NoEngine {
			latest = c.types[engine]
			where = ", behind " + naming.Name(c.after.set.Catalog.VehicleType(latest))
		}
		for cargo := range p.before.Cargoes.All() {
			same, ok := c.after.set.Catalog.FindCargo(c.before.set.Catalog.Cargo(cargo).Label)
			if !ok || !p.after.Cargoes.Has(same) {
				continue
			}
			was, is := c.before.stock.Liveries(p.before, engine, cargo), c.after.stock.Liveries(p.after, latest, same)
			lost, gained := without(inOrder(was), inOrder(is)), without(inOrder(is), inOrder(was))
			if len(lost) == len(gained) && len(was) == len(is) {
				for i := range lost {
					add(&renamed, fmt.Sprintf("livery %s is now called %s", lost[i], gained[i]), where)
				}
				continue
			}
			for _, name := range gained {
				add(&offered, "new livery: "+name, where)
			}
			for _, name := range lost {
				add(&offered, "livery withdrawn: "+name, where)
			}
			if len(lost)+len(gained) == 0 {
				add(&offered, fmt.Sprintf("%d liveries, not %d", len(is), len(was)), where)
			}
		}
	}
	return offered, renamed
}

// repainters returns no engine, and then those of both versions that may change the liveries in either, as the old numbers them.
func (c *comparison) repainters(p pair) []resolve.VehicleTypeID {
	engines := c.before.stock.Repainters(p.before)
	for _, latest := range c.after.stock.Repainters(p.after) {
		if old, ok := c.oldTypes[latest]; ok && !slices.Contains(engines, old) {
			engines = append(engines, old)
		}
	}
	engines = slices.DeleteFunc(engines, func(old resolve.VehicleTypeID) bool {
		_, kept := c.types[old]
		return !kept
	})
	return slices.Insert(engines, 0, override.NoEngine)
}

func inOrder(liveries map[uint8]string) (names []string) {
	for _, subtype := range slices.Sorted(maps.Keys(liveries)) {
		names = append(names, liveries[subtype])
	}
	return names
}
