package resolve

import (
	"cmp"
	"math"

	"github.com/newgrf-go/newgrf/internal/feature"
)

// ownTopSpeed asks the set how fast the vehicle may go. In a train, one that sets no limit gives the most that there is.
func (v *Vehicle) ownTopSpeed() uint16 {
	t := v.Type()
	var speed uint16
	switch t.Kind {
	case Train:
		unlimited := t.Wagon && v.match.catalog.settings.Rules.NoWagonSpeedLimits
		if v.role != Articulated && !v.match.best.HasEngine && !unlimited {
			speed = askAfresh.topSpeed(v)
		}
		return cmp.Or(speed, math.MaxUint16)
	case Ship:
		return slowed(askAfresh.topSpeed(v), t.SeaSlowing)
	}
	return askAfresh.topSpeed(v)
}

// topSpeed returns the speed property as the set has it now, in the unit of [Consist.SetSpeed].
func (ask asker) topSpeed(v *Vehicle) uint16 {
	t := v.Type()
	var speed uint32
	switch t.Kind {
	case Road:
		speed = uint32(ask.property(v, feature.PropSpeed, 0)) * 4
	case Aircraft:
		speed = uint32(ask.property(v, feature.PropSpeed, 0)) * 128 / 10
	default:
		return ask.property(v, feature.PropSpeed, t.TopSpeed)
	}
	return uint16(cmp.Or(speed, uint32(t.TopSpeed)))
}

// slowed takes so many 256ths off a ship's speed.
func slowed(speed uint16, by uint8) uint16 { return uint16(uint32(speed) * (256 - uint32(by)) / 256) }

// decideTopSpeed is for when nothing else is asked of the sets. A train is as fast as its slowest vehicle.
func (c *Consist) decideTopSpeed() {
	speed := c.Front().ownTopSpeed()
	if c.Front().kind() == Train {
		for _, v := range c.vehicles[1:] {
			speed = min(speed, v.ownTopSpeed())
		}
	}
	c.setTopSpeed(speed)
}

// setTopSpeed keeps the consist's top speed where the game does: on the front.
func (c *Consist) setTopSpeed(speed uint16) {
	for _, v := range c.vehicles {
		v.topSpeed = 0
	}
	c.Front().topSpeed = speed
}

// speedLimit is for a rail or road vehicle, as the game's GetCurrentMaxSpeed has it with realistic
// acceleration. It knows nothing of a train's curves and platforms, nor of bridges and timetables.
func (v *Vehicle) speedLimit() uint32 {
	const leavingDepot = 61
	limit := uint32(v.topSpeed)
	var inBend bool
	for _, u := range v.consist.vehicles {
		limit = min(limit, uint32(cmp.Or(u.trackType(uint32(u.Track())).SpeedLimit, math.MaxUint16)))
		if v.kind() == Road {
			inBend = inBend || u.Direction()%2 == 0
		} else if u.Movement() == InDepot {
			limit = min(limit, leavingDepot)
		}
	}
	switch {
	case v.kind() == Road && v.Movement().turnsRound():
		return limit / 2
	case inBend:
		return limit * 3 / 4
	}
	return limit
}

// turnsRound reports whether a road vehicle is on one of the four pieces of track that reverse it.
func (m Movement) turnsRound() bool { return m < 0x10 && m&6 == 6 }
