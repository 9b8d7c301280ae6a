package solve

import "slices"

// Fact says that a Term has one of some values.
type Fact struct {
	Term   *Term
	Values Set
}

// Search holds the Facts along one path, and a budget for all its work.
type Search struct {
	// Domain gives the values of a knob about which there is no Fact.
	Domain func(knob *Term) Set
	// Steps is what is left of the budget. Once it is below 0, every call returns at once.
	Steps int

	// trail holds each Fact as it was learnt. A later one about a Term is narrower.
	trail []Fact
	// premises counts the Facts that it started from.
	premises int
}

// StartFrom begins every path with some Facts, which overrule the Domain. If one has no Values, there are no paths.
func (s *Search) StartFrom(premises []Fact) { s.trail, s.premises = premises, len(premises) }

// Premises returns what the Search started from.
func (s *Search) Premises() []Fact { return s.trail[:s.premises] }

func (s *Search) isBarren() bool {
	return slices.ContainsFunc(s.Premises(), func(f Fact) bool { return len(f.Values) == 0 })
}

// Spent reports whether the budget has run out, so that some paths may have been missed.
func (s *Search) Spent() bool { return s.Steps < 0 }

// Known returns what the path says of a Term itself, if anything.
func (s *Search) Known(t *Term) (Set, bool) {
	for i := len(s.trail) - 1; i >= 0; i-- {
		if s.trail[i].Term == t {
			return s.trail[i].Values, true
		}
	}
	return nil, false
}

// Values returns those that are left to a Term.
func (s *Search) Values(t *Term) Set {
	if values, ok := s.Known(t); ok {
		return values
	}
	if t.IsKnob() {
		return s.Domain(t)
	}
	return Set{t.Bounds}
}

// Facts returns the narrowest Fact about each Term on the path, in the order that they first came up.
func (s *Search) Facts() []Fact {
	facts := make([]Fact, 0, len(s.trail))
	for _, f := range s.trail {
		if i := slices.IndexFunc(facts, func(g Fact) bool { return g.Term == f.Term }); i >= 0 {
			facts[i] = f
		} else {
			facts = append(facts, f)
		}
	}
	return facts
}

// Given calls then with more Facts on the path, unless one of them leaves its Term no value.
func (s *Search) Given(then func(), facts ...Fact) {
	length := len(s.trail)
	defer func() { s.trail = s.trail[:length] }()
	for _, f := range facts {
		if f.Values = f.Values.Intersect(s.Values(f.Term)); len(f.Values) == 0 {
			return
		}
		s.trail = append(s.trail, f)
	}
	then()
}

// Hunt says which ends are still wanted, and remembers where there are none.
type Hunt struct {
	wants func(end any) bool
	// quarry is a wanted end below each Node, as of when it was last asked about, or nil.
	quarry map[*Node]*Node
}

// NewHunt returns a Hunt. Once wants has turned an end down, it must always do so.
func NewHunt(wants func(end any) bool) *Hunt {
	return &Hunt{wants, map[*Node]*Node{nil: nil}}
}

func (h *Hunt) below(n *Node) *Node {
	end, asked := h.quarry[n]
	if asked && (end == nil || h.wants(end.End)) {
		return end
	}
	if end = nil; n.Term == nil && h.wants(n.End) {
		end = n
	}
	for i := 0; i < len(n.Branches) && end == nil; i++ {
		end = h.below(n.Branches[i].Next)
	}
	h.quarry[n] = end
	return end
}

// Walk calls visit for each path to a wanted end that is not plainly
// impossible, with that path's Facts added. visit may call Walk again.
func (s *Search) Walk(n *Node, h *Hunt, visit func(end any)) {
	if h.below(n) == nil || s.isBarren() {
		return
	}
	if s.Steps--; s.Spent() {
		return
	}
	if n.Term == nil {
		visit(n.End)
		return
	}
	before := s.Values(n.Term)
	// The usual value goes first, so that each end is first met in an ordinary state.
	first := max(0, slices.IndexFunc(n.Branches, func(b Branch) bool { return b.Values.Has(n.Term.Usual) }))
	for i := range n.Branches {
		b := n.Branches[(first+i)%len(n.Branches)]
		if h.below(b.Next) == nil {
			continue
		}
		values := before.Intersect(b.Values)
		if len(values) == 0 {
			continue
		}
		s.trail = append(s.trail, Fact{n.Term, values})
		if slices.Equal(values, before) && n.Term.IsKnob() || s.mayHold(n.Term) {
			s.Walk(b.Next, h, visit)
		}
		s.trail = s.trail[:len(s.trail)-1]
	}
}

// Remains reports whether any end of a graph is still wanted.
func (h *Hunt) Remains(n *Node) bool { return h.below(n) != nil }

// WalkAll calls visit for each path through all the graphs in turn, with the end that each came to.
func (s *Search) WalkAll(graphs []*Node, h *Hunt, visit func(ends []any)) {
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

// Ends returns the ends of a graph, whether or not any values lead to them.
func Ends(root *Node) (ends []any) {
	NewHunt(func(end any) bool { ends = append(ends, end); return false }).Remains(root)
	return ends
}
