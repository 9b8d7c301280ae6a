package solve

import "slices"

// Then returns the graph with each end replaced by another graph.
func (p *Pool) Then(root *Node, replace func(end any) *Node) *Node {
	done := map[*Node]*Node{nil: nil}
	var rebuild func(n *Node) *Node
	rebuild = func(n *Node) *Node {
		result, ok := done[n]
		if ok {
			return result
		}
		if n.Term == nil {
			result = replace(n.End)
		} else {
			result = p.remap(n, rebuild)
		}
		done[n] = result
		return result
	}
	return rebuild(root)
}

// remap returns the same test with other Nodes after it.
func (p *Pool) remap(n *Node, next func(*Node) *Node) *Node {
	branches := slices.Clone(n.Branches)
	for i := range branches {
		branches[i].Next = next(branches[i].Next)
	}
	return p.intern(n.Term, tidy(n.Term, branches))
}

// Differences returns the graph of the ways in which a and b come to different
// ends. Its ends are a [2]any. It reports false if it gave up on some, having
// paired the most Nodes allowed.
func (p *Pool) Differences(a, b *Node, most int) (_ *Node, whole bool) {
	d := differ{Pool: p, done: map[[2]*Node]*Node{}, left: most}
	return d.pair(a, b), d.left >= 0
}

type differ struct {
	*Pool
	done map[[2]*Node]*Node
	left int
}

func (d *differ) pair(a, b *Node) *Node {
	if a == b || a == nil || b == nil {
		return nil
	}
	n, ok := d.done[[2]*Node{a, b}]
	if ok {
		return n
	}
	switch d.left--; {
	case d.left < 0:
	case a.Term == nil && b.Term == nil:
		n = d.End([2]any{a.End, b.End})
	case a.Term == b.Term:
		n = d.together(a, b)
	case a.height >= b.height: // the taller goes first, so that the two can meet again below
		n = d.remap(a, func(next *Node) *Node { return d.pair(next, b) })
	default:
		n = d.remap(b, func(next *Node) *Node { return d.pair(a, next) })
	}
	d.done[[2]*Node{a, b}] = n
	return n
}

func (d *differ) together(a, b *Node) *Node {
	var branches []Branch
	for _, x := range a.Branches {
		for _, y := range b.Branches {
			if both := x.Values.Intersect(y.Values); len(both) > 0 {
				branches = append(branches, Branch{both, d.pair(x.Next, y.Next)})
			}
		}
	}
	return d.intern(a.Term, tidy(a.Term, branches))
}
