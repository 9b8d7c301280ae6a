// Package symbolic runs CargoSets on unknowns. The compiler and the solver both
// stand on it, and differ only in which inputs they leave unknown.
//
// There is one kind of value, the [Expr]. Arithmetic, a procedure's result and
// a whole decision graph are all Exprs, and a [Pool] simplifies each as it is
// made. A [Specialiser] turns a CargoSet into one.
//
// A Pool, and all that is made from it, belongs to one goroutine.
package symbolic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/newgrf-go/newgrf/internal/arith"
)

// Expr is a constant, or a Node of some Pool. Within one Pool, Exprs that were
// made alike are ==. The zero value is the constant 0.
type Expr struct {
	// Node is nil for a constant, and Value 0 for anything else.
	Node  *Node
	Value uint32
}

// Constant returns the Expr for a number.
func Constant(value uint32) Expr { return Expr{Value: value} }

// IsConstant reports whether the Expr has only one value.
func (e Expr) IsConstant() bool { return e.Node == nil }

// Is reports whether the Expr is a Node of some Kind.
func (e Expr) Is(kind Kind) bool { return e.Node != nil && e.Node.Kind == kind }

// Bounds hold every value that the Expr can have.
func (e Expr) Bounds() Range {
	if e.Node == nil {
		return Range{e.Value, e.Value}
	}
	return e.Node.bounds
}

// Size counts the Nodes in the Expr, a shared one each time, and stops at [Huge].
func (e Expr) Size() int {
	if e.Node == nil {
		return 0
	}
	return int(e.Node.size)
}

// Huge is the greatest Size. Registers let a few lines double it again and again.
const Huge = 1 << 20

// bits returns those that may be set.
func (e Expr) bits() uint32 {
	if e.Node == nil {
		return e.Value
	}
	return e.Node.bits
}

// Kind is a kind of [Node].
type Kind uint8

// The Kinds.
const (
	Input     Kind = iota // an unknown, which Label describes
	Field                 // A >> Shift & Mask
	Operation             // Op.Apply(Size, A, B)
	Call                  // the [*Function] in Label, of A and B
	Select                // the Next of the Arm that takes A
	Yield                 // no number: a walk gives Label with the value A, and then what B gives, unless B is 0
)

// Node is an Expr that is not constant. Which fields count depends on its Kind.
type Node struct {
	Kind  Kind
	Op    arith.Op
	Size  arith.Size
	Shift uint8
	Mask  uint32
	A, B  Expr
	// Arms share out A's Bounds, in rising order.
	Arms  []Arm
	Label any
	// ID rises in the order of making, so it is above those of the Node's operands.
	ID int32

	size   int32
	bounds Range
	bits   uint32
	// tests has the bit of each Node that a Select in this one tests: see [Node.mark].
	tests uint64
	// collision is the next Node with the same hash.
	collision *Node
}

// Arm takes the values up to High that no earlier Arm has taken.
type Arm struct {
	High uint32
	Next Expr
}

// Function is arithmetic that a CargoSet's own operators cannot do.
type Function struct {
	Name  string
	Apply func(a, b uint32) uint32
	// Rising is set if the result never falls as an operand grows. Otherwise Most bounds it.
	Rising bool
	Most   uint32
	// Proportional is set if Apply(a, b) * n / b is Apply(a, n) for any n of 14 bits.
	Proportional bool
}

// Inputs returns the unknowns that the Expr depends on, in the order that it meets them.
func (e Expr) Inputs() (inputs []*Node) {
	seen := map[*Node]bool{nil: true}
	var visit func(n *Node)
	visit = func(n *Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		if n.Kind == Input {
			inputs = append(inputs, n)
		}
		visit(n.A.Node)
		visit(n.B.Node)
		for _, arm := range n.Arms {
			visit(arm.Next.Node)
		}
	}
	visit(e.Node)
	return inputs
}

func (n *Node) sameAs(m *Node) bool {
	return n.Kind == m.Kind && n.Op == m.Op && n.Size == m.Size && n.Shift == m.Shift && n.Mask == m.Mask &&
		n.A == m.A && n.B == m.B && n.Label == m.Label && slices.Equal(n.Arms, m.Arms)
}

func (e Expr) String() string {
	const longest = 1 << 10
	n := e.Node
	switch {
	case n == nil:
		return fmt.Sprint(e.Value)
	case n.size > longest:
		return fmt.Sprintf("<%d nodes>", n.size)
	case n.Kind == Input:
		return fmt.Sprint(n.Label)
	case n.Kind == Field:
		return fmt.Sprintf("(%v>>%d&%#x)", n.A, n.Shift, n.Mask)
	case n.Kind == Operation:
		return fmt.Sprintf("%v(%v, %v)", n.Op, n.A, n.B)
	case n.Kind == Call:
		return fmt.Sprintf("%s(%v, %v)", n.Label.(*Function).Name, n.A, n.B)
	case n.Kind == Yield:
		return fmt.Sprintf("yield(%v, %v, %v)", n.Label, n.A, n.B)
	}
	arms := make([]string, len(n.Arms))
	for i, arm := range n.Arms {
		arms[i] = fmt.Sprintf("<=%d: %v", arm.High, arm.Next)
	}
	return fmt.Sprintf("select %v {%s}", n.A, strings.Join(arms, "; "))
}
