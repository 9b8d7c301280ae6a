package trains

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/feature"
	"github.com/newgrf-go/newgrf/internal/inspect/internal/solve"
	"github.com/newgrf-go/newgrf/override"
	"github.com/newgrf-go/newgrf/resolve"
)

// trainSearch builds a train outwards from its own Piece, first ahead and
// then behind. It goes breadth first through every way, so it finds a train of
// the fewest pieces, and failing proves that there is none.
type trainSearch struct {
	*Constraints
	own   Piece
	steps *int
	// mayLackEngine allows a wagon at the front, as in a depot.
	mayLackEngine bool

	// required has the Traits for each distance on each side, and front those for the front.
	required [2][]uint64
	front    uint64
	moves    []move
	seen     map[progress]bool
}

// progress is all that matters of a train so far, for what may be added to it.
type progress struct {
	// length, run and counts are of the side under way. The run is -1 once it has ended.
	length, run int16
	counts      [mostCounts]uint8
	behind      bool
	// pulled is set once there is an engine ahead, and mayLead if the outermost piece can be the front.
	pulled, mayLead bool
	// A second head runs last of all, or just before the next engine. So ahead,
	// atEngine allows one; and behind, it follows one and allows no wagon.
	atEngine bool
	// awaited has its second head ahead of that Piece and its first still to
	// come. owed has its first head in the train and its second still to come behind.
	awaited, owed *Unit
}

// move is one way of coming to some progress.
type move struct {
	progress
	from  int
	added Piece // nothing, where the search turns from ahead to behind
}

// run returns a train, or nil. It asks for the candidates only if its own Piece is not enough.
func (s *trainSearch) run(candidates func() []*candidate) *Train {
	start := progress{atEngine: s.own.role() == resolve.Engine}
	switch {
	case s.own.role() == resolve.RearHead:
		start.awaited = s.own.Unit
	case s.own.Unit.IsDual():
		start.owed = s.own.Unit
	}
	s.spreadTraits()
	s.seen = map[progress]bool{}
	s.reach(move{progress: start, from: -1})
	var sorts []*candidate
	for i := 0; i < len(s.moves) && *s.steps >= 0; i++ {
		if last := s.moves[i]; last.behind && last.owed == nil && s.sideIsDone(last.progress) {
			return s.trainAt(i)
		}
		if i == 0 && len(s.moves) > 1 && s.moves[1].owed == nil && s.sideIsDone(s.moves[1].progress) {
			continue
		}
		if sorts == nil {
			sorts = candidates()
		}
		*s.steps -= 1 + len(sorts)/8
		for _, c := range sorts {
			s.add(i, c)
		}
	}
	return nil
}

func (s *trainSearch) spreadTraits() {
	s.front = s.places[feature.Place{From: feature.Parent}]
	for at, traits := range s.places {
		side, distance := 1, int(at.Offset)-s.own.Size
		if at.Offset < 0 {
			side, distance = 0, -1-int(at.Offset)
		}
		if at.From != feature.Self || distance < 0 || distance >= MostVehicles {
			continue
		}
		if more := distance + 1 - len(s.required[side]); more > 0 {
			s.required[side] = append(s.required[side], make([]uint64, more)...)
		}
		s.required[side][distance] = traits
	}
}

// reach notes a move, and the turn to the other side if that may follow it.
func (s *trainSearch) reach(m move) {
	// Once a count has passed every bound that is asked of it, it makes no difference what it is.
	side, key := &s.Sides[bit(m.behind)], m.progress
	key.length, key.run = min(key.length, max(ceiling(side.Length), int16(len(s.required[bit(m.behind)])))), min(key.run, ceiling(side.Run))
	for i, count := range side.Counts {
		key.counts[i] = uint8(min(int16(key.counts[i]), ceiling(count.Values)))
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
	if n := len(values); n > 0 && values[n-1].High >= LongestInPlay-1 {
		return int16(values[n-1].Low)
	}
	return MostVehicles
}

func (s *trainSearch) sideIsDone(p progress) bool {
	side := &s.Sides[bit(p.behind)]
	for i, count := range side.Counts {
		if !count.Values.Has(uint32(p.counts[i])) {
			return false
		}
	}
	return side.Length.Has(uint32(p.length)) && (p.run < 0 || allows(side.Run, uint32(p.run)))
}

// add tries each piece of a vehicle as the next one out.
func (s *trainSearch) add(from int, c *candidate) {
	size := len(c.parts)
	if c.unit.IsDual() {
		size = 1
	}
	for first := 0; first < len(c.parts); first += size {
		next := move{s.moves[from].progress, from, Piece{c.unit, first, size}}
		if s.couple(&next, c) && s.count(&next, c.parts[first:first+size]) {
			s.reach(next)
		}
	}
}

// couple reports whether a piece can stand next, as the game orders engines, wagons and second heads.
func (s *trainSearch) couple(m *move, c *candidate) bool {
	if m.behind {
		return s.coupleBehind(m, c)
	}
	return s.coupleAhead(m, c)
}

func (s *trainSearch) coupleAhead(m *move, c *candidate) bool {
	role, wasAtEngine := m.added.role(), m.atEngine
	wagonLeads := role == resolve.Wagon && s.mayLackEngine && (m.pulled || s.Engines.Has(uint32(override.NoEngine)))
	m.atEngine = role == resolve.Engine
	m.mayLead = (m.atEngine && c.leads || wagonLeads) && c.parts[0].traits&s.front == s.front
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
	case c.unit.IsDual():
		if m.pulled || s.own.role() != resolve.Wagon {
			return false
		}
		m.owed = c.unit
	}
	ok := m.pulled || c.pulls
	m.pulled = true
	return ok
}

func (s *trainSearch) coupleBehind(m *move, c *candidate) (ok bool) {
	switch m.added.role() {
	case resolve.Wagon:
		return !m.atEngine
	case resolve.RearHead:
		ok = m.owed == c.unit
		m.owed, m.atEngine = nil, true
		return ok
	}
	ok, m.atEngine = m.owed == nil, false
	if c.unit.IsDual() {
		m.owed = c.unit
	}
	return ok
}

// count takes in a piece's parts, the nearest first, and reports whether the Constraints can still be met.
func (s *trainSearch) count(m *move, parts []partTraits) bool {
	which := bit(m.behind)
	side := &s.Sides[which]
	if uint32(int(m.length)+len(parts)) > side.Length.Hull().High {
		return false
	}
	for i := range parts {
		part := parts[i]
		if !m.behind {
			part = parts[len(parts)-1-i]
		}
		if required := s.required[which]; int(m.length) < len(required) && required[m.length]&^part.traits != 0 {
			return false
		}
		m.length++
		switch {
		case m.run < 0:
		case part.runs[which]:
			m.run++
		case allows(side.Run, uint32(m.run)):
			m.run = -1
		default:
			return false
		}
		for n, count := range side.Counts {
			m.counts[n] += uint8(part.counted[which] >> n & 1)
			if uint32(m.counts[n]) > count.Values.Hull().High {
				return false
			}
		}
	}
	return true
}

func (s *trainSearch) trainAt(i int) *Train {
	var ahead, behind []Piece
	for ; i >= 0; i = s.moves[i].from {
		switch m := s.moves[i]; {
		case m.added.Unit == nil:
		case m.behind:
			behind = append(behind, m.added)
		default:
			ahead = append(ahead, m.added)
		}
	}
	slices.Reverse(behind)
	return newTrain(slices.Concat(ahead, []Piece{s.own}, behind), len(ahead))
}
