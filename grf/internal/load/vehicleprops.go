package load

import (
	"slices"

	"github.com/newgrf-go/newgrf/grf/internal/builtin"
	"github.com/newgrf-go/newgrf/internal/contents"
	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/resolve"
)

var vehicleSetters = setters[*vehicle]{
	feature.PropOldIntroduction:  func(_ *loader, t *vehicle, v value) { t.Introduced = builtin.Epoch + resolve.Date(v.n) },
	feature.PropIntroduction:     func(_ *loader, t *vehicle, v value) { t.Introduced = resolve.Date(v.n) },
	feature.PropLife:             func(_ *loader, t *vehicle, v value) { t.Life = uint8(v.n) },
	feature.PropClimates:         func(_ *loader, t *vehicle, v value) { t.climates = builtin.Climates(v.n) },
	feature.PropReliabilityDecay: func(_ *loader, t *vehicle, v value) { t.ReliabilityDecay = uint8(v.n) },
	feature.PropModelLife:        func(_ *loader, t *vehicle, v value) { t.sale.modelLife = uint8(v.n) },
	feature.PropRetireEarly:      func(_ *loader, t *vehicle, v value) { t.sale.retiresEarly = int8(v.n) },
	feature.PropExtraFlags:       func(_ *loader, t *vehicle, v value) { t.sale.agesWithParent = v.n&syncReliability != 0 },
	feature.PropVariantOf:        func(_ *loader, t *vehicle, v value) { t.sale.parentID = uint16(v.n) },
	feature.PropSortBefore:       (*loader).sortBefore,

	feature.PropImage:         (*loader).setImage,
	feature.PropFlags:         func(_ *loader, t *vehicle, v value) { t.Flags = resolve.Flags(v.n) },
	feature.PropCallbacks:     func(_ *loader, t *vehicle, v value) { t.Callbacks = t.Callbacks&0xFF00 | resolve.CallbackMask(v.n) },
	feature.PropMoreCallbacks: func(_ *loader, t *vehicle, v value) { t.Callbacks = t.Callbacks&0xFF | resolve.CallbackMask(v.n)<<8 },
	feature.PropShortening:    func(_ *loader, t *vehicle, v value) { t.Shortening = uint8(v.n) },
	feature.PropDualHeaded:    func(_ *loader, t *vehicle, v value) { t.DualHeaded, t.Wagon = v.n != 0, v.n == 0 && t.Power == 0 },
	feature.PropIsPlane:       func(_ *loader, t *vehicle, v value) { t.Helicopter, t.LargePlane = v.n == 0, t.LargePlane && v.n != 0 },
	feature.PropIsLarge:       func(_ *loader, t *vehicle, v value) { t.LargePlane = v.n != 0 },
	feature.PropUserData:      func(_ *loader, t *vehicle, v value) { t.UserData = uint8(v.n) },
	feature.PropVisualEffect:  func(_ *loader, t *vehicle, v value) { t.VisualEffect, t.HasVisualEffect = uint8(v.n), true },
	feature.PropBadges:        func(l *loader, t *vehicle, v value) { t.Badges = l.badges(v) },

	feature.PropTrack:    (*loader).setTrack,
	feature.PropTracks:   (*loader).setRails,
	feature.PropTraction: (*loader).setTraction,

	feature.PropCapacity:        func(_ *loader, t *vehicle, v value) { t.Capacity = uint16(v.n) },
	feature.PropMailCapacity:    func(_ *loader, t *vehicle, v value) { t.MailCapacity = uint16(v.n) },
	feature.PropLoadingSpeed:    func(_ *loader, t *vehicle, v value) { t.LoadingSpeed = uint8(v.n) },
	feature.PropDefaultCargo:    (*loader).setDefaultCargo,
	feature.PropRefittable:      func(_ *loader, t *vehicle, v value) { t.refits.shipCanRefit = v.n != 0 },
	feature.PropToggledCargoes:  (*loader).setToggledCargoes,
	feature.PropAllowedClasses:  (*loader).setAllowedClasses,
	feature.PropRefusedClasses:  func(_ *loader, t *vehicle, v value) { t.refits.Refused = resolve.CargoClasses(v.n) },
	feature.PropRequiredClasses: func(_ *loader, t *vehicle, v value) { t.refits.required = resolve.CargoClasses(v.n) },
	feature.PropIncludedCargoes: (*loader).setIncludedCargoes,
	feature.PropExcludedCargoes: func(l *loader, t *vehicle, v value) { t.refits.excluded = l.cargoList(v) },

	feature.PropSpeed:        (*loader).setSpeed,
	feature.PropOtherSpeed:   func(_ *loader, t *vehicle, v value) { t.TopSpeed = uint16(v.n) },
	feature.PropSeaSlowing:   func(_ *loader, t *vehicle, v value) { t.SeaSlowing = uint8(v.n) },
	feature.PropPower:        (*loader).setPower,
	feature.PropWagonPower:   func(_ *loader, t *vehicle, v value) { t.WagonPower = resolve.Horsepower(v.n) },
	feature.PropWagonWeight:  func(_ *loader, t *vehicle, v value) { t.WagonWeight = resolve.Tonnes(v.n) },
	feature.PropWeight:       (*loader).setWeight,
	feature.PropWeightHigh:   (*loader).setWeightHigh,
	feature.PropAdhesion:     func(_ *loader, t *vehicle, v value) { t.Adhesion = uint8(v.n) },
	feature.PropAcceleration: (*loader).setAcceleration,
	feature.PropCanalSlowing: func(_ *loader, t *vehicle, v value) { t.CanalSlowing = uint8(v.n) },
	feature.PropRange:        func(_ *loader, t *vehicle, v value) { t.Range = uint16(v.n) },

	feature.PropCost:            func(_ *loader, t *vehicle, v value) { t.Cost.Factor = uint16(v.n) },
	feature.PropRunningCost:     func(_ *loader, t *vehicle, v value) { t.RunningCost.Factor = uint16(v.n) },
	feature.PropRunningCostBase: (*loader).setRunningCostBase,
	feature.PropRefitCost:       func(_ *loader, t *vehicle, v value) { t.RefitCost = uint8(v.n) },
}

// customImage is the sprite number of a type that shows a set's sprites.
const customImage = 0xFD

func (l *loader) setImage(t *vehicle, v value) {
	switch n := uint8(v.n); {
	case n == customImage, n == 0xFF && t.Kind != resolve.Train:
		t.image = customImage
	case int(n/2) < builtin.Images(t.Kind):
		t.image = n / 2
	default:
		t.image = 0
		l.drop(contents.BadValue, []resolve.VehicleTypeID{t.id}, "sprite number %#02x is neither custom nor one of the game's own", n)
	}
}

func (*loader) setSpeed(t *vehicle, v value) {
	switch t.Kind {
	case resolve.Road:
		t.roadSpeed = uint16(v.n) * 4
	case resolve.Aircraft:
		t.TopSpeed = uint16(v.n * 128 / 10)
	default:
		t.TopSpeed = uint16(v.n % 0xFFFF) // which, like 0, is no limit
	}
}

// setPower also decides what is a wagon, so in RailVehicleChangeInfo it and the dual-headed property undo each other.
func (*loader) setPower(t *vehicle, v value) {
	if t.Kind == resolve.Road {
		t.Power = resolve.Horsepower(v.n * 10)
		return
	}
	t.Power = resolve.Horsepower(v.n)
	t.Wagon, t.DualHeaded = v.n == 0, t.DualHeaded && v.n != 0
}

func (*loader) setWeight(t *vehicle, v value) {
	if t.Kind == resolve.Road {
		t.Weight = resolve.Tonnes(v.n / 4)
		return
	}
	t.Weight = t.Weight&^0xFF | resolve.Tonnes(v.n)
}

func (l *loader) setWeightHigh(t *vehicle, v value) {
	const most = 4
	if v.n > most {
		l.drop(contents.BadValue, []resolve.VehicleTypeID{t.id}, "the high byte of a weight is %d, and the most is %d", v.n, most)
		return
	}
	t.Weight = t.Weight&0xFF | resolve.Tonnes(v.n)<<8
}

func (*loader) setAcceleration(t *vehicle, v value) {
	t.Acceleration = uint8(v.n)
	if t.Kind == resolve.Ship {
		t.Acceleration = max(t.Acceleration, 1)
	}
}

func (l *loader) setTrack(t *vehicle, v value) {
	switch table := l.file.env.RailTable; {
	case t.Kind == resolve.Road:
		t.road = uint8(v.n) + 1
	case int(v.n) < len(table):
		t.rails = table[v.n : v.n+1]
	case v.n == 0 && t.Traction >= resolve.Electric:
		t.rails = ownRails[electricRail]
	case v.n <= 2:
		t.rails = ownRails[[...]resolve.TrackID{plainRail, monorail, maglev}[v.n]]
	default:
		if l.Version >= resolve.Version15 {
			t.rails = nil
		}
		l.drop(contents.BadValue, []resolve.VehicleTypeID{t.id}, "track type %d is past the end of the rail type table", v.n)
	}
}

func (l *loader) setRails(t *vehicle, v value) {
	t.rails = nil
	for _, place := range v.raw {
		if table := l.file.env.RailTable; int(place) < len(table) {
			t.rails = append(t.rails, table[place])
		}
	}
}

// setTraction also chooses between plain and electrified rail, for a set with no table to choose by.
func (l *loader) setTraction(t *vehicle, v value) {
	lastOfEach := []uint32{resolve.Steam: 0x07, resolve.Diesel: 0x27, resolve.Electric: 0x31, resolve.Monorail: 0x37, resolve.Maglev: 0x41}
	traction, _ := slices.BinarySearch(lastOfEach, v.n)
	if traction == len(lastOfEach) {
		return
	}
	t.Traction = resolve.Traction(traction)
	if len(l.file.env.RailTable) == 0 && len(t.rails) > 0 && (t.rails[0] == "RAIL" || t.rails[0] == "ELRL") {
		others := t.rails[1:]
		l.setTrack(t, value{})
		t.rails = slices.Concat(t.rails, others)
	}
}
