package resolve

import (
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/spriteset"
)

// quantity says where vehicles keep a [feature.Quantity].
type quantity struct {
	// field has a mask if a Machine's slots hold it. read is nil if that is in the vehicle's words.
	field field
	read  func(s *subject, v *Vehicle, in *feature.Input) uint32
	// gauge is set if it moves step for step with one.
	gauge gauge
}

func stored(f field) quantity { return quantity{field: f} }

func ofVehicle[T ~uint8 | ~uint16 | ~uint32 | ~int32 | ~int](read func(*Vehicle) T) quantity {
	return quantity{read: func(_ *subject, v *Vehicle, _ *feature.Input) uint32 { return uint32(read(v)) }}
}

func asked(read func(s *subject, v *Vehicle, param uint32) uint32) quantity {
	return quantity{read: func(s *subject, v *Vehicle, in *feature.Input) uint32 { return read(s, v, in.Param) }}
}

func (q quantity) in(f field) quantity {
	q.field = f
	return q
}

func (q quantity) on(g gauge) quantity {
	q.gauge = g
	return q
}

func consistFlag(flag consistFlags) quantity {
	place := field{speedSlot, 16 + uint8(bits.TrailingZeros16(uint16(flag))), 1}
	return ofVehicle(func(v *Vehicle) uint32 { return bit(v.consist.is(flag)) }).in(place)
}

// quantities is indexed by [feature.Quantity.Index].
var quantities []quantity

func init() {
	quantities = make([]quantity, len(feature.Quantities))
	for _, table := range []map[*feature.Quantity]quantity{gameQuantities(), typeQuantities(), makeUpQuantities(), runningQuantities()} {
		for q, kept := range table {
			quantities[q.Index] = kept
		}
	}
}

func gameQuantities() map[*feature.Quantity]quantity {
	all := map[*feature.Quantity]quantity{}
	for q, read := range feature.GameQuantities {
		all[q] = quantity{read: func(s *subject, _ *Vehicle, _ *feature.Input) uint32 { return read(&s.game.now) }}
	}
	for q, read := range feature.SetQuantities {
		all[q] = quantity{read: func(s *subject, _ *Vehicle, in *feature.Input) uint32 { return read(&s.env.set, in.Param) }}
	}
	all[feature.Tick], all[feature.Date] = all[feature.Tick].on(tickClock), all[feature.Date].on(dateClock)
	return all
}

func typeQuantities() map[*feature.Quantity]quantity {
	return map[*feature.Quantity]quantity{
		feature.GRFID:            ofVehicle(func(v *Vehicle) uint32 { return v.match.env.GRFID.Uint32() }),
		feature.LocalID:          ofVehicle(func(v *Vehicle) uint16 { return v.Type().LocalID }),
		feature.IsHelicopter:     ofVehicle(func(v *Vehicle) uint32 { return bit(v.Type().Helicopter) }),
		feature.OwnTrack:         ofVehicle(func(v *Vehicle) TrackID { return v.Type().firstTrack() }),
		feature.ReliabilityDecay: ofVehicle(func(v *Vehicle) uint8 { return v.Type().ReliabilityDecay }),
		feature.HasBadge:         asked(func(s *subject, v *Vehicle, n uint32) uint32 { return s.env.hasBadge(v.match.badges, n) }),
		feature.PoweredOn:        asked(func(_ *subject, v *Vehicle, n uint32) uint32 { return bit(v.match.poweredOn.Has(TrackID(n))) }),
		feature.ForRotor:         asked(func(s *subject, _ *Vehicle, _ uint32) uint32 { return bit(s.rotor) }),

		feature.CargoSlot:    ofVehicle((*Vehicle).Cargo),
		feature.CargoNumber:  asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(s.env.cargoNumber(v.Cargo())) }),
		feature.CargoWeight:  ofVehicle(func(v *Vehicle) uint8 { return v.match.cargo.Weight }),
		feature.CargoClasses: ofVehicle(func(v *Vehicle) CargoClasses { return v.match.cargo.Classes }),

		feature.TrackNumber:   asked((*subject).trackNumber),
		feature.TrackIsKnown:  asked(func(_ *subject, v *Vehicle, n uint32) uint32 { return bit(v.trackType(n) != &noTrack) }),
		feature.TrackCatenary: asked(func(_ *subject, v *Vehicle, n uint32) uint32 { return bit(v.trackType(n).Catenary) }),
		feature.TrackSuits:    asked((*subject).trackSuits),
		feature.TrackHasBadge: asked((*subject).trackHasBadge),
	}
}

func makeUpQuantities() map[*feature.Quantity]quantity {
	return map[*feature.Quantity]quantity{
		feature.Present: ofVehicle(func(v *Vehicle) uint32 { return bit(v != nil) }),
		feature.IsParent: asked(func(s *subject, v *Vehicle, _ uint32) uint32 {
			return bit(v.index == 0 && (s.parent == nil || s.parent == v))
		}),
		feature.IsSupplied: {read: func(_ *subject, v *Vehicle, in *feature.Input) uint32 {
			return bit(v.findSupplied(in.Field.Variable.Number, in.Param) != nil)
		}},

		feature.Ahead:       ofVehicle((*Vehicle).Index),
		feature.Behind:      ofVehicle(func(v *Vehicle) int { return len(v.behind()) - 1 }),
		feature.RunAhead:    ofVehicle(func(v *Vehicle) uint8 { return v.runAhead }),
		feature.RunBehind:   ofVehicle(func(v *Vehicle) uint8 { return v.runBehind }),
		feature.PartsAhead:  ofVehicle((*Vehicle).partsAhead),
		feature.PartsBehind: ofVehicle((*Vehicle).partsBehind),

		feature.TypeCount:        asked((*subject).typeCount),
		feature.BadgeCount:       asked((*subject).badgeCount),
		feature.ClassesBehind:    ofVehicle((*Vehicle).classesBehind),
		feature.UserDataBehind:   ofVehicle((*Vehicle).userDataBehind),
		feature.CommonestCargo:   asked((*subject).commonestCargoNumber),
		feature.CommonestSubtype: ofVehicle((*Vehicle).commonestSubtype),

		feature.Role:         ofVehicle((*Vehicle).Role),
		feature.Subtype:      ofVehicle((*Vehicle).Subtype),
		feature.Capacity:     ofVehicle((*Vehicle).Capacity),
		feature.Image:        ofVehicle((*Vehicle).image),
		feature.TopSpeed:     ofVehicle(func(v *Vehicle) uint16 { return v.topSpeed }),
		feature.Length:       stored(lengthField()),
		feature.Rolling:      stored(rollingField()),
		feature.PoweredWagon: stored(poweredField()),
	}
}

func runningQuantities() map[*feature.Quantity]quantity {
	return map[*feature.Quantity]quantity{
		feature.Supplied: {read: func(_ *subject, v *Vehicle, in *feature.Input) uint32 {
			return v.findSupplied(in.Field.Variable.Number, in.Param).value
		}},

		feature.Speed:    ofVehicle(func(v *Vehicle) uint16 { return v.consist.speed }).in(field{speedSlot, 0, 0xFFFF}).on(speedGauge),
		feature.Motion:   ofVehicle(func(v *Vehicle) uint32 { return v.consist.motion }).in(field{motionSlot, 0, 0xFFFFFFFF}).on(motionClock),
		feature.Loading:  consistFlag(isLoading),
		feature.Reversed: consistFlag(isReversed),

		feature.Company:      asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(v.ownLivery(s.game).Company) }),
		feature.FirstColour:  asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(v.ownLivery(s.game).First) }),
		feature.SecondColour: asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(v.ownLivery(s.game).Second) }),
		feature.FirstPaint:   asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(v.liveryIn(s.game).First) }),
		feature.SecondPaint:  asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(v.liveryIn(s.game).Second) }),

		feature.Direction: stored(directionField()),
		feature.X:         ofVehicle(func(v *Vehicle) int32 { return v.position.X }),
		feature.Y:         ofVehicle(func(v *Vehicle) int32 { return v.position.Y }),
		feature.Z:         ofVehicle(func(v *Vehicle) int32 { return v.position.Z }),
		feature.Altitude:  ofVehicle((*Vehicle).altitude),
		feature.Turn: asked(func(s *subject, v *Vehicle, _ uint32) uint32 {
			return uint32(v.Direction()-s.self.Direction()) % spriteset.Directions
		}),
		feature.OffsetX: asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(uint8(v.position.X - s.self.position.X)) }),
		feature.OffsetY: asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(uint8(v.position.Y - s.self.position.Y)) }),
		feature.OffsetZ: asked(func(s *subject, v *Vehicle, _ uint32) uint32 { return uint32(uint8(v.position.Z - s.self.position.Z)) }),

		feature.Load:  stored(loadField()),
		feature.Stage: asked(func(_ *subject, v *Vehicle, stages uint32) uint32 { return v.share.Stage(stages) }),
		feature.Fill: ofVehicle(func(v *Vehicle) uint32 {
			capacity := max(uint64(v.capacity), 1)
			return uint32((uint64(v.Load())*feature.Full + capacity - 1) / capacity)
		}),

		feature.Random:   stored(randomField()),
		feature.Triggers: stored(triggersField()),
		feature.Built:    stored(builtField()),
		feature.Serviced: ofVehicle(func(v *Vehicle) Date { return v.serviced }),
		feature.Age:      ofVehicle((*Vehicle).Age).on(dateClock),
		feature.MaxAge:   ofVehicle(func(v *Vehicle) uint16 { return v.maxAge }),

		feature.Unloading:  stored(unloadingField()),
		feature.Hidden:     stored(hiddenField()),
		feature.Stopped:    stored(stoppedField()),
		feature.Crashed:    stored(crashedField()),
		feature.Track:      stored(trackField()),
		feature.Movement:   stored(movementField()),
		feature.SpeedLimit: ofVehicle((*Vehicle).speedLimit),

		feature.Power:        figure((*figureReader).power),
		feature.Acceleration: figure((*figureReader).acceleration),
		feature.Value:        figure((*figureReader).value),
	}
}

// element returns list[i], or else a default.
func element[T any](list []T, i uint32, otherwise T) T {
	if uint64(i) >= uint64(len(list)) {
		return otherwise
	}
	return list[i]
}
