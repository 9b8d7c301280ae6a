package resolve

// This file follows positions for the looks that depend on them. A host moves
// one vehicle after another, so spacing is compared only once all have moved.

// spacing is as much of a vehicle's place, from the one ahead, as sets can read.
// An aircraft's is all height.
type spacing struct{ x, y, z uint8 }

func (v *Vehicle) spacingFrom(ahead *Vehicle, onGround bool) spacing {
	z := v.position.Z - ahead.position.Z
	if onGround {
		return spacing{uint8(v.position.X - ahead.position.X), uint8(v.position.Y - ahead.position.Y), uint8(z)}
	}
	return spacing{uint8(z >> 16), uint8(z >> 8), uint8(z)}
}

// moving has the next update check the consist.
//
//go:noinline
func (v *Vehicle) moving(to Position) {
	c := v.consist
	switch {
	case !c.is(watchesMoves):
		v.state &^= reportsMove
	case !c.is(hasMoved) && to != v.position:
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
	ahead := c.vehicles[0]
	for i, v := range c.vehicles[1:] {
		if now := v.spacingFrom(ahead, onGround); now != v.spacing {
			if last == 0 {
				first = i
			}
			v.spacing, last = now, i+1
		}
		ahead = v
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
