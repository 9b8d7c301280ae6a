package crosscheck

import (
	"math/rand/v2"
	"slices"

	"github.com/newgrf-go/newgrf/internal/graphs"

	"github.com/newgrf-go/newgrf/cargoset"
)

// search is a small fuzzer: it keeps the states that take a branch for the first
// time, and varies them towards the constants that their walks have met.
type search struct {
	rng     *rand.Rand
	subject subject
	kept    []walked
	taken   map[branch]bool
	// reached holds some states for each sprite of the file that was walked through or drawn.
	reached map[int][]state
}

// branch leads from one sprite of the file to another, or to an answer.
type branch struct {
	from, to int
	answer   cargoset.Answer
}

// walked is a state, with the CargoSets that it was led through.
type walked struct {
	state
	*trail
}

func newSearch(rng *rand.Rand, s subject) *search {
	return &search{rng: rng, subject: s, taken: map[branch]bool{}, reached: map[int][]state{}}
}

// explore finds out which of a file's sprites the subject comes to.
func (s *search) explore(v *version) {
	for range *statesFlag / 3 {
		s.see(v, s.next())
	}
}

// compare returns what an edited version shows, and the first difference from the old one, if there is any.
func (s *search) compare(before, after *version, edited int) (scenes []scene, difference string) {
	var hints []hint
	for i := range *statesFlag {
		var next state
		switch through := s.reached[edited]; {
		case i < len(through):
			next = through[i]
		case len(hints) > 0 && !oneIn(s.rng, 3):
			next = pick(s.rng, through).vary(s.rng, pick(s.rng, hints))
		default:
			next = s.next()
		}
		latest, t := s.see(after, next)
		scenes = append(scenes, latest)
		if difference == "" {
			var old trail
			difference = contrast(before, after, next.see(before, &old), latest, edited)
			t = &trail{sets: slices.Concat(t.sets, old.sets)}
		}
		for _, set := range t.sets {
			if graphs.OriginOf(set).Sprite == edited {
				hints = append(hints, hintFrom(s.rng, set))
			}
		}
	}
	return scenes, difference
}

func (s *search) next() state {
	if len(s.kept) == 0 || oneIn(s.rng, 8) {
		return s.subject.start(s.rng)
	}
	// The latest have gone furthest.
	from := s.kept[max(s.rng.IntN(len(s.kept)), s.rng.IntN(len(s.kept)))]
	next := from.state
	for range 1 + s.rng.IntN(3) {
		next = next.vary(s.rng, hintFrom(s.rng, pick(s.rng, from.sets)))
	}
	return next
}

func (s *search) see(v *version, st state) (scene, *trail) {
	t := new(trail)
	seen := st.see(v, t)
	for _, sight := range seen.sights {
		for _, layer := range sight.custom {
			if _, n, ok := v.Locate(layer.Sprite); ok && s.reached[n] == nil {
				s.reached[n] = []state{st}
			}
		}
	}
	isNew := false
	for _, b := range t.branches {
		isNew = isNew || !s.taken[b]
		s.taken[b] = true
	}
	if isNew {
		s.kept = append(s.kept, walked{st, t})
		for _, set := range t.sets {
			n := graphs.OriginOf(set).Sprite
			s.reached[n] = append(s.reached[n], st)
		}
	}
	return seen, t
}

// trail is a [cargoset.Observer] that notes where walks go.
type trail struct {
	sets     []cargoset.CargoSet
	branches []branch
	seen     map[branch]bool
	last     int
}

func (t *trail) Enter(set cargoset.CargoSet, _ int) {
	b := branch{from: t.last, to: graphs.OriginOf(set).Sprite}
	b.answer, _ = set.(cargoset.Answer)
	t.last = b.to
	if t.seen[b] {
		return
	}
	if t.seen == nil {
		t.seen = map[branch]bool{}
	}
	t.seen[b] = true
	t.branches = append(t.branches, b)
	if !slices.Contains(t.sets, set) {
		t.sets = append(t.sets, set)
	}
}

func (*trail) Read(cargoset.Input, uint32, bool)          {}
func (*trail) Term(*cargoset.Switch, int, uint32, uint32) {}
func (*trail) Chose(*cargoset.Random, int)                {}

// hint is a guess that a walk would go another way if some bits of a variable had this value.
type hint struct {
	variable cargoset.Variable
	scope    cargoset.Scope
	param    uint32
	shift    uint8
	value    uint32
}

// hintFrom pairs one of the variables that a CargoSet reads with a number at or beside one of its constants.
func hintFrom(rng *rand.Rand, set cargoset.CargoSet) hint {
	switch set := set.(type) {
	case *cargoset.Random:
		return hint{variable: cargoset.VarRandom, scope: set.Scope, value: rng.Uint32()}
	case *cargoset.Switch:
		constants := []uint32{rng.Uint32() >> rng.IntN(32)}
		for _, c := range set.Cases {
			constants = append(constants, c.Low, c.High)
		}
		var reads []cargoset.Term
		for _, t := range set.Terms {
			if t.Variable == cargoset.VarAllOnes {
				constants = append(constants, t.Mask)
			} else {
				reads = append(reads, t)
			}
		}
		if len(reads) > 0 {
			t := pick(rng, reads)
			return hint{t.Variable, set.Scope, t.Param, t.Shift, pick(rng, constants) + oneOf[uint32](rng, 0, 0, 1, 1<<32-1)}
		}
	}
	return hint{variable: cargoset.VarStage, value: rng.Uint32N(256)}
}
