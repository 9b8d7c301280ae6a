package resolve

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/spriteset"
)

// Vehicle variables that are named outside the table.
const (
	varGRFID     cargoset.Variable = 0x25
	varMotion    cargoset.Variable = 0x46
	varOffsets   cargoset.Variable = 0x62
	varBadge     cargoset.Variable = 0x7A
	varDirection cargoset.Variable = 0x9F
	varSpeed     cargoset.Variable = 0xB4
	varLoad      cargoset.Variable = 0xBC
	varAge       cargoset.Variable = 0xC0
)

// variable defines one variable of a vehicle, for both evaluators.
type variable struct {
	// Either field has a mask, or read is set.
	field field
	read  reader
	// aspects are those of the vehicle that the value depends on, beyond its consist's make-up.
	aspects aspect
	// ofType is set if the value follows from the vehicle's type and cargo alone.
	ofType bool
	// ofMakeUp is set if it changes only when a consist is coupled, refitted or flipped.
	ofMakeUp bool
	// suppliable is set if read gives only a default, which the host may replace.
	suppliable bool
	// absent has a bit for each Kind that lacks the variable.
	absent uint8
	since  Version
}

type reader func(s *scope, v *Vehicle, param uint32) uint32

// lookUp returns a variable, or nil if vehicles of this match do not have it.
func lookUp(number cargoset.Variable, m *match) *variable {
	if int(number) >= len(variables) {
		return nil
	}
	def := variables[number]
	if def == nil || def.absent>>m.vehicleType.Kind&1 != 0 || def.since > m.catalog.settings.Version {
		return nil
	}
	return def
}

const (
	typeIsAvailable = 1
	noVehicle       = 0xFFFFF
	noStation       = 0xFFFF
)

var variables = withHighBytes([...]*variable{
	varGRFID: ofType(func(_ *scope, v *Vehicle, _ uint32) uint32 { return v.match().env.GRFID.Uint32() }),

	0x40:       stored(positionField(), 0),
	0x41:       stored(runPositionField(), 0),
	0x42:       {read: (*scope).consistCargo, ofMakeUp: true},
	0x43:       derived(0, func(v *Vehicle) uint32 { return v.consist.Livery().variable() }),
	0x44:       running(0, (*scope).altitude),
	0x45:       {read: (*scope).curvature},
	varMotion:  {aspects: aspectStatus, read: onClock(needsMotion, (*Vehicle).motion)},
	0x47:       ofType(func(s *scope, v *Vehicle, _ uint32) uint32 { return s.cargoDetails(v.Cargo()) }),
	0x48:       runningAt(typeIsAvailable),
	0x49:       stored(builtField(), aspectHistory),
	0x4A:       running(0, (*scope).trackDetails),
	0x4B:       stored(servicedField(), aspectHistory),
	0x4C:       running(0, (*scope).speedLimit),
	0x4D:       stored(partPositionField(), 0),
	0x5F:       stored(randomnessField(), aspectRandom),
	0x60:       {read: (*scope).countType, ofMakeUp: true},
	varOffsets: {}, // see scope.offsets
	0x63:       running(0, (*scope).trackTest),
	0x64:       {read: (*scope).countBadge, ofMakeUp: true, since: Version15},
	0x65:       running(0, (*scope).trackBadge).from(Version15),
	varBadge:   ofType(func(s *scope, v *Vehicle, n uint32) uint32 { return s.hasBadge(v.Type().Badges, n) }).from(Version15),

	0x80:         ofType(func(_ *scope, v *Vehicle, _ uint32) uint32 { return 0x10 + uint32(v.kind()) }),
	0x81:         running(0, (*scope).oldSubtype),
	0x84:         running(0, func(_ *scope, v *Vehicle, _ uint32) uint32 { return uint32(v.index) }), // its number
	0x8A:         running(aspectStatus, (*scope).order),
	0x8B:         runningAt(0), // destination
	0x8C:         runningAt(0), // number of orders
	0x8D:         runningAt(0), // current order
	0x90:         runningAt(0), // ticks to wait
	0x92:         derived(aspectHistory, func(v *Vehicle) uint32 { return clamp16(int(v.Serviced().sinceBase())) }),
	0x94:         running(0, (*scope).serviceInterval),
	0x96:         runningAt(noStation),
	0x97:         runningAt(0), // its own tick counter
	0x98:         running(0, (*scope).topSpeed),
	0x9A:         derived(aspectPlace, func(v *Vehicle) uint32 { return uint32(v.Position().X) }),
	0x9C:         derived(aspectPlace, func(v *Vehicle) uint32 { return uint32(v.Position().Y) }),
	0x9E:         derived(aspectSpacing, func(v *Vehicle) uint32 { return uint32(v.z) }),
	varDirection: stored(directionField(), aspectDirection),
	0xA8:         runningAt(0), // the game withholds the current sprite
	0xB2:         running(aspectStatus, (*scope).status),
	varSpeed:     {read: onClock(needsSpeed, (*Vehicle).speed)},
	0xB6:         runningAt(0), // fraction of the speed
	0xB7:         running(0, (*scope).acceleration),
	0xB9:         ofType(func(_ *scope, v *Vehicle, _ uint32) uint32 { return uint32(v.Cargo()) }),
	0xBA:         stored(capacityField(), aspectLoad),
	varLoad:      stored(loadField(), aspectLoad),
	0xBE:         runningAt(noStation), // where the cargo is from
	0xBF:         runningAt(0),         // the cargo's time in transit
	varAge:       {aspects: aspectHistory, read: onClock(needsDay, func(v *Vehicle) uint32 { return clamp16(v.Age()) })},
	0xC2:         derived(aspectHistory, func(v *Vehicle) uint32 { return uint32(v.maxAge) }),
	0xC4:         derived(aspectHistory, func(v *Vehicle) uint32 { return yearsSinceBase(v.Built()) }),
	0xC5:         running(0, func(_ *scope, v *Vehicle, _ uint32) uint32 { return bit(v.leads()) }), // unit number
	0xC6: {
		field: localIDField(), ofType: true, ofMakeUp: true,
		read: func(_ *scope, v *Vehicle, _ uint32) uint32 { return uint32(v.Type().LocalID) },
	},
	0xC8: stored(imageField(), 0),
	0xC9: runningAt(0),                                                                                  // day counter
	0xCA: runningAt(0),                                                                                  // breakdowns since the last service
	0xCB: runningAt(0),                                                                                  // breakdown counter
	0xCC: runningAt(0),                                                                                  // breakdown delay
	0xCD: runningAt(0),                                                                                  // breakdown chance
	0xCE: runningAt(math.MaxUint16),                                                                     // reliability
	0xD0: running(0, func(_ *scope, v *Vehicle, _ uint32) uint32 { return 80 * bit(v.role == Engine) }), // decay of reliability
	0xD2: runningAt(0),                                                                                  // profit this year
	0xD6: runningAt(0),                                                                                  // profit last year
	0xDA: running(0, (*scope).nextNumber),
	0xDC: runningAt(0), // value
	0xE2: stored(movementField(), aspectRunning),
	0xE3: runningAt(0).only(Aircraft), // target airport
	0xE4: runningAt(0).only(Road),     // ticks blocked
	0xE6: running(aspectStatus, (*scope).action).only(Train, Road, Aircraft),
	0xE7: runningAt(0).only(Road), // ticks overtaking
	0xE8: runningAt(0).only(Road), // ticks crashed
	0xF2: stored(subtypeField(), 0),
	0xF3: derived(0, func(v *Vehicle) uint32 { return uint32(0x80 + FullLength - v.Length()) }).only(Train),
	0xF4: runningAt(0).only(Train), // power
	0xFA: stored(randomField(), aspectRandom),
	0xFB: stored(triggersField(), aspectRandom),
	0xFC: runningAt(0).only(Train), // the front's number
	0xFE: running(aspectStatus, (*scope).modifiers),

	cargoset.VarLoading: stored(loadingField(), aspectStatus),
	cargoset.VarStage: {aspects: aspectLoad | aspectStatus, read: func(_ *scope, v *Vehicle, stages uint32) uint32 {
		return v.share.Stage(min(stages, spriteset.MaxStages))
	}},
})

// withHighBytes adds the variables that are the upper bytes of others. From
// 0x80 up, the numbers are offsets into the original game's vehicle record.
func withHighBytes(table [cargoset.VarStage + 1]*variable) [cargoset.VarStage + 1]*variable {
	add := func(low cargoset.Variable, width int) {
		for i := 1; i < width; i++ {
			table[int(low)+i] = table[low].highBytes(low, i, width)
		}
	}
	for _, low := range []cargoset.Variable{
		0x84, 0x90, 0x92, 0x94, 0x98, 0x9A, 0x9C, 0xA8, 0xB2, 0xB4, 0xBA, 0xBC, 0xC0, 0xC2, 0xC6, 0xCE, 0xD0, 0xE4, 0xE8, 0xFC, 0xFE,
	} {
		add(low, 2)
	}
	for _, low := range []cargoset.Variable{0xD2, 0xD6, 0xDC, 0xF4} {
		add(low, 4)
	}
	return table
}

// highBytes returns the variable for a value of width bytes, less the lowest skip.
func (def variable) highBytes(low cargoset.Variable, skip, width int) *variable {
	shift, mask := uint8(8*skip), uint32(math.MaxUint32)>>(32-8*(width-skip))
	if def.field.mask != 0 {
		def.field.shift, def.field.mask = def.field.shift+shift, mask
	}
	if read, suppliable := def.read, def.suppliable; read != nil {
		def.read = func(s *scope, v *Vehicle, _ uint32) uint32 {
			if suppliable && v.supplied != nil {
				if i := v.findSupplied(low, 0); i >= 0 {
					return (*v.supplied)[i].value >> shift & mask
				}
			}
			return read(s, v, 0) >> shift & mask
		}
	}
	return &def
}

func stored(f field, aspects aspect) *variable {
	return &variable{field: f, aspects: aspects, ofMakeUp: aspects == 0}
}

func ofType(read reader) *variable { return &variable{read: read, ofType: true, ofMakeUp: true} }

func derived(aspects aspect, read func(*Vehicle) uint32) *variable {
	return &variable{aspects: aspects, read: onClock(0, read)}
}

func onClock(needs uint32, read func(*Vehicle) uint32) reader {
	return func(s *scope, v *Vehicle, _ uint32) uint32 {
		s.needs |= needs
		return read(v)
	}
}

// running defines a variable that only a running game knows for sure.
func running(aspects aspect, byDefault reader) *variable {
	return &variable{aspects: aspects | aspectRunning, read: byDefault, suppliable: true}
}

func runningAt(value uint32) *variable {
	return running(0, func(*scope, *Vehicle, uint32) uint32 { return value })
}

func (def *variable) only(kinds ...Kind) *variable {
	def.absent = 0xFF
	for _, kind := range kinds {
		def.absent &^= 1 << kind
	}
	return def
}

func (def *variable) from(version Version) *variable {
	def.since = version
	return def
}
