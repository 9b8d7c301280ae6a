package load

import (
	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/limits"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// vehicle is a type in the making, with the properties that can only be worked out once every set has run.
type vehicle struct {
	resolve.VehicleType
	id resolve.VehicleTypeID
	// original is nil unless the type began as one of the game's own.
	original *builtin.Vehicle
	// owner is the set that gave it its default CargoSet, or else the first to touch it.
	owner    *file
	climates builtin.Climates
	image    uint8

	name *typeName

	refits refitRules
	sale   sale

	// rails are the labels of a rail vehicle's tracks.
	rails []resolve.Label
	// road is a road vehicle's place in its owner's road or tram table, plus 1. It is 0 if not set.
	road uint8
	// roadSpeed is the newer of a road vehicle's two speeds, which goes before TopSpeed unless 0.
	roadSpeed uint16
}

type vehicleName struct {
	scope resolve.Label
	kind  resolve.Kind
	local uint16
}

// vehicles are all the game's types, and their CargoOverrides.
type vehicles struct {
	all    []*vehicle
	slab   slab[vehicle]
	byName map[vehicleName]*vehicle
	// firstOwn is the ID of the first of the game's own types of each kind.
	firstOwn [resolve.Aircraft + 1]int

	overrides []override.CargoOverride
	places    map[override.Key]int
	entries   int64
	// moves are the changes to the purchase list's order.
	moves []move
	// engines are those of the last ordinary Action 3, even in an earlier file.
	engines []resolve.VehicleTypeID
}

// ownRails holds a list for each of the game's own rail types, which vehicles share.
var ownRails = [...][]resolve.Label{plainRail: {"RAIL"}, electricRail: {"ELRL"}, monorail: {"MONO"}, maglev: {"MGLV"}}

func (vs *vehicles) reset() {
	const ownTypes = 256
	vs.byName, vs.places = map[vehicleName]*vehicle{}, map[override.Key]int{}
	vs.all, vs.slab.free = make([]*vehicle, 0, 2*ownTypes), make([]vehicle, ownTypes)
	for kind := resolve.Train; kind <= resolve.Aircraft; kind++ {
		vs.firstOwn[kind] = len(vs.all)
		for i := range builtin.Vehicles(kind) {
			vs.add(kind, uint16(i))
		}
	}
}

// add makes a type. If the game has one of its own with that ID, it starts as a copy.
func (vs *vehicles) add(kind resolve.Kind, local uint16) *vehicle {
	v := &vs.slab.take(1)[0]
	v.id, v.Kind, v.LocalID, v.rails = resolve.VehicleTypeID(len(vs.all)), kind, local, ownRails[plainRail]
	v.Wagon = kind == resolve.Train
	v.startFigures()
	if originals := builtin.Vehicles(kind); int(local) < len(originals) {
		v.startAs(&originals[local])
	} else if kind == resolve.Aircraft {
		v.Cargo, v.Helicopter = noCargo, true
	}
	vs.all = append(vs.all, v)
	return v
}

func (v *vehicle) startAs(o *builtin.Vehicle) {
	v.original, v.climates, v.image = o, o.Climates, o.Image
	v.Introduced, v.Life, v.TopSpeed = builtin.Epoch+resolve.Date(o.Introduced), o.Life, o.TopSpeed
	v.Cargo, v.Capacity, v.MailCapacity = o.Cargo, o.Capacity, o.MailCapacity
	v.Wagon, v.DualHeaded, v.Helicopter = o.Traits.Has(builtin.Wagon), o.Traits.Has(builtin.DualHeaded), o.Traits.Has(builtin.Helicopter)
	v.LargePlane, v.refits.shipCanRefit = o.Traits.Has(builtin.Large), o.Traits.Has(builtin.Refittable)
	if o.Traits.Has(builtin.MultipleUnit) {
		v.Flags = resolve.FlagMultipleUnit
	}
	v.rails = ownRails[v.firstTrack()]
	v.copyFigures(o)
}

// firstTrack returns the type of track that a vehicle has until loading is over, whatever its properties say.
func (v *vehicle) firstTrack() resolve.TrackID {
	switch o := v.original; {
	case v.Kind == resolve.Road:
		return plainRoad
	case o == nil:
	case o.Traits.Has(builtin.Maglev):
		return maglev
	case o.Traits.Has(builtin.Monorail):
		return monorail
	case o.Traits.Has(builtin.Electric):
		return electricRail
	}
	return plainRail
}

// vehicle returns the type that the current file knows by an ID. The first set
// to name one of the game's own takes it over; for later sets that ID is a new
// type. Past the limit it disables the file and returns nil.
func (l *loader) vehicle(feat feature.Number, local uint16) *vehicle {
	vs, kind := &l.vehicles, resolve.Kind(feat)
	name := vehicleName{l.scope(l.file), kind, local}
	if v := vs.byName[name]; v != nil {
		return v
	}
	var v *vehicle
	if int(local) < len(builtin.Vehicles(kind)) {
		v = vs.all[vs.firstOwn[kind]+int(local)]
	}
	if l.file.static { // It may rename the game's own, but not take them over or add to them.
		if v != nil && v.owner != nil {
			return nil
		}
		return v
	}
	if v == nil || v.owner != nil {
		if err := limits.VehicleTypes.Check(int64(len(vs.all) + 1)); err != nil {
			l.file.disable(l.sprite, "it takes the game "+err.Error(), adviceCrowded)
			return nil
		}
		v = vs.add(kind, local)
	}
	v.Scope, v.owner, vs.byName[name] = name.scope, l.file, v
	return v
}
