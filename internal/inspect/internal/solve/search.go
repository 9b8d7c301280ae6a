package solve

import (
	"slices"

	"github.com/newgrf-go/newgrf/internal/symbolic"
)

// Fact says that a term has one of some values.
type Fact struct {
	Term   Expr
	Values Set
}

// Search holds the Facts along one path, and a budget for all its work.
type Search struct {
	Solver *Solver
	// Domain gives the values of a knob about which there is no Fact, and Usual the one to try first.
	Domain func(knob Expr) Set
	Usual  func(knob Expr) uint32
	// Steps is what is left of the budget. Once it is below 0, every call returns at once.
	Steps int

	// trail holds each Fact as it was learnt. A later one about a term is narrower.
	trail []entry
	// latest is where in the trail, from 1, each term last came up.
	latest   map[*symbolic.Node]int
	premises []Fact
	// glancing is set while Selects are taken for unknowns, and not looked into.
	glancing bool
}

type entry struct {
	Fact
	// earlier is what latest had for the term before.
	earlier int
	// settled is set if the Facts before this one imply it.
	settled bool
}

// StartFrom begins every path with some Facts, which overrule the Domain. If one has no Values, there are no paths.
func (s *Search) StartFrom(premises []Fact) {
	s.forget(0)
	s.premises = premises
	for _, f := range premises {
		s.learn(f, false)
	}
}

// Spent reports whether the budget has run out, so that some paths may have been missed.
func (s *Search) Spent() bool { return s.Steps < 0 }

func (s *Search) learn(f Fact, settled bool) {
	if f.Term.IsConstant() {
		return
	}
	if s.latest == nil {
		s.latest = map[*symbolic.Node]int{}
	}
	s.trail = append(s.trail, entry{f, s.latest[f.Term.Node], settled})
	s.latest[f.Term.Node] = len(s.trail)
}

// forget takes back all but the first n Facts.
func (s *Search) forget(n int) {
	for _, e := range slices.Backward(s.trail[n:]) {
		s.latest[e.Term.Node] = e.earlier
	}
	s.trail = s.trail[:n]
}

// Values returns those that are left to a term.
func (s *Search) Values(term Expr) Set {
	if i := s.latest[term.Node]; i > 0 {
		return s.trail[i-1].Values
	}
	if term.Is(symbolic.Input) {
		return s.Domain(term)
	}
	return s.Solver.Outcomes(term)
}

// Facts returns the narrowest Fact about each term on the path, in the order that they first came up.
func (s *Search) Facts() []Fact {
	facts := make([]Fact, 0, len(s.trail))
	for _, e := range s.trail {
		if e.earlier == 0 {
			facts = append(facts, Fact{e.Term, s.Values(e.Term)})
		}
	}
	return facts
}

// Learnt is Facts without the premises.
func (s *Search) Learnt() []Fact {
	return slices.DeleteFunc(s.Facts(), func(f Fact) bool {
		return slices.ContainsFunc(s.premises, func(p Fact) bool { return p.Term == f.Term && slices.Equal(p.Values, f.Values) })
	})
}

// Knobs returns those that the path has Facts about. It leaves out the ones inside a Select that is not yet settled.
func (s *Search) Knobs() (knobs []Expr) {
	seen := map[*symbolic.Node]bool{}
	for _, e := range s.trail {
		for _, atom := range s.Solver.atoms(e.Term) {
			if atom.Is(symbolic.Input) && !seen[atom.Node] {
				seen[atom.Node], knobs = true, append(knobs, atom)
			}
		}
	}
	return knobs
}

// Given calls then with more Facts on the path, unless one of them leaves its term no value.
func (s *Search) Given(then func(), facts ...Fact) {
	defer s.forget(len(s.trail))
	for _, f := range facts {
		f.Values = f.Values.Intersect(s.Values(f.Term))
		if len(f.Values) == 0 {
			return
		}
		s.learn(f, false)
	}
	then()
}

// Hunt says which ends are still wanted, and remembers where there are none.
type Hunt struct {
	wants func(end any) bool
	// quarry is a wanted end below each Node, as of when it was last asked about, or nil.
	quarry map[*symbolic.Node]*symbolic.Node
	// isOn may be nil.
	isOn func() bool
}

// NewHunt returns a Hunt through ends of one type. Once wants has turned an end down, it must always do so.
func NewHunt[End any](wants func(End) bool) *Hunt {
	return &Hunt{func(end any) bool { return wants(end.(End)) }, map[*symbolic.Node]*symbolic.Node{nil: nil}, nil}
}

// While returns the same Hunt, which ends once isOn reports false. The two share what they remember.
func (h *Hunt) While(isOn func() bool) *Hunt { return &Hunt{h.wants, h.quarry, isOn} }

func (h *Hunt) below(n *symbolic.Node) *symbolic.Node {
	end, asked := h.quarry[n]
	if asked && (end == nil || h.wants(end.Label)) {
		return end
	}
	end = nil
	if n.Kind == symbolic.Yield && h.wants(n.Label) {
		end = n
	}
	for i := 0; i < len(n.Arms) && end == nil; i++ {
		end = h.below(n.Arms[i].Next.Node)
	}
	h.quarry[n] = end
	return end
}

// Remains reports whether any end of a graph is still wanted.
func (h *Hunt) Remains(graph Expr) bool {
	return (h.isOn == nil || h.isOn()) && h.below(graph.Node) != nil
}

// Walk calls visit for each path to a wanted end that is not plainly
// impossible, with that path's Facts added. visit may call Walk again.
func (s *Search) Walk(graph Expr, h *Hunt, visit func(end any)) {
	if !h.Remains(graph) || slices.ContainsFunc(s.premises, func(f Fact) bool { return len(f.Values) == 0 }) {
		return
	}
	if graph.Is(symbolic.Yield) {
		s.Steps--
		if !s.Spent() {
			visit(graph.Node.Label)
		}
		return
	}
	s.branch(graph.Node, h.Remains, func(next Expr) bool {
		s.Walk(next, h, visit)
		return false
	})
}

// poolStepsInStep converts a Pool's Steps to a Search's, which are about a microsecond each.
const poolStepsInStep = 100

// branch calls follow for each branch of a Select that is worth it and may be taken, until follow returns true.
func (s *Search) branch(n *symbolic.Node, worth, follow func(next Expr) bool) (done bool) {
	if s.Spent() {
		return false
	}
	start := s.Solver.Steps
	t := s.Solver.testAt(n)
	s.Steps -= 1 + int(s.Solver.Steps-start)/poolStepsInStep
	before, usual := s.Values(t.term), s.usual(t.term)
	// The usual value goes first, so that each end is first met in an ordinary state.
	first := max(0, slices.IndexFunc(t.branches, func(b Branch) bool { return b.Values.Has(usual) }))
	for i := 0; i < len(t.branches) && !done && !s.Spent(); i++ {
		b := t.branches[(first+i)%len(t.branches)]
		if !before.Meets(b.Values) || !worth(b.Next) {
			continue
		}
		length, values := len(s.trail), before.Intersect(b.Values)
		isNew := !slices.Equal(values, before)
		s.learn(Fact{t.term, values}, false)
		done = (!isNew || s.mayHold(t.term)) && follow(b.Next)
		s.forget(length)
	}
	return done
}

func (s *Search) usual(term Expr) uint32 {
	if term.Is(symbolic.Input) {
		return s.Usual(term)
	}
	return 0
}

// WalkAll calls visit for each path through all the graphs in turn, with the end that each came to.
func (s *Search) WalkAll(graphs []Expr, h *Hunt, visit func(ends []any)) {
	ends := make([]any, len(graphs))
	var from func(i int)
	from = func(i int) {
		if i == len(graphs) {
			visit(ends)
			return
		}
		s.Walk(graphs[i], h, func(end any) {
			ends[i] = end
			from(i + 1)
		})
	}
	from(0)
}
