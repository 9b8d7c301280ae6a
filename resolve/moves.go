package resolve

// This file follows positions for the looks that depend on them. A host moves
// one vehicle after another, so spacing is compared only once all have moved.

// spacing is as much of a vehicle's place, from the one ahead, as sets can read.
type spacing [3]uint8

func (v *Vehicle) spacingFrom(ahead *Vehicle, onGround bool) spacing {
	z := v.position.Z - ahead.position.Z
	if onGround {
		return spacing{uint8(v.position.X - ahead.position.X), uint8(v.position.Y - ahead.position.Y), uint8(z)}
	}
	return spacing{uint8(z >> 16), uint8(z >> 8), uint8(z)}
}

// moving has the next update check the consist. Until then its vehicles move for free.
//
//go:noinline
func (v *Vehicle) moving(to Position) {
	c := v.consist
	switch {
	case !c.is(watchesMoves):
		v.state &^= reportsMove
	case to != v.position && !c.is(hasMoved):
		c.flags |= hasMoved
		c.home.moved = append(c.home.moved, c)
	}
}

// watchMoves records the spacing that looks have been worked out for.
func (c *Consist) watchMoves() {
	c.flags |= watchesMoves
	c.respace()
	for _, v := range c.vehicles {
		v.state |= reportsMove
	}
}

// respace returns the first and last vehicle whose spacing from another is new. With none, last is 0.
func (c *Consist) respace() (first, last int) {
	onGround := c.vehicles[0].kind().OnGround()
	for i := 1; i < len(c.vehicles); i++ {
		v := c.vehicles[i]
		if now := v.spacingFrom(c.vehicles[i-1], onGround); now != v.spacing {
			if last == 0 {
				first = i - 1
			}
			v.spacing, last = now, i
		}
	}
	return first, last
}

// checkMoves invalidates the looks that the moves since the last update have made stale.
func (c *Consist) checkMoves() {
	c.flags &^= hasMoved
	if c.is(watchesPositions) {
		c.notifyAll(aspectPosition)
	}
	if first, last := c.respace(); last != 0 {
		c.notifyOthers(aspectSpacing, first, last)
	}
}
