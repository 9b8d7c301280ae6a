package resolve

import "github.com/newgrf-go/newgrf/spriteset"

// pose is all that picks a sprite from a SpriteSet. A vehicle keeps its own up to date.
type pose struct {
	// share follows from the load and capacity, and spares a lookup a division.
	share spriteset.Share
	bits  poseBits
}

// poseBits hold the index into a Subset, a direction or a rotor's frame, and these flags.
type poseBits uint8

const (
	poseIndex    poseBits = 0x0F
	poseLoading  poseBits = 1 << 4
	poseHalfFull poseBits = 1 << 5 // by the rule for the game's own sprites
)

func (b *poseBits) set(flag poseBits, on bool) { *b = *b&^flag | flag*poseBits(bit(on)) }

func (p pose) index() spriteset.Direction { return spriteset.Direction(p.bits & poseIndex) }

// loading is 1 at a station, and otherwise 0.
func (p pose) loading() uint32 { return uint32(p.bits/poseLoading) & 1 }

func (v *Vehicle) ownPose() pose { return pose{v.share, v.poseBits} }

func (v *Vehicle) pose(view View) pose {
	if v.role != Rotor {
		return v.ownPose()
	}
	p := v.consist.vehicles[0].ownPose()
	p.bits &^= poseIndex
	if view == OnMap {
		p.bits |= poseBits(v.Movement())
	}
	return p
}

// face points the vehicle's sprites the way that it travels.
func (v *Vehicle) face() {
	const half = spriteset.Directions / 2
	w := &v.words
	index := w.get(directionField()) ^ half*w.get(oppositeField()) + half*w.get(overshootField())
	v.poseBits = v.poseBits&^poseIndex | poseBits(index)
}

// setFill reports whether the load or capacity is new.
func (v *Vehicle) setFill(load, capacity uint16) bool {
	changed := v.words.set(loadField(), uint32(load)) || capacity != v.capacity
	v.capacity = capacity
	v.share = spriteset.Fill{Load: load, Capacity: capacity}.Share()
	v.poseBits.set(poseHalfFull, load >= capacity/2)
	return changed
}
