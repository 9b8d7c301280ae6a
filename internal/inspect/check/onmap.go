package check

import (
	"math"
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/graphs"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
	"github.com/newgrf-go/newgrf/spriteset"
)

// onMap returns the Subsets that may be a vehicle's body on the map. It leaves out
// a rotor's frames, and what only windows show, which often has offsets of its own.
func (c *checker) onMap() map[spriteset.Subset]bool {
	var roots []cargoset.CargoSet
	isUsed := map[cargoset.CargoSet]bool{}
	for id, t := range c.set.Catalog.VehicleTypes() {
		for _, o := range c.set.Catalog.Overrides(id) {
			isUsed[o.Set] = true
			if isRotor := t.Kind == resolve.Aircraft && o.HasEngine; !isRotor && (!o.HasCargo || o.Cargo != override.Purchase) {
				roots = append(roots, o.Set)
			}
		}
	}
	// What nothing here leads to is for other cargoes or parameters.
	for _, record := range c.set.GRFs {
		for _, set := range slices.Backward(record.CargoSets) {
			if !isUsed[set] {
				roots = append(roots, set)
			}
			for child := range graphs.Children(set) {
				isUsed[child] = true
			}
		}
	}
	subsets, seen := map[spriteset.Subset]bool{}, map[cargoset.CargoSet]bool{nil: true}
	for len(roots) > 0 {
		set := roots[len(roots)-1]
		roots = roots[:len(roots)-1]
		if seen[set] {
			continue
		}
		seen[set], roots = true, append(roots, childrenOnMap(set)...)
		if sprites, ok := set.(*cargoset.Sprites); ok {
			for _, subset := range slices.Concat(sprites.Loaded, sprites.Loading) {
				subsets[subset] = true
			}
		}
	}
	return subsets
}

// childrenOnMap follows only the map's branch of a Switch that plainly tests the view.
func childrenOnMap(set cargoset.CargoSet) []cargoset.CargoSet {
	s, ok := set.(*cargoset.Switch)
	if !ok || len(s.Terms) != 1 || !readsView(s.Terms[0]) {
		return slices.Collect(graphs.Children(set))
	}
	var children []cargoset.CargoSet
	for _, c := range s.Cases {
		if c.Low == uint32(resolve.OnMap) || c.High > math.MaxUint8 {
			children = append(children, c.Set)
		}
	}
	// Values past a byte are for the upper layers of a stack.
	if len(children) != 1 || !slices.ContainsFunc(s.Cases, func(c cargoset.Case) bool { return c.Low == uint32(resolve.OnMap) }) {
		children = append(children, s.Default)
	}
	return children
}

// readsView reports whether a Term reads the low byte of the question's first parameter.
func readsView(t cargoset.Term) bool {
	v := feature.Global.Variable(t.Variable)
	return v != nil && len(v.Fields) > 0 && v.Fields[0].Unit == feature.InFirstParam && t.Shift == 0 && uint8(t.Mask) == math.MaxUint8
}
