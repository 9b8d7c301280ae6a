package states

import (
	"slices"

	"github.com/newgrf-go/newgrf/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/resolve"
)

// shunter builds a train outwards from the Subject's piece, first ahead and
// then behind. It goes breadth first through every way, so it finds a train of
// the fewest pieces, and failing proves that there is none.
type shunter struct {
	*wishes
	own   piece
	steps *int

	// furthest is how far out the last Place with a wish is.
	furthest int16
	moves    []move
	seen     map[progress]bool
}

// progress is all that matters of a train so far, for what may be added to it.
type progress struct {
	behind bool
	// length, run and counts are of the side under way. The run is -1 once it has ended.
	length, run int16
	counts      [mostCounts]uint8
	// pulled is set once there is an engine ahead, and mayLead if the outermost piece can be the front.
	pulled, mayLead bool
	// A second head runs last of all, or just before the next engine. So ahead,
	// atEngine allows one; and behind, it follows one and allows no wagon.
	atEngine bool
	// awaited has its second head ahead of the Subject and its first still to
	// come. owed has its first head in the train and its second still to come behind.
	awaited, owed *Unit
}

// move is one way of coming to some progress.
type move struct {
	progress
	from  int
	added piece // nothing, where the search turns from ahead to behind
}

// search returns a train. It asks for the candidates only if the Subject's piece is not enough.
func (s *shunter) search(candidates func() []*candidate) (train, bool) {
	start := progress{atEngine: s.own.role() == resolve.Engine}
	switch {
	case s.own.role() == resolve.RearHead:
		start.awaited = s.own.unit
	case s.own.unit.isDual():
		start.owed = s.own.unit
	}
	for _, p := range s.places {
		s.furthest = max(s.furthest, int16(min(max(p.place.Offset+1, -p.place.Offset), MostVehicles)))
	}
	s.seen = map[progress]bool{}
	s.reach(move{progress: start, from: -1})
	var sorts []*candidate
	for i := 0; i < len(s.moves) && *s.steps >= 0; i++ {
		if last := s.moves[i]; last.behind && last.owed == nil && s.sideIsDone(last.progress) {
			return s.trainAt(i), true
		}
		if i == 0 && len(s.moves) > 1 && s.moves[1].owed == nil && s.sideIsDone(s.moves[1].progress) {
			continue
		}
		if sorts == nil {
			sorts = candidates()
			*s.steps -= 50
		}
		*s.steps -= 1 + len(sorts)/8
		for _, c := range sorts {
			s.add(i, c)
		}
	}
	return train{}, false
}

// reach notes a move, and the turn to the other side if that may follow it.
func (s *shunter) reach(m move) {
	// Once a count has passed every bound that is asked of it, it makes no difference what it is.
	side, key := &s.sides[bit(m.behind)], m.progress
	key.length, key.run = min(key.length, max(ceiling(side.length), s.furthest)), min(key.run, ceiling(side.run))
	for i, count := range side.counts {
		key.counts[i] = uint8(min(int16(key.counts[i]), ceiling(count.values)))
	}
	if s.seen[key] {
		return
	}
	s.seen[key], s.moves = true, append(s.moves, m)
	if !m.behind && m.awaited == nil && (m.length == 0 || m.mayLead) && s.sideIsDone(m.progress) {
		s.reach(move{progress: progress{behind: true, owed: m.owed, atEngine: s.own.role() == resolve.RearHead}, from: len(s.moves) - 1})
	}
}

// ceiling returns the number from which on all are among some values, as far as any train reaches.
func ceiling(values solve.Set) int16 {
	if n := len(values); n > 0 && values[n-1].High >= longestTrain-1 {
		return int16(values[n-1].Low)
	}
	return MostVehicles
}

func (s *shunter) sideIsDone(p progress) bool {
	side := &s.sides[bit(p.behind)]
	for i, count := range side.counts {
		if !count.values.Has(uint32(p.counts[i])) {
			return false
		}
	}
	return side.length.Has(uint32(p.length)) && (p.run < 0 || allows(side.run, uint32(p.run)))
}

// add tries each piece of a vehicle as the next one out.
func (s *shunter) add(from int, c *candidate) {
	size := len(c.parts)
	if c.unit.isDual() {
		size = 1
	}
	for first := 0; first < len(c.parts); first += size {
		next := move{s.moves[from].progress, from, piece{c.unit, first, size}}
		if s.couple(&next, c) && s.count(&next, c.parts[first:first+size]) {
			s.reach(next)
		}
	}
}

// couple reports whether a piece can stand next, as the game orders engines, wagons and second heads.
func (s *shunter) couple(m *move, c *candidate) bool {
	if m.behind {
		return s.coupleBehind(m, c)
	}
	return s.coupleAhead(m, c)
}

func (s *shunter) coupleAhead(m *move, c *candidate) bool {
	role, wasAtEngine := m.added.role(), m.atEngine
	front := s.at(Place{From: Front})
	m.atEngine, m.mayLead = role == resolve.Engine, role == resolve.Engine && c.leads && c.parts[0].suits&front == front
	switch {
	case role == resolve.Wagon:
		return true
	case role == resolve.RearHead:
		ok := wasAtEngine && m.awaited == nil
		m.awaited = c.unit
		return ok
	case m.awaited != nil:
		if m.awaited != c.unit {
			return false
		}
		m.awaited = nil
	case c.unit.isDual():
		if m.pulled || s.own.role() != resolve.Wagon {
			return false
		}
		m.owed = c.unit
	}
	ok := m.pulled || c.pulls
	m.pulled = true
	return ok
}

func (s *shunter) coupleBehind(m *move, c *candidate) (ok bool) {
	switch m.added.role() {
	case resolve.Wagon:
		return !m.atEngine
	case resolve.RearHead:
		ok = m.owed == c.unit
		m.owed, m.atEngine = nil, true
		return ok
	}
	if ok, m.atEngine = m.owed == nil, false; c.unit.isDual() {
		m.owed = c.unit
	}
	return ok
}

// count takes in a piece's parts, the nearest first, and reports whether the wishes can still be met.
func (s *shunter) count(m *move, parts []partTraits) bool {
	which := bit(m.behind)
	side := &s.sides[which]
	if uint32(int(m.length)+len(parts)) > side.length.Hull().High {
		return false
	}
	for i := range parts {
		part, place := parts[i], Place{Offset: s.own.size + int(m.length)}
		if !m.behind {
			part, place = parts[len(parts)-1-i], Place{Offset: -1 - int(m.length)}
		}
		if wanted := s.at(place); part.suits&wanted != wanted {
			return false
		}
		switch m.length++; {
		case m.run < 0:
		case part.runs[which]:
			m.run++
		case allows(side.run, uint32(m.run)):
			m.run = -1
		default:
			return false
		}
		for n, count := range side.counts {
			if m.counts[n] += uint8(part.counted[which] >> n & 1); uint32(m.counts[n]) > count.values.Hull().High {
				return false
			}
		}
	}
	return true
}

func (s *shunter) trainAt(i int) train {
	var ahead, behind []piece
	for ; i >= 0; i = s.moves[i].from {
		switch m := s.moves[i]; {
		case m.added.unit == nil:
		case m.behind:
			behind = append(behind, m.added)
		default:
			ahead = append(ahead, m.added)
		}
	}
	slices.Reverse(behind)
	return train{slices.Concat(ahead, []piece{s.own}, behind), len(ahead)}
}
