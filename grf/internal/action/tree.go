package action

import "encoding/binary"

// NodeKind says what a node of an Action 14 holds.
type NodeKind byte

// The kinds of node.
const (
	Branch   NodeKind = 'C'
	Binary   NodeKind = 'B'
	TextLeaf NodeKind = 'T'
)

// Tag names a node: four letters, or a number.
type Tag [4]byte

// Number returns the tag as a number.
func (t Tag) Number() uint32 { return binary.LittleEndian.Uint32(t[:]) }

// Node is one node of an Action 14.
type Node struct {
	Kind     NodeKind
	Tag      Tag
	Language uint8  // of a TextLeaf
	Data     []byte // of a leaf
}

// Is reports whether the node has this kind and this tag.
func (n Node) Is(kind NodeKind, tag string) bool {
	return n.Kind == kind && string(n.Tag[:]) == tag
}

// Tree reads an Action 14 depth first, without recursion.
type Tree struct {
	r      *Reader
	depth  int
	broken bool
}

// NewTree returns a Tree over the body of an Action 14.
func NewTree(r *Reader) *Tree { return &Tree{r: r} }

// Children yields the nodes of the branch that was read last, or of the root.
// Calling it again in the loop's body descends; a branch that the body does
// not descend into is stepped over. A node of unknown kind ends the whole tree.
func (t *Tree) Children(yield func(Node) bool) {
	for level := t.depth; !t.broken && t.depth >= level; {
		wanted := t.depth == level
		n, ok := t.next()
		if ok && wanted && !yield(n) {
			return
		}
	}
}

// next reads a node, or returns false at the end of a branch.
func (t *Tree) next() (Node, bool) {
	n := Node{Kind: NodeKind(t.r.Byte())}
	if n.Kind == 0 {
		t.depth--
		t.broken = t.r.Short()
		return n, false
	}
	copy(n.Tag[:], t.r.Bytes(4))
	switch n.Kind {
	case Branch:
		t.depth++
	case Binary:
		n.Data = t.r.Bytes(int(t.r.Word()))
	case TextLeaf:
		n.Language = t.r.Byte()
		n.Data = t.r.Text()
	default:
		t.broken = true
	}
	t.broken = t.broken || t.r.Short()
	return n, !t.broken
}
