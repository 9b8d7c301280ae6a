package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/grf/internal/action"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// anyCargo is the cargo of an Action 3's default entry.
const anyCargo = noCargo

// defineOverrides runs an Action 3.
func (l *loader) defineOverrides(r *action.Reader) {
	const behindEngines = 0x80
	feat, count := feature.Number(r.Byte()), r.Byte()
	if count != 0 {
		l.noteFeature(feat)
	}
	if l.knows(feat) && tileFeatures[feat] != nil && count > 0 {
		l.defineTileGraphics(r, feat, count)
	}
	if feat == feature.Cargoes && count > 0 {
		l.defineIcons(r, count)
	}
	if !feat.IsVehicle() || count == 0 {
		return
	}
	forWagons := count&behindEngines != 0
	if forWagons && len(l.vehicles.engines) == 0 {
		l.drop(contents.NoEngine, nil, "a wagon override has no engine to go behind")
		return
	}
	ids := make([]resolve.VehicleTypeID, count&^behindEngines)
	for i := range ids {
		local := r.Extended()
		if r.Short() {
			return
		}
		v := l.vehicle(feat, local)
		if v == nil {
			return
		}
		ids[i] = v.id
	}
	add := l.addForWagons
	if !forWagons {
		l.vehicles.engines, add = ids, l.addOwn
	}
	for range r.Byte() {
		number := r.Byte()
		if set := l.readRoot(r, ids); set != nil {
			if cargo := l.overrideCargo(number, ids); cargo != noCargo {
				add(ids, cargo, set)
			}
		}
	}
	if set := l.readRoot(r, ids); set != nil {
		add(ids, anyCargo, set)
	}
}

// readRoot reads an entry's CargoSet. It returns nil if the entry is to be
// dropped, which leaves the vehicles with whatever else fits them.
func (l *loader) readRoot(r *action.Reader, ids []resolve.VehicleTypeID) cargoset.CargoSet {
	reference := r.Word()
	if r.Short() || l.err != nil {
		return nil
	}
	set := l.follow(reference)
	if missing, ok := set.(*cargoset.Undefined); ok {
		l.drop(contents.UndefinedCargoSet, ids, "an Action 3 entry leads to %s, which is not defined", missing.What)
		return nil
	}
	if reference&isAnswer != 0 {
		l.drop(contents.UndefinedCargoSet, ids, "an Action 3 entry holds the callback result %#04x in place of a switch or spritegroup", reference)
		return nil
	}
	return set
}

// overrideCargo returns the cargo that an entry is for, or noCargo if this game lacks it.
func (l *loader) overrideCargo(number uint8, ids []resolve.VehicleTypeID) resolve.CargoType {
	const purchaseList, cargoBits = 0xFF, 32
	switch f := l.file; {
	case number == purchaseList:
		return override.Purchase
	case len(f.cargoTable) > 0 && int(number) >= len(f.cargoTable), len(f.cargoTable) == 0 && number >= cargoBits:
		l.drop(contents.BadValue, ids, "an Action 3 entry is for cargo %d, which is past the end of the cargo table", number)
		return noCargo
	case l.Version >= resolve.Version15:
		return l.cargoes.inTable(l.cargoTable(f), number)
	}
	return l.cargoByBit(number)
}

// addOwn gives vehicles a CargoSet of their own, replacing any for the same cargo.
func (l *loader) addOwn(ids []resolve.VehicleTypeID, cargo resolve.CargoType, set cargoset.CargoSet) {
	for _, id := range ids {
		l.vehicles.put(override.Key{Vehicle: id, Engine: override.NoEngine, Cargo: cargo}, set)
		if cargo == anyCargo {
			l.vehicles.all[id].owner = l.file
		}
	}
	l.countEntries(len(ids))
}

// addForWagons gives wagons a CargoSet behind the engines of the last ordinary
// Action 3. GetWagonOverrideSpriteSet takes the first entry that fits, so later ones that an
// earlier one covers are left out: the best match is then the same entry.
func (l *loader) addForWagons(ids []resolve.VehicleTypeID, cargo resolve.CargoType, set cargoset.CargoSet) {
	if cargo == override.Purchase { // Nothing in the purchase list is behind an engine.
		return
	}
	vs, added := &l.vehicles, false
	for _, id := range ids {
		for _, engine := range vs.engines {
			key := override.Key{Vehicle: id, Engine: engine, Cargo: cargo}
			if !vs.has(key) && !vs.has(override.Key{Vehicle: id, Engine: engine, Cargo: anyCargo}) {
				vs.put(key, set)
				added = true
			}
		}
	}
	if !added && len(ids) > 0 {
		l.drop(contents.Shadowed, slices.Clip(ids), "earlier wagon overrides for the same engines hide this one")
	}
	l.countEntries(len(ids) * len(vs.engines))
}

// countEntries bounds Action 3, whose lists multiply.
func (l *loader) countEntries(n int) {
	l.vehicles.entries += int64(n)
	l.check(limits.Overrides, l.vehicles.entries)
}

func (vs *vehicles) has(key override.Key) bool {
	_, ok := vs.places[key]
	return ok
}

func (vs *vehicles) put(key override.Key, set cargoset.CargoSet) {
	if i, ok := vs.places[key]; ok {
		vs.overrides[i].Set = set
		return
	}
	o := override.For(key.Vehicle, set)
	if key.Cargo != anyCargo {
		o = o.Carrying(key.Cargo)
	}
	if key.Engine != override.NoEngine {
		o = o.Behind(key.Engine)
	}
	vs.places[key] = len(vs.overrides)
	vs.overrides = append(vs.overrides, o)
}
