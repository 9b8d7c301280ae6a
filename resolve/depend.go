package resolve

import (
	"math"

	"github.com/newgrf-go/newgrf/cargoset/compile"
)

// repick looks a vehicle up on the map, and records what the result depends on.
func (r *Resolver) repick(v *Vehicle, loading uint32) {
	r.machine.Watch()
	r.scope.needs, r.scope.reach = 0, 0

	own, stages := r.Recolour(v), &r.stages
	v.picked = picked{}
	v.recolours[0] = own
	n := 0
	for _, layer := range r.layers(v, OnMap) {
		shown := stages.list(layer.Number, loading).count > 0
		if !shown || stages.list(layer.Number, 1-loading).count == 0 {
			r.scope.needs |= uint32(aspectStatus) // loading decides whether the layer is there at all
		}
		if shown {
			v.sets[n%MaxLayers], v.recolours[n%MaxLayers] = layer.Number, v.finalRecolour(r.layerRecolour(layer), own)
			n++
		}
	}
	r.machine.StopWatching()
	needs := r.scope.needs | r.machine.Needs
	v.state &^= isStale | gaugeBits
	v.watchAspects(needs, r.scope.reach)
	v.loadHolds = spanOf(r.machine.Holds[loadSlot])
	v.watchSpeed(needs, r.machine.Holds[speedSlot])
	v.watchClocks(needs, &r.machine)
}

func (v *Vehicle) watchAspects(needs uint32, reach uint16) {
	c := v.consist
	v.own, v.front, v.near = aspect(needs), aspect(needs>>frontNeeds), aspect(needs>>nearNeeds)
	v.reach = uint8(min(reach, math.MaxUint8))
	if v.role == Rotor {
		// It was looked up as its aircraft, whose load also picks its stage.
		v.own, v.front, v.reach = 0, v.own|aspectLoad, math.MaxUint8
	}
	if needs&needsSupplied != 0 {
		v.own |= aspectRunning
		c.flags |= watchesSupplied
	}
	if v.front|v.near != 0 {
		c.flags |= watchesOthers
	}
	all := v.own | v.front | v.near
	if all&aspectSpacing != 0 {
		c.flags |= watchesSpacing
	}
	if all&aspectPlace != 0 {
		c.flags |= watchesPlace
	}
}

func narrowed(r compile.Range) bool { return r.Low != 0 || r.High != math.MaxUint32 }

func (v *Vehicle) watchSpeed(needs uint32, shown compile.Range) {
	c := v.consist
	holds := span{c.speed, c.speed}
	if needs&needsSpeed == 0 {
		if !narrowed(shown) {
			return
		}
		scale := v.kind().speedScale()
		holds = spanOf(compile.Range{Low: scale.least(shown.Low), High: scale.least(shown.High+1) - 1})
	}
	v.state |= 1 << speedGauge
	c.speedHolds = span{max(c.speedHolds.low, holds.low), min(c.speedHolds.high, holds.high)}
}

// clockSlots says which clock moves each gauge of the Machine, step for step.
var clockSlots = [...]struct {
	slot  int
	clock gauge
}{
	{motionSlot, motionClock}, {motionSlot + 1, motionClock},
	{tickSlot, tickClock},
	{dateSlot, dateClock}, {ageSlot, dateClock}, {ageSlot + 1, dateClock},
}

func (v *Vehicle) watchClocks(needs uint32, m *compile.Machine) {
	for _, s := range clockSlots {
		standsStill := s.slot == motionSlot && !v.is(isRolling) && v.role != Rotor
		if holds := m.Holds[s.slot]; narrowed(holds) && !standsStill {
			v.watchClock(s.clock, holds.High-m.Slots[s.slot])
		}
	}
	if needs < needsMotion {
		return
	}
	if needs&needsMotion != 0 {
		v.watchClock(motionClock, 0)
	}
	if needs&needsTick != 0 {
		v.watchClock(tickClock, 0)
	}
	switch today := &v.world().today; {
	case needs&needsDay != 0:
		v.watchClock(dateClock, 0)
	case needs&needsMonth != 0:
		v.watchClock(dateClock, today.daysLeftInMonth)
	case needs&needsYear != 0:
		v.watchClock(dateClock, today.daysLeftInYear)
	}
}

// watchClock notes that the look holds until a clock has run on by more than slack.
func (v *Vehicle) watchClock(clock gauge, slack uint32) {
	c := v.consist
	if v.state |= 1 << clock; clock == motionClock {
		c.motionUntil = c.motion + min(slack, c.motionUntil-c.motion)
		return
	}
	if !c.is(1 << clock) {
		c.flags |= 1 << clock
		c.slack[clock] = math.MaxUint16
		c.home.watched |= 1 << clock
	}
	c.slack[clock] = uint16(min(slack, uint32(c.slack[clock])))
}
