package tile

import (
	"github.com/newgrf-go/newgrf/internal/compile"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// site is a tile with something built on it.
type site struct {
	*entry
	// building is nil for what belongs to none, such as track.
	building *Building
	// programs are kept for as long as its make-up stays the same.
	programs [programSlots]*compile.Program
	at       spot
	siteState

	// The rest is the core's own. These follow from the make-up, and count if isSurveyed is set.
	slope  Slope
	height uint8
	walls  walls
	flags  siteFlags

	// reach is how far it has looked, and seenFrom from how far others have read its running state.
	reach, seenFrom uint8
	// listed has a bit for each of the Map's lists of watchers that it is in.
	listed uint8
	// still is the place of its Look among the Map's stills, from 1, or 0.
	still uint16
	// nearest is one more than the index of its nearest town, once that has been asked for.
	nearest uint16
	// needs are the events that can change its Look, which has the hash lookHash.
	needs feature.Changes
	// animated is its place in the Map's list, counted from 1.
	animated uint32
	lookHash uint64
}

// siteState is what is saved of a site. Change it through [Map.update].
type siteState struct {
	frame, random, triggers uint8
	// stage is that of construction. It is part of the make-up, as are all below but counter.
	stage uint8
	// rail, road and tram are one more than the [resolve.TrackID] of what is laid there, or 0.
	rail, road, tram uint8
	// counter and shape mean what its Kind likes.
	counter uint8
	shape   uint16
}

type siteFlags uint8

const (
	isPlaced   siteFlags = 1 << iota // it is on the Map
	isUnbuilt                        // it stands for a Type in the menu, or on a site being checked
	isInMenu                         // it is nowhere
	isSurveyed                       // its slope and height are known
	isInWater                        // it is surveyed, and stands in open water
	isDirty                          // it waits to be looked at by Changed
	isMoving                         // its animation runs
)

func (t *site) is(flag siteFlags) bool { return t.flags&flag != 0 }

func (t *site) point() Point { return t.at.point() }

func (t *site) questions() *questions {
	if t.is(isUnbuilt) {
		return &t.unbuilt
	}
	return &t.built
}

// slot is a place among a site's programs. Each serves one question.
type slot uint8

const (
	layoutSlot slot = iota
	speedSlot       // this and the next are a Kind's own if it has no animation
	nextFrameSlot
	firstOwnSlot
	secondOwnSlot
	programSlots
	// noSlot is for a question that is seldom asked, or for sprites whose parameters vary.
	noSlot = programSlots
)

// TypeAt returns the number of a tile's Type, and whether anything is built there.
func (m *Map) TypeAt(at Point) (TypeID, bool) {
	if t := m.site(at); t != nil {
		return t.id, true
	}
	return 0, false
}

// place puts a tile on the Map, in place of any that is there. b may be nil, and otherwise its Area must hold the tile.
func (m *Map) place(e *entry, b *Building, at Point, state siteState) *site {
	if old := m.site(at); old != nil {
		m.clear(old)
	}
	t := &site{entry: e, building: b, at: spotOf(at), siteState: state, flags: isPlaced}
	m.reshape(at.area())
	m.addSite(t)
	m.tracking.takeOver(t)
	m.touch(t)
	m.joinTileLoop(t)
	if e.Animation.Starts {
		m.startAnimation(t)
	}
	return t
}

// clear takes one tile off the Map.
func (m *Map) clear(t *site) {
	m.reshape(t.point().area())
	m.dropAnimation(t)
	m.leaveTileLoop(t)
	m.removeSite(t)
	m.tracking.handBack(t)
	t.flags &^= isPlaced
}

// update changes a tile's state, and tells all that read it.
func (m *Map) update(t *site, state siteState) {
	makeUp := func(s siteState) siteState {
		s.frame, s.random, s.triggers, s.counter = 0, 0, 0, 0
		return s
	}
	if state == t.siteState {
		return
	}
	if makeUp(state) != makeUp(t.siteState) {
		m.reshape(t.point().area())
	}
	t.siteState = state
	m.touch(t)
}
