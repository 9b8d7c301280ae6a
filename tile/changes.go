package tile

import (
	"iter"
	"math/bits"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/spriteset"
)

// This file takes each change to the tiles that read it.
//
// A tile that [Map.Changed] has looked at keeps its needs: the events that could
// change what it read. Those of the whole Map have a list of watchers each. A town
// finds its watchers through its buildings, and a building through its tiles. A tile
// finds them by looking round, as far as it has been seen from.

// mapEvents happen to the whole Map. So does a change in a town, for tiles that belong to no building.
var mapEvents = [...]feature.Changes{feature.WithTick, feature.WithDay, feature.WithMonth, feature.WithYear, feature.WithHost, feature.WithCensus, feature.WithTown}

type tracking struct {
	// started is set by the first call of Changed. Until then no Look is known, so none can change.
	started bool
	dirty   []*site
	// bare has the hash of the last Look of each tile in bareOrder. They have nothing built, and may have changed.
	bare      map[spot]uint64
	bareOrder []spot
	watchers  [len(mapEvents)][]*site
	// watched has the events whose lists may have any.
	watched feature.Changes
	// reach is the greatest of any site.
	reach uint8
	// scratch is for the Looks that Changed yields, and land for those of bare tiles that are about to change.
	scratch spriteset.Layout
	land    [2]spriteset.Piece
}

// Changed yields each tile that looks different from when it last did, with its Look, whose
// Layout is valid until the next. The first call yields every tile that has something built on it.
// Call it after each [Map.Tick], or once a frame. If the loop ends early, the rest wait for the next call.
func (m *Map) Changed() iter.Seq2[Point, Look] {
	return func(yield func(Point, Look) bool) {
		for {
			at, found := m.nextChange()
			if !found || !yield(at, m.subject.look) {
				return
			}
		}
	}
}

// nextChange leaves the tile's Look in the subject.
func (m *Map) nextChange() (at Point, found bool) {
	k := &m.tracking
	if !k.started {
		k.started, k.bare = true, map[spot]uint64{}
		for t := range m.allSites {
			m.markDirty(t)
		}
	}
	for len(k.dirty) > 0 {
		t := takeOut(&k.dirty, uint32(len(k.dirty)))
		t.flags &^= isDirty
		if t.is(isPlaced) && m.redraw(t) {
			return t.point(), true
		}
	}
	for len(k.bareOrder) > 0 {
		bare := takeOut(&k.bareOrder, uint32(len(k.bareOrder)))
		before, waits := k.bare[bare]
		if !waits {
			continue
		}
		delete(k.bare, bare)
		look := m.Look(k.scratch[:0], bare.point())
		k.scratch = look.Layout
		if look.hash() != before {
			return bare.point(), true
		}
	}
	return at, false
}

// redraw looks at a tile again, notes what it needs, and reports whether its Look has changed.
func (m *Map) redraw(t *site) bool {
	s, k := &m.subject, &m.tracking
	s.watching, s.needs = true, 0
	s.look.Layout = k.scratch[:0]
	s.draw(t)
	s.watching, k.scratch, t.needs = false, s.look.Layout, s.needs
	if t.needs != 0 {
		m.addWatcher(t)
	}
	before := t.lookHash
	t.lookHash = s.look.hash()
	return t.lookHash != before
}

func (m *Map) addWatcher(t *site) {
	needs := t.needs
	if b := t.building; b != nil {
		b.needs |= needs
		b.town.needs |= needs
		// Its own town finds it through its building. With the census, it may have read the nearest.
		if needs&feature.WithCensus == 0 {
			needs &^= feature.WithTown
		}
	}
	for i, event := range mapEvents {
		if needs&event != 0 && t.listed>>i&1 == 0 {
			t.listed |= 1 << i
			m.tracking.watched |= event
			m.tracking.watchers[i] = append(m.tracking.watchers[i], t)
		}
	}
}

// hash stands for a Look, in an eighth of the room. Two that differ share one about once in 2⁶⁴ times.
func (l *Look) hash() uint64 {
	mix := func(h, a, b uint64) uint64 {
		high, low := bits.Mul64(a^0xA0761D6478BD642F, b^h^0xE7037ED1A0B428DB)
		return high ^ low
	}
	h := mix(0, uint64(l.Z), uint64(l.BuiltIn.Kind)<<16|uint64(l.BuiltIn.Number))
	for i := range l.Layout {
		p := &l.Layout[i]
		place := uint64(uint16(p.X)) | uint64(uint16(p.Y))<<16 | uint64(uint16(p.Z))<<32 | uint64(p.Width)<<48 | uint64(p.Length)<<56
		rest := uint64(p.Height) | uint64(p.Kind)<<8 | uint64(feature.Bit(p.Translucent))<<16 | uint64(feature.Bit(p.Opaque))<<17
		h = mix(h, uint64(p.Sprite)|uint64(p.Recolour)<<32, place) + rest*0x9E3779B97F4A7C15
	}
	return h
}

// takeOver gives a new site the last Look of the bare tile under it.
func (k *tracking) takeOver(t *site) {
	t.lookHash = k.bare[t.at]
	delete(k.bare, t.at)
}

// handBack does the reverse.
func (k *tracking) handBack(t *site) {
	if k.started {
		k.bare[t.at], k.bareOrder = t.lookHash, append(k.bareOrder, t.at)
	}
}

func (m *Map) markDirty(t *site) {
	if m.tracking.started && !t.is(isDirty) {
		t.flags |= isDirty
		m.tracking.dirty = append(m.tracking.dirty, t)
	}
}

// announce tells of events that happen to the whole Map.
func (m *Map) announce(changes feature.Changes) {
	if changes&m.tracking.watched != 0 {
		m.wakeWatchers(changes)
	}
}

func (m *Map) wakeWatchers(changes feature.Changes) {
	m.tracking.watched &^= changes
	for i, event := range mapEvents {
		list := m.tracking.watchers[i]
		if changes&event == 0 || len(list) == 0 {
			continue
		}
		for _, t := range list {
			t.listed &^= 1 << i
			if t.needs&event != 0 {
				t.still = 0
				m.markDirty(t)
			}
		}
		clear(list)
		m.tracking.watchers[i] = list[:0]
	}
}

// touch tells of a change in a tile's running state.
func (m *Map) touch(t *site) {
	m.markDirty(t)
	if t.seenFrom != 0 {
		m.touchReaders(t)
	}
}

func (m *Map) touchReaders(t *site) {
	here := t.point().area()
	for at := range here.grown(int(t.seenFrom)).Points() {
		if reader := m.site(m.wrap(at)); reader != nil && reader.needs&feature.WithNeighbour != 0 && int(reader.reach) >= here.distance(at) {
			m.markDirty(reader)
		}
	}
}

func (m *Map) buildingChanged(b *Building, changes feature.Changes) {
	if b.needs&changes == 0 {
		return
	}
	for t := range b.sites {
		if t.needs&changes != 0 || t.seenFrom != 0 {
			m.touch(t)
		}
	}
}

func (m *Map) townChanged(town *Town) {
	m.announce(feature.WithTown)
	if town.needs&feature.WithTown == 0 {
		return
	}
	for _, b := range town.buildings {
		m.buildingChanged(b, feature.WithTown)
	}
}

// reshape tells of a change that is about to be made to the make-up of some tiles.
func (m *Map) reshape(area Area) {
	k := &m.tracking
	if !k.started && !m.subject.used {
		return
	}
	// Foundations depend on the next tiles.
	for at := range area.grown(max(int(k.reach), 1)).Points() {
		switch t, distance := m.site(m.wrap(at)), area.distance(at); {
		case t != nil && distance <= max(int(t.reach), 1):
			m.forget(t)
		case t == nil && distance == 0 && k.started && m.contains(at):
			m.noteBare(at)
		}
	}
}

func (m *Map) noteBare(at Point) {
	k := &m.tracking
	if _, noted := k.bare[spotOf(at)]; !noted {
		look := m.Look(k.land[:0], at)
		k.bare[spotOf(at)], k.bareOrder = look.hash(), append(k.bareOrder, spotOf(at))
	}
}

// forget drops all that a tile keeps for its make-up.
func (m *Map) forget(t *site) {
	clear(t.programs[:])
	t.flags &^= isSurveyed | isInWater
	t.walls, t.reach, t.still = 0, 0, 0
	m.markDirty(t)
	m.retime(t)
}
