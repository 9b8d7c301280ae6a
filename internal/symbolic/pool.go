package symbolic

import (
	"hash/maphash"
	"math/bits"
)

// Pool makes Nodes, each of them once. Its arithmetic on constants needs no
// Pool, so a nil one serves where there are no unknowns.
type Pool struct {
	// Steps counts the work done, in units of about ten nanoseconds and at most
	// 32 bytes. Once it passes Limit nothing is simplified, and a Specialiser gives up.
	Steps, Limit int64

	nodes map[uint64]*Node
	count int32
	seed  maphash.Seed
	// Nodes and Arms are cut from blocks, since there are many and they die together.
	nodeBlock []Node
	armBlock  []Arm
	// drafts is for Arms that are needed only while a Node is made.
	drafts []Arm
}

const stepsForNode = 8

// NewPool returns an empty Pool.
func NewPool(limit int64) *Pool {
	return &Pool{Limit: limit, nodes: map[uint64]*Node{}, seed: maphash.MakeSeed()}
}

// Reset empties the Pool to use its memory again. All that was made from it is then invalid.
func (p *Pool) Reset() {
	const worthKeeping = 1 << 10
	if p.count > worthKeeping {
		*p = *NewPool(p.Limit)
		return
	}
	clear(p.nodes)
	p.Steps, p.count = 0, 0
	p.nodeBlock, p.armBlock, p.drafts = p.nodeBlock[:0], p.armBlock[:0], p.drafts[:0]
}

// Exhausted reports whether the Steps have passed the Limit.
func (p *Pool) Exhausted() bool { return p.Steps > p.Limit }

// Input returns the unknown with a label, which must be comparable. It is a constant if it has only one value.
func (p *Pool) Input(label any, values Range) Expr {
	return p.intern(&Node{Kind: Input, Label: label, bounds: values, bits: values.bits()})
}

// Yield returns the end of a walk that gives a comparable label and a value, and then whatever rest gives.
func (p *Pool) Yield(label any, value, rest Expr) Expr {
	if p.worthSplitting(value, Expr{}) {
		return p.Then(value, func(value Expr) Expr { return p.Yield(label, value, rest) })
	}
	return p.intern(&Node{Kind: Yield, Label: label, A: value, B: rest, bounds: Anything, bits: allBits})
}

// intern returns the Pool's own copy of a Node whose bounds and bits are set.
func (p *Pool) intern(draft *Node) Expr {
	if draft.bounds.single() {
		return Constant(draft.bounds.Low)
	}
	p.Steps += stepsForNode + int64(len(draft.Arms))
	hash := p.hash(draft)
	first := p.nodes[hash]
	for n := first; n != nil; n = n.collision {
		if n.sameAs(draft) {
			return Expr{Node: n}
		}
	}
	n := &cut(&p.nodeBlock, 1)[0]
	*n = *draft
	n.Arms = cut(&p.armBlock, len(draft.Arms))
	copy(n.Arms, draft.Arms)
	p.count++
	n.ID, n.collision = p.count, first
	n.measure()
	p.nodes[hash] = n
	return Expr{Node: n}
}

// draft returns an empty list with room for n Arms.
func (p *Pool) draft(n int) []Arm { return cut(&p.drafts, n)[:0] }

// cut takes n elements from a block, and starts a larger block if that one is full.
func cut[T any](block *[]T, n int) []T {
	const smallest, largest = 64, 1024
	if len(*block)+n > cap(*block) {
		*block = make([]T, 0, max(n, min(2*cap(*block), largest), smallest))
	}
	start := len(*block)
	*block = (*block)[:start+n]
	return (*block)[start : start+n : start+n]
}

func (p *Pool) hash(n *Node) uint64 {
	h := uint64(n.Kind) | uint64(n.Op)<<8 | uint64(n.Size)<<16 | uint64(n.Shift)<<24 | uint64(n.Mask)<<32
	h = mix(mix(h, n.A.key()), n.B.key())
	for _, arm := range n.Arms {
		h = mix(mix(h, uint64(arm.High)), arm.Next.key())
	}
	if n.Label != nil {
		h = mix(h, maphash.Comparable(p.seed, n.Label))
	}
	return h
}

func mix(h, more uint64) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return bits.RotateLeft64(h*goldenRatio, 29) ^ more
}

func (e Expr) key() uint64 {
	if e.Node == nil {
		return uint64(e.Value)
	}
	return uint64(e.Node.ID) << 32
}

// mark is the Node's bit in a filter of 64, which many Nodes share.
func (n *Node) mark() uint64 { return 1 << (n.ID % 64) }

// measure sets what follows from the Node's operands.
func (n *Node) measure() {
	size := 1 + n.A.Size() + n.B.Size()
	if n.Kind == Select {
		n.tests = n.A.Node.mark()
	} else if n.Kind == Yield && n.B.Node != nil {
		n.tests = n.B.Node.tests
	}
	for _, arm := range n.Arms {
		size = min(size+max(arm.Next.Size(), 1), Huge)
		if arm.Next.Node != nil {
			n.tests |= arm.Next.Node.tests
		}
	}
	n.size = int32(min(size, Huge))
}
