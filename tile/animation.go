package tile

import (
	"github.com/newgrf-go/newgrf/cargoset"
	"github.com/newgrf-go/newgrf/internal/feature"
)

// Animation is how a Type's frame counter runs. The zero value is none.
type Animation struct {
	// LastFrame is where it stops or, if Loops is set, goes back to 0.
	LastFrame uint8
	Loops     bool
	// Speed gives 2 to this power ticks to each frame, up to 16.
	Speed uint8
	// Starts has it run from when it is built. Otherwise a callback starts it.
	Starts bool
	// Triggers has a bit for each event that its Kind's controlling callback is told of.
	Triggers uint16
	// Random gives the callback for the next frame random bits.
	Random bool
	// Held keeps it at whichever frame the controlling callback gives.
	Held bool
}

const slowest = 16

// animatedTile is in a list that keeps the order of the game's, since a tile can read the frames of those before it.
type animatedTile struct {
	site *site
	// idle has the bits of the tick counter that, if any is set, leave it nothing to do.
	idle uint16
}

// Frame returns a tile's frame of animation.
func (m *Map) Frame(at Point) uint8 {
	if t := m.site(at); t != nil {
		return t.frame
	}
	return 0
}

// SetFrame changes a tile's frame of animation, if anything is built there.
func (m *Map) SetFrame(at Point, frame uint8) {
	if t := m.site(at); t != nil {
		m.setFrame(t, frame)
	}
}

// Animated reports whether a tile's animation runs.
func (m *Map) Animated(at Point) bool {
	t := m.site(at)
	return t != nil && t.is(isMoving)
}

// SetAnimated starts or stops a tile's animation, if anything is built there.
func (m *Map) SetAnimated(at Point, running bool) {
	switch t := m.site(at); {
	case t == nil:
	case running:
		m.startAnimation(t)
	default:
		m.dropAnimation(t)
	}
}

func (m *Map) setFrame(t *site, frame uint8) {
	if frame != t.frame {
		t.frame = frame
		m.touch(t)
	}
}

func (m *Map) startAnimation(t *site) {
	t.flags |= isMoving
	if t.animated == 0 {
		m.listAnimated(t)
	}
}

func (m *Map) listAnimated(t *site) {
	m.animated = append(m.animated, animatedTile{site: t})
	t.animated = uint32(len(m.animated))
}

// stopAnimation leaves the tile in the list until its next turn, as the game's DeleteAnimatedTile does.
func (m *Map) stopAnimation(t *site) {
	t.flags &^= isMoving
	m.retime(t)
}

func (m *Map) dropAnimation(t *site) {
	if t.animated != 0 {
		takeOut(&m.animated, t.animated).site.animated = t.animated
		t.animated = 0
	}
	t.flags &^= isMoving
}

// retime has a tile looked at in the next tick, whatever its speed was.
func (m *Map) retime(t *site) {
	if t.animated != 0 {
		m.animated[t.animated-1].idle = 0
	}
}

func (m *Map) animate() {
	for i := 0; i < len(m.animated); i++ {
		switch a := &m.animated[i]; {
		case m.game.Tick&a.idle != 0:
		case !a.site.is(isMoving):
			m.dropAnimation(a.site)
			i--
		case m.isDue(a):
			m.nextFrame(a.site)
		}
	}
}

// isDue reports whether a tile's speed gives it a frame in this tick.
func (m *Map) isDue(a *animatedTile) bool {
	t := a.site
	if t.Animation.Held {
		a.idle = 1<<slowest - 1
		return false
	}
	speed, fastest := t.Animation.Speed, t.Animation.Speed
	if callback := t.animation.Speed; t.Callbacks&callback.Mask != 0 {
		if answer := m.about(t).run(callback, 0, 0, speedSlot); answer != cargoset.Failed {
			speed = uint8(answer)
		}
		// A program has no effects, so it need not run in a tick that none of its answers would make due.
		fastest = 0
		if p := t.programs[speedSlot]; p != nil {
			fastest = p.LeastByte(t.Animation.Speed)
		}
	}
	a.idle = idleAt(fastest)
	return m.game.Tick&idleAt(speed) == 0
}

func idleAt(speed uint8) uint16 { return uint16(1<<min(speed, slowest) - 1) }

// The answers of the callbacks that are no frames.
const (
	leaveAlone = 0xFD // only for the controlling one
	carryOn    = 0xFE
	stop       = 0xFF
)

func (m *Map) nextFrame(t *site) {
	answer := uint8(carryOn)
	if callback := t.animation.NextFrame; t.Callbacks&callback.Mask != 0 {
		var random uint32
		if t.Animation.Random {
			random = m.randomBits()
		}
		if given := m.about(t).run(callback, random, 0, nextFrameSlot); given != cargoset.Failed {
			answer = uint8(given)
		}
	}
	switch {
	case answer < carryOn:
		m.setFrame(t, answer)
	case answer == carryOn && t.frame < t.Animation.LastFrame:
		m.setFrame(t, t.frame+1)
	case answer == carryOn && t.frame == t.Animation.LastFrame && t.Animation.Loops:
		m.setFrame(t, 0)
	default:
		m.stopAnimation(t)
	}
}

// event numbers a bit of [Animation.Triggers].
type event uint8

func (e *entry) awaits(happened event) bool { return e.Animation.Triggers>>happened&1 != 0 }

// control puts the controlling callback to a tile, and does as it says.
func (m *Map) control(t *site, callback feature.TileCallback, random, param2 uint32) {
	answer := m.about(t).run(callback, random, param2, noSlot)
	switch {
	case answer == cargoset.Failed || uint8(answer) == leaveAlone:
	case uint8(answer) == stop:
		m.stopAnimation(t)
	case uint8(answer) == carryOn:
		m.startAnimation(t)
	default:
		m.setFrame(t, uint8(answer))
		m.startAnimation(t)
	}
}

// signal tells a tile of an event, if it awaits that, and reports whether it does. extra goes into variable 18.
func (m *Map) signal(t *site, e event, random, extra uint32) bool {
	if t.awaits(e) {
		m.control(t, t.animation.Control, random, uint32(e)|extra)
	}
	return t.awaits(e)
}

// signalAll tells each tile of a Building. They share the upper half of their random bits.
func (m *Map) signalAll(b *Building, e event, extra uint32) {
	random := m.randomBits()
	for t := range b.sites {
		if m.signal(t, e, random, extra) {
			random = random&^0xFFFF | m.randomBits()&0xFFFF
		}
	}
}
